// Each kernel has one fault, on the line that carries its name in a comment. The argument chooses one.
#define HIP_ENABLE_WARP_SYNC_BUILTINS
#include <hip/hip_runtime.h>

#include <cassert>
#include <string>

__constant__ int weights[4];

__global__ void store(int *values) { values[blockIdx.x * blockDim.x + threadIdx.x] = 1; } // store
__global__ void weigh(int *values) { values[0] = weights[threadIdx.x]; }                  // weigh
__global__ void stage(int *values) {
  __shared__ int cells[8];
  cells[threadIdx.x] = values[0]; // stage
  __syncthreads();
  values[1] = cells[values[2] & 7];
}
__global__ void pick(int *values) {
  volatile int own[3] = {1, 2, 3};
  values[0] = own[threadIdx.x]; // pick
}
__global__ void halfMask(int *values) { values[0] = __shfl_sync(0xffffffffULL, 1, 0); } // halfMask
__global__ void trap() {
  if (threadIdx.x == 5)
    __builtin_trap(); // trap
}
__global__ void insist() { assert(threadIdx.x != 3); } // insist
__global__ void lock(int *values) {
  while (atomicCAS(&values[0], 0, 1) != 0) { // lock
  }
  values[1] += 1;
  __threadfence();
  atomicExch(&values[0], 0);
}
__global__ void starve(volatile int *values) {
  while (values[0] == 0) { // starve
  }
}
__global__ void endless(int *values) {
  for (unsigned step = 0; step != 1; step += 2) // endless
    values[step % 8] += step;
}
__global__ void matrix(int *values) { values[0] = __builtin_amdgcn_s_getreg(4); } // matrix

int main(int, char **argv) {
  const std::string fault = argv[1];
  int *values = nullptr, onHost[100];
  (void)hipMalloc(&values, 100 * sizeof(int));
  (void)hipMemset(values, 0, 100 * sizeof(int));
  if (fault == "freed")
    (void)hipFree(values);
  if (fault == "peer")
    (void)hipSetDevice(1);

  if (fault == "bounds") store<<<2, 51>>>(values);
  if (fault == "before") store<<<1, 1>>>(values - 1);
  if (fault == "freed" || fault == "peer") store<<<1, 1>>>(values);
  if (fault == "host") store<<<1, 1>>>(onHost);
  if (fault == "null") store<<<1, 1>>>(nullptr);
  if (fault == "constant") weigh<<<1, 5>>>(values);
  if (fault == "shared") stage<<<1, 9>>>(values);
  if (fault == "private") pick<<<1, 4>>>(values);
  if (fault == "mask") halfMask<<<1, 64>>>(values);
  if (fault == "trap") trap<<<1, 8>>>();
  if (fault == "assert") insist<<<1, 8>>>();
  if (fault == "lock") lock<<<4, 128>>>(values);
  if (fault == "starve") starve<<<1, 1>>>(values);
  if (fault == "endless") endless<<<1, 1>>>(values);
  if (fault == "intrinsic") matrix<<<1, 1>>>(values);
  if (fault == "call") (void)hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrUsedMemCurrent, nullptr);
  return hipDeviceSynchronize();
}
