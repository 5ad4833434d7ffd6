// Contexts, pools, capture and graphs through the driver's interface, beside kernels that the runtime launches.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>

#define CHECK(call) do { if ((call) != CUDA_SUCCESS) { printf("line %d failed\n", __LINE__); exit(1); } } while (0)

__global__ void addIndex(int *values) { values[threadIdx.x] += threadIdx.x; }
void note(void *calls) { ++*static_cast<int *>(calls); }

void contexts(CUdevice device) {
  CUcontext context, popped;
  CUdevice current;
  CUfunc_cache preference;
  unsigned flags;
  CHECK(cuCtxCreate(&context, 0, device));
  CHECK(cuCtxGetDevice(&current));
  CHECK(cuCtxGetFlags(&flags));
  CHECK(cuCtxGetCacheConfig(&preference));
  CHECK(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1));
  CHECK(cuCtxPopCurrent(&popped));
  CHECK(cuCtxPushCurrent(popped));
  CHECK(cuCtxDestroy(context));
  printf("device %d, preference %d, popped the same %d\n", current, preference, popped == context);
}

void managed() {
  int *values;
  CHECK(cuMemAllocManaged((CUdeviceptr *)&values, 64 * sizeof(int), CU_MEM_ATTACH_GLOBAL));
  for (int index = 0; index < 64; ++index) values[index] = 1;
  for (int round = 0; round < 100; ++round) addIndex<<<1, 64>>>(values);
  CHECK(cuCtxSynchronize());
  printf("after waiting %d\n", values[63]);
  CHECK(cuMemFree((CUdeviceptr)values));
}

void graphs(CUdevice device) {
  CUstream stream;
  CUmemoryPool pool;
  CUdeviceptr values;
  CUgraph captured, outer;
  CUgraphNode child, host;
  CUgraphNodeType type;
  CUgraphExec executable;
  CUstreamCaptureStatus status;
  cuuint64_t threshold = 4096, used = 0;
  size_t nodes = 0, edges = 0;
  int calls = 0, result[8];
  CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  CHECK(cuDeviceGetDefaultMemPool(&pool, device));
  CHECK(cuMemPoolSetAttribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &threshold));
  CHECK(cuMemAllocFromPoolAsync(&values, sizeof result, pool, stream));
  CHECK(cuMemsetD32Async(values, 10, 8, stream));
  CHECK(cuMemPoolGetAttribute(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used));

  CHECK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  for (int step = 0; step < 3; ++step) addIndex<<<1, 8, 0, stream>>>((int *)values);
  CHECK(cuStreamIsCapturing(stream, &status));
  CHECK(cuStreamEndCapture(stream, &captured));
  CHECK(cuGraphGetNodes(captured, nullptr, &nodes));
  CHECK(cuGraphGetEdges(captured, nullptr, nullptr, &edges));

  const CUDA_HOST_NODE_PARAMS noting = {note, &calls};
  CHECK(cuGraphCreate(&outer, 0));
  CHECK(cuGraphAddChildGraphNode(&child, outer, nullptr, 0, captured));
  CHECK(cuGraphAddHostNode(&host, outer, nullptr, 0, &noting));
  CHECK(cuGraphAddDependencies(outer, &child, &host, 1));
  CHECK(cuGraphNodeGetType(host, &type));
  CHECK(cuGraphInstantiateWithFlags(&executable, outer, 0));
  for (int round = 0; round < 2; ++round) CHECK(cuGraphLaunch(executable, stream));
  CHECK(cuStreamSynchronize(stream));
  CHECK(cuMemcpyDtoH(result, values, sizeof result));
  CHECK(cuMemFreeAsync(values, stream));
  printf("%d bytes used, capturing %d, %zu nodes, %zu edges, type %d, %d calls, result %d\n", (int)used, status, nodes, edges, type,
         calls, result[7]);
}

int main() {
  CUdevice device;
  CUcontext primary;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  contexts(device);
  CHECK(cuDevicePrimaryCtxRetain(&primary, device));
  CHECK(cuCtxSetCurrent(primary));
  managed();
  graphs(device);
  CHECK(cuDevicePrimaryCtxRelease(device));
}
