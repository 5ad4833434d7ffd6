#include <cuda.h>
#include <cstdio>

#define RT(name) cuda##name

struct Cell {
  int value;
  __device__ Cell() : value(-1) {}
};
struct Stream { template <class T> Stream &operator<<(T) { return *this; } };
template <class T> struct Box { T inside; };

// HIP declares both of these names.
static int hipHostMalloc = 7;
enum Register { HW_ID = 2 };

static const char *describe(cudaError_t) { return "runtime"; }
static const char *describe(CUresult) { return "driver"; }

__global__ void __launch_bounds__(64, 4) gather(int *out, const __grid_constant__ int scale) {
  __shared__ Cell cells[2][4];
  __shared__ float plain[4];
  register int own = threadIdx.x;
  cells[1][own].value = min(own, 2u) * scale;
  plain[own] = max(own, 1);
  __syncthreads();
  out[0] = cells[1][3].value + plain[0];
}

__global__ void __launch_bounds__(32) claim(unsigned short *flag) { atomicCAS(flag, (unsigned short)0, (unsigned short)1); }

int main() {
  int *out;
  RT(MallocManaged)(&out, sizeof *out);
  gather << <1, 8 >> 1 >> > (out, 10);
  RT(Error_t) status = RT(DeviceSynchronize)();
  Stream().operator<< <Box<Box<int>> >(Box<Box<int>>());
  const size_t large = size_t(1) << 32;
  std::printf("%d %zu %d %s %s %d\n", *out, max(large, size_t(5)), min(3, 4), describe(status), describe(CUDA_SUCCESS), hipHostMalloc + HW_ID);
}
