#pragma once
#include <cuda_runtime_api.h>
inline int release() { return cudaFree(nullptr); }
