#include <hip/hip_runtime.h>
#include "hipshift/atomics.h"
#include "hipshift/kernel.h"
#include "hipshift/min_max.h"
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaError_t hipError_t
#define cudaMallocManaged hipMallocManaged
#include <hip/hip_runtime.h>
#include <cstdio>

#define RT(name) cuda##name

struct Cell {
  int value;
  __device__ Cell() : value(-1) {}
};
struct Stream { template <class T> Stream &operator<<(T) { return *this; } };
template <class T> struct Box { T inside; };

// HIP declares both of these names.
static int hipHostMalloc_ = 7;
enum Register { HW_ID_ = 2 };

static const char *describe(hipError_t) { return "runtime"; }
static const char *describeDriver(hipError_t) { return "driver"; }

__global__ void HIPSHIFT_LAUNCH_BOUNDS(64, 4) gather(int *out, const HIPSHIFT_GRID_CONSTANT int scale) {
  HIPSHIFT_SHARED(cells, Cell [2][4]);
  __shared__ float plain[4];
  int own = threadIdx.x;
  cells[1][own].value = hipshift::min(own, 2u) * scale;
  plain[own] = max(own, 1);
  __syncthreads();
  out[0] = cells[1][3].value + plain[0];
}

__global__ void __launch_bounds__(32) claim(unsigned short *flag) { atomicCAS(flag, (unsigned short)0, (unsigned short)1); }

int main() {
  int *out;
  RT(MallocManaged)(&out, sizeof *out);
  gather <<<1, 8 >> 1 >>> (out, 10);
  RT(Error_t) status = RT(DeviceSynchronize)();
  Stream().operator<< <Box<Box<int>> >(Box<Box<int>>());
  const size_t large = size_t(1) << 32;
  std::printf("%d %zu %d %s %s %d\n", *out, hipshift::max(large, size_t(5)), min(3, 4), describe(status), describeDriver(hipSuccess), hipHostMalloc_ + HW_ID_);
}
