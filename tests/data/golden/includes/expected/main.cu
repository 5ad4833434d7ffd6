#include <cstdio>
#include "hip/hip_runtime.h"
#include <hip/hip_runtime.h> // the driver's

#include <cuda_helpers.h>
#include "cuda_fp16.h"
#include <nested/vector_types.h>

int main() {
  std::printf("%d %d %d\n", release(), ownHalf(), ownVector());
}
