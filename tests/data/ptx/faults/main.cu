// Each kernel has one fault, on the line that carries its name in a comment. The argument chooses one.
#include <cassert>
#include <string>

__constant__ int weights[4];

__global__ void store(int *values) { values[blockIdx.x * blockDim.x + threadIdx.x] = 1; } // store
__global__ void weigh(int *values) { values[0] = weights[threadIdx.x]; }                  // weigh
__global__ void widen(int *values) { *(int2 *)(values + threadIdx.x) = {1, 2}; }          // widen
__global__ void accumulate(int *values) { atomicAdd((float *)values + threadIdx.x, 1); }  // accumulate
__global__ void stage(int *values) {
  __shared__ int cells[8], neighbour[8];
  neighbour[threadIdx.x % 8] = 1;
  cells[threadIdx.x] = values[0]; // stage
  __syncthreads();
  values[1] = cells[values[2] & 7] + neighbour[values[3] & 7];
}
__global__ void pick(int *values) {
  int own[5] = {};
  own[values[1]] = 1;
  values[0] = own[threadIdx.x]; // pick
}
__global__ void stranger(int *values) { values[0] = __shfl_sync(values[1] + 0xffff, 1, 0); } // stranger
__global__ void absent(int *values) {
  if (threadIdx.x < 16)
    values[0] = __ballot_sync(~0u, 1); // absent
  __syncthreads();
}
__global__ void barriers() {
  asm volatile("bar.sync %0, 64;" ::"r"(threadIdx.x / 32)); // barriers
}
__global__ void trap() {
  if (threadIdx.x == 5)
    __trap(); // trap
}
__global__ void insist() { assert(threadIdx.x != 3); } // insist
__global__ void starve(volatile int *values) {
  while (values[0] == 0) { // starve
  }
}
__global__ void sample(int *values) { values[0] = tex1Dfetch<int>(values[1] + 77, 0); } // sample
__global__ void video(int *values) {
  if (values != nullptr)
    asm("vmad.s32.s32.s32 %0, %0, %0, %0;" : "+r"(values[0])); // video
}

int main(int, char **argv) {
  const std::string fault = argv[1];
  int *values = nullptr, onHost[100];
  cudaMalloc(&values, 100 * sizeof(int));
  cudaMemset(values, 0, 100 * sizeof(int));
  if (fault == "freed") cudaFree(values);
  if (fault == "peer") cudaSetDevice(1);

  if (fault == "bounds") store<<<2, 51>>>(values);
  if (fault == "freed" || fault == "peer") store<<<1, 1>>>(values);
  if (fault == "host") store<<<1, 1>>>(onHost);
  if (fault == "null") store<<<1, 1>>>(nullptr);
  if (fault == "constant") weigh<<<1, 5>>>(values);
  if (fault == "misaligned") widen<<<1, 2>>>(values);
  if (fault == "atomic") accumulate<<<1, 101>>>(values);
  if (fault == "shared") stage<<<1, 9>>>(values);
  if (fault == "private") pick<<<1, 6>>>(values);
  if (fault == "stranger") stranger<<<1, 32>>>(values);
  if (fault == "absent") absent<<<1, 32>>>(values);
  if (fault == "barriers") barriers<<<1, 64>>>();
  if (fault == "trap") trap<<<1, 8>>>();
  if (fault == "assert") insist<<<1, 8>>>();
  if (fault == "starve") starve<<<1, 1>>>(values);
  if (fault == "texture") sample<<<1, 1>>>(values);
  if (fault == "instruction") video<<<1, 1>>>(values);
  if (fault == "unreached") video<<<1, 1>>>(nullptr);
  size_t used;
  if (fault == "call") cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used);
  return cudaDeviceSynchronize();
}
