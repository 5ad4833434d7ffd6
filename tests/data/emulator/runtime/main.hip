// Needs three devices.
#include "../check.h"

#include <hip/hip_fp16.h>

#include <atomic>
#include <cmath>
#include <cstring>

__device__ int table[4];
__global__ void add(int *value, int amount) { atomicAdd(value, amount); }
__global__ void addHalf(__half *sum) { unsafeAtomicAdd(sum, __half(1.f)); }
__global__ void scale(int *value, int factor) { *value *= factor; }
__global__ void waitFor(volatile int *flag) { while (*flag == 0) {} }
__global__ void __launch_bounds__(128) bounded() {}
__global__ void hoard(int *out) {
  __shared__ int cells[5000];
  cells[threadIdx.x] = 1;
  __syncthreads();
  *out = cells[*out];
}

void checkMemory() {
  float *fresh = nullptr, first = 0;
  OK(hipMalloc(&fresh, size_t{40} << 30));
  OK(hipMemcpy(&first, fresh + (size_t{9} << 30), sizeof first, hipMemcpyDeviceToHost));
  EXPECT(std::isnan(first));
  OK(hipFree(fresh));
  EXPECT(hipFree(fresh) == hipErrorInvalidValue);
  EXPECT(hipMalloc(&fresh, size_t{1} << 40) == hipErrorOutOfMemory);

  char *pitched = nullptr, rows[2][3] = {};
  size_t pitch = 0;
  OK(hipMallocPitch(&pitched, &pitch, 3, 2));
  OK(hipMemset2D(pitched, pitch, 7, 3, 2));
  OK(hipMemset(pitched + pitch + 1, 9, 1));
  OK(hipMemcpy2D(rows, 3, pitched, pitch, 3, 2, hipMemcpyDeviceToHost));
  EXPECT(pitch >= 256 && rows[0][2] == 7 && rows[1][1] == 9);
  EXPECT(hipMemset(pitched, 0, 2 * pitch + 1) == hipErrorInvalidValue);

  int own = 1, *ownOnDevice = nullptr, *pooled = nullptr;
  OK(hipHostRegister(&own, sizeof own, 0));
  OK(hipHostGetDevicePointer((void **)&ownOnDevice, &own, 0));
  add<<<1, 2>>>(ownOnDevice, 3);
  OK(hipMallocAsync(&pooled, sizeof own, 0));
  OK(hipMemcpyAsync(pooled, &own, sizeof own, hipMemcpyDefault, 0));
  scale<<<1, 1>>>(pooled, 2);
  OK(hipMemcpyAsync(&own, pooled, sizeof own, hipMemcpyDefault, 0));
  OK(hipFreeAsync(pooled, 0));
  OK(hipHostUnregister(&own));
  EXPECT(own == 14);
}

void checkLoneHalf() {
  __half *lone = nullptr, sum;
  OK(hipMalloc(&lone, sizeof *lone));
  OK(hipMemset(lone, 0, sizeof *lone));
  addHalf<<<1, 3>>>(lone);
  OK(hipMemcpy(&sum, lone, sizeof sum, hipMemcpyDeviceToHost));
  EXPECT(float(sum) == 3);
}

void checkStreams() {
  int *flag = nullptr, *value = managed<int>(1);
  hipStream_t first, second;
  hipEvent_t start, added;
  OK(hipHostMalloc(&flag, sizeof *flag));
  OK(hipStreamCreateWithFlags(&first, hipStreamNonBlocking));
  OK(hipStreamCreateWithFlags(&second, hipStreamNonBlocking));
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&added));
  *flag = 0;
  OK(hipEventRecord(start, first));
  waitFor<<<1, 1, 0, first>>>(flag);
  add<<<1, 1, 0, first>>>(value, 5);
  OK(hipEventRecord(added, first));
  OK(hipStreamWaitEvent(second, added, 0));
  scale<<<1, 1, 0, second>>>(value, 3);
  OK(hipLaunchHostFunc(second, [](void *data) { ++*static_cast<int *>(data); }, value));
  EXPECT(hipStreamQuery(second) == hipErrorNotReady && hipEventQuery(added) == hipErrorNotReady && *value == 0);
  // The host does not wait for a copy within the device, and this one is behind the kernel.
  int *pair = nullptr;
  OK(hipMalloc(&pair, 2 * sizeof *pair));
  OK(hipStreamWaitEvent(nullptr, added, 0));
  OK(hipMemcpy(pair, pair + 1, sizeof *pair, hipMemcpyDeviceToDevice));
  OK(hipMemcpyPeer(pair, 0, pair + 1, 0, sizeof *pair));
  EXPECT(hipStreamQuery(nullptr) == hipErrorNotReady);
  *(volatile int *)flag = 1;
  OK(hipStreamSynchronize(second));
  float milliseconds = 0;
  OK(hipEventElapsedTime(&milliseconds, start, added));
  EXPECT(*value == 16 && milliseconds > 0);

  // The same work, captured across both streams, runs only when the graph does.
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(first, hipStreamCaptureModeGlobal));
  add<<<1, 1, 0, first>>>(value, 1);
  OK(hipEventRecord(start, first));
  OK(hipStreamWaitEvent(second, start, 0));
  scale<<<1, 1, 0, second>>>(value, 2);
  OK(hipEventRecord(added, second));
  OK(hipStreamWaitEvent(first, added, 0));
  OK(hipStreamEndCapture(first, &graph));
  hipGraphNode_t root, clear;
  size_t roots = 1;
  const hipMemsetParams fill{value, 4, 1, 0, 10, 1};
  OK(hipGraphGetRootNodes(graph, &root, &roots));
  OK(hipGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill));
  OK(hipGraphAddDependencies(graph, &clear, &root, 1));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  EXPECT(*value == 16);
  OK(hipGraphLaunch(executable, first));
  OK(hipStreamSynchronize(first));
  EXPECT(*value == 22);
  hipKernelNodeParams parameters;
  int amount = 90;
  OK(hipGraphKernelNodeGetParams(root, &parameters));
  void *arguments[] = {parameters.kernelParams[0], &amount};
  parameters.kernelParams = arguments;
  OK(hipGraphExecKernelNodeSetParams(executable, root, &parameters));
  OK(hipGraphLaunch(executable, first));
  OK(hipStreamSynchronize(first));
  EXPECT(*value == 200);
}

void checkLimits() {
  bounded<<<1, 256>>>();
  EXPECT(hipGetLastError() == hipErrorLaunchFailure);
  add<<<1, 1025>>>(nullptr, 0);
  EXPECT(hipGetLastError() == (HIP_VERSION_MAJOR < 7 ? hipErrorInvalidValue : hipErrorInvalidConfiguration));
  add<<<1 << 22, 1024>>>(nullptr, 0);
  EXPECT(hipGetLastError() == hipErrorInvalidConfiguration);
  hoard<<<1, 1, 48 << 10>>>(nullptr);
  EXPECT(hipPeekAtLastError() == hipErrorInvalidValue);
  OK(hipDeviceSynchronize());
  EXPECT(hipGetLastError() == (HIP_VERSION_MAJOR < 7 ? hipSuccess : hipErrorInvalidValue));
  EXPECT(hipLaunchCooperativeKernel((void *)bounded, 100000, 128, nullptr, 0, 0) == hipErrorCooperativeLaunchTooLarge);

  int blocks = 0;
  hipFuncAttributes attributes;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, hoard, 64, 0));
  OK(hipFuncGetAttributes(&attributes, (void *)hoard));
  EXPECT(blocks == 3 && attributes.sharedSizeBytes == 20000);
}

void checkDevices() {
  int count = 0, *values[3], copy = 0;
  OK(hipGetDeviceCount(&count));
  EXPECT(count == 3 && hipSetDevice(3) == hipErrorInvalidDevice);
  for (int device = 0; device < 3; ++device) {
    OK(hipSetDevice(device));
    OK(hipMalloc(&values[device], sizeof(int)));
    OK(hipMemcpyToSymbol(table, &device, sizeof device, sizeof(int)));
    OK(hipMemsetD32(values[device], 10 * device, 1));
  }
  OK(hipSetDevice(1));
  EXPECT(each(1, [](int) { return table[1]; })[0] == 1);
  OK(hipDeviceEnablePeerAccess(2, 0));
  EXPECT(hipDeviceEnablePeerAccess(2, 0) == hipErrorPeerAccessAlreadyEnabled);
  OK(hipSetDevice(2));
  OK(hipDeviceSynchronize());
  OK(hipSetDevice(1));
  add<<<1, 1>>>(values[2], 1);
  OK(hipMemcpyPeer(values[1], 1, values[2], 2, sizeof(int)));
  OK(hipMemcpy(&copy, values[1], sizeof copy, hipMemcpyDeviceToHost));
  EXPECT(copy == 21);
}

int main() {
  checkMemory();
  checkLoneHalf();
  checkStreams();
  checkLimits();
  checkDevices();
  return finish();
}
