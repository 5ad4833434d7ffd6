#include <cstdio>
#include "cuda_runtime.h"
#include <cuda.h> // the driver's
#include <device_launch_parameters.h>

#include <cuda_helpers.h>
#include "cuda_fp16.h"
#include <nested/vector_types.h>

int main() {
  std::printf("%d %d %d\n", release(), ownHalf(), ownVector());
}
