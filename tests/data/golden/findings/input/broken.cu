#include <cuda_runtime.h>
#include "generated.h"
struct Calls { int cudaFree; };
void release(Calls calls, Unknown memory) { calls.cudaFree = cudaFree(memory); }
