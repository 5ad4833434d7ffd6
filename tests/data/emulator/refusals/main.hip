// What ROCm's runtime refuses, with which error, and what it lets pass.
// Checks that need a second device are left out without one.
#include "../check.h"

#include <thread>

#define REFUSED(call, error) EXPECT((call) == hipError##error)
constexpr bool isRocm6 = HIP_VERSION_MAJOR < 7;

__device__ int variable;
__global__ void nothing() {}

int host[64], *device;
hipStream_t stream;

void checkAllocations() {
  void *start = nullptr;
  size_t bytes = 0;
  unsigned flags = 0;
  hipPointerAttribute_t attributes;
  REFUSED(hipExtMallocWithFlags(&start, 16, 0x55), InvalidValue);
  REFUSED(hipMemAllocPitch(&start, &bytes, 16, 2, 3), InvalidValue);
  REFUSED(hipMallocPitch(&start, &bytes, SIZE_MAX, 1), InvalidValue);
  REFUSED(hipHostUnregister(nullptr), InvalidValue);
  REFUSED(hipGetSymbolSize(nullptr, (const void *)host), InvalidValue);
  REFUSED(hipHostGetFlags(&flags, device), InvalidValue);
  OK(hipMemGetInfo(nullptr, &bytes));
  static char registered[4096];
  OK(hipHostRegister(registered, sizeof registered, 0));
  OK(hipHostRegister(registered, sizeof registered, 0));
  OK(hipPointerGetAttribute(&flags, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, registered));
  EXPECT(flags == hipMemoryTypeHost);
  REFUSED(hipPointerGetAttribute(&start, HIP_POINTER_ATTRIBUTE_HOST_POINTER, device), InvalidValue);
  EXPECT(hipFreeAsync(nullptr, stream) == (isRocm6 ? hipErrorInvalidValue : hipSuccess));
  EXPECT(hipPointerGetAttributes(&attributes, nullptr) == (isRocm6 ? hipErrorInvalidValue : hipSuccess));
  REFUSED(hipMemPrefetchAsync(device, 0, 0, stream), InvalidValue);
  REFUSED(hipMemAdvise(device, sizeof host, hipMemAdviseSetReadMostly, 0), InvalidValue);
  REFUSED(hipStreamAttachMemAsync(nullptr, device, 0, hipMemAttachSingle), InvalidValue);
  hipMemPool_t pool;
  hipMemPoolProps small{};
  small.allocType = hipMemAllocationTypePinned;
  small.location.type = hipMemLocationTypeDevice;
  small.maxSize = 4 << 20;
  OK(hipMemPoolCreate(&pool, &small));
  REFUSED(hipMallocFromPoolAsync(&start, 8 << 20, pool, stream), OutOfMemory);
  REFUSED(hipDeviceGetMemPool(&pool, 99), InvalidValue);
}

void checkCopies() {
  int other[4];
  REFUSED(hipMemcpy(other, host, 4, hipMemcpyHostToDevice), InvalidValue);
  OK(hipMemcpy(host, device, 4, hipMemcpyHostToDevice));
  REFUSED(hipMemcpy2D(host, 8, device, 8, 8, 2, hipMemcpyHostToDevice), InvalidValue);
  REFUSED(hipMemcpy2D(device, 0, host, 0, 8, 1, hipMemcpyHostToDevice), InvalidPitchValue);
  OK(hipMemcpy2D(device, 0, host, 0, 0, 0, hipMemcpyHostToDevice));
  REFUSED(hipMemcpyPeer(device, 99, device + 1, 0, 4), InvalidDevice);
  REFUSED(hipMemcpyToSymbol(variable, host, 4, 0, hipMemcpyDefault), InvalidMemcpyDirection);
  REFUSED(hipMemcpyFromSymbol(host, variable, 4, 0, hipMemcpyDefault), InvalidMemcpyDirection);
  REFUSED(hipMemset2D(device, 4, 0, 8, 2), InvalidValue);
  REFUSED(hipMemset(device + 65, 0, 4), InvalidValue);
  REFUSED(hipMemcpyAsync(device, host, 4, hipMemcpyKind(-1), stream), InvalidMemcpyDirection);

  hip_Memcpy2D plane{};
  plane.srcMemoryType = plane.dstMemoryType = hipMemoryTypeDevice;
  plane.srcDevice = plane.dstDevice = device;
  plane.srcPitch = 4;
  plane.WidthInBytes = 8;
  plane.Height = 2;
  REFUSED(hipMemcpyParam2D(&plane), InvalidValue);

  hipMemcpy3DParms volume{};
  volume.srcPtr = make_hipPitchedPtr(host, 8, 16, 2);
  volume.dstPtr = make_hipPitchedPtr(device, 8, 8, 2);
  volume.extent = make_hipExtent(8, 2, 1);
  volume.kind = hipMemcpyHostToDevice;
  REFUSED(hipMemcpy3D(&volume), InvalidPitchValue);
  volume.srcPtr.xsize = 8;
  volume.dstPos.x = 1;
  REFUSED(hipMemcpy3D(&volume), InvalidValue);
  volume.dstPos = make_hipPos(0, 40, 0);
  REFUSED(hipMemcpy3D(&volume), InvalidValue);
}

void checkSettings() {
  char address[16];
  int found = -1;
  unsigned flags = 0;
  const char *name = nullptr;
  REFUSED(hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield), InvalidValue);
  REFUSED(hipDeviceSetSharedMemConfig(hipSharedMemConfig(3)), InvalidValue);
  REFUSED(hipDeviceGetPCIBusId(address, 8, 0), InvalidValue);
  REFUSED(hipDeviceGetByPCIBusId(&found, address), InvalidValue);
  OK(hipDeviceGetPCIBusId(address, sizeof address, 0));
  EXPECT(hipDeviceGetByPCIBusId(&found, address) == hipSuccess && found == 0);
  REFUSED(hipStreamGetFlags(nullptr, &flags), InvalidValue);
  REFUSED(hipDrvGetErrorName(hipError_t(998), &name), InvalidValue);
  REFUSED(hipFuncSetAttribute((void *)nothing, hipFuncAttributePreferredSharedMemoryCarveout, 101), InvalidValue);
  nothing<<<0, 1>>>();
  EXPECT(hipPeekAtLastError() == (isRocm6 ? hipErrorInvalidValue : hipErrorInvalidConfiguration));
  OK(hipDeviceSynchronize());
  OK(hipExtGetLastError());
}

/// The error of `call` while another, non-blocking stream is captured. A refusal spoils that capture.
template <class Call> hipError_t duringCapture(hipStreamCaptureMode mode, Call call) {
  hipStream_t captured;
  hipGraph_t graph;
  OK(hipStreamCreateWithFlags(&captured, hipStreamNonBlocking));
  OK(hipStreamBeginCapture(captured, mode));
  const hipError_t error = call(captured);
  EXPECT(hipStreamEndCapture(captured, &graph) == (error == hipSuccess ? hipSuccess : hipErrorStreamCaptureInvalidated));
  OK(hipStreamDestroy(captured));
  return error;
}

void checkCaptures() {
  constexpr auto global = hipStreamCaptureModeGlobal, relaxed = hipStreamCaptureModeRelaxed;
  const auto allocate = [](hipStream_t) { void *start; return hipMalloc(&start, 4); };
  REFUSED(duringCapture(global, allocate), StreamCaptureUnsupported);
  OK(duringCapture(relaxed, allocate));
  REFUSED(duringCapture(global, [](hipStream_t) { return hipStreamSynchronize(stream); }), StreamCaptureUnsupported);
  REFUSED(duringCapture(relaxed, [](hipStream_t) { return hipDeviceSynchronize(); }), StreamCaptureUnsupported);
  REFUSED(duringCapture(relaxed, [](hipStream_t) { return hipMemset(device, 0, 4); }), StreamCaptureImplicit);
  REFUSED(duringCapture(relaxed, [](hipStream_t captured) {
    REFUSED(hipMemcpy(host, device, 4, hipMemcpyDefault), StreamCaptureImplicit);
    return hipMemsetAsync(device, 0, 4, captured);
  }), StreamCaptureInvalidated);
  REFUSED(duringCapture(relaxed, [](hipStream_t captured) {
    hipEvent_t event;
    OK(hipEventCreate(&event));
    OK(hipEventRecord(event, captured));
    return hipEventQuery(event);
  }), CapturedEvent);
  OK(duringCapture(hipStreamCaptureModeThreadLocal, [&](hipStream_t captured) {
    std::thread([&] {
      hipGraph_t graph;
      OK(allocate(captured));
      REFUSED(hipStreamEndCapture(captured, &graph), StreamCaptureWrongThread);
    }).join();
    return hipSuccess;
  }));
}

void checkGraphs() {
  hipGraph_t graph, other;
  hipGraphNode_t empty, copy, added, culprit;
  hipGraphExec_t executable;
  hipGraphExecUpdateResult result;
  OK(hipGraphCreate(&graph, 0));
  OK(hipGraphCreate(&other, 0));
  OK(hipGraphAddEmptyNode(&empty, graph, nullptr, 0));
  OK(hipGraphAddMemcpyNode1D(&copy, graph, &empty, 1, device, host, 4, hipMemcpyHostToDevice));
  REFUSED(hipGraphAddMemcpyNode1D(&added, graph, nullptr, 0, device, host, 0, hipMemcpyHostToDevice), InvalidValue);
  const hipMemsetParams triples{device, 3, 1, 0, 0, 1};
  REFUSED(hipGraphAddMemsetNode(&added, graph, nullptr, 0, &triples), InvalidValue);
  hipMemsetParams rows{device, 4, 2, 16, 0, 1};
  hipGraphNode_t fill;
  OK(hipGraphAddMemsetNode(&fill, other, nullptr, 0, &rows));
  OK(hipGraphInstantiateWithFlags(&executable, other, 0));
  rows.width = 2;
  REFUSED(hipGraphExecMemsetNodeSetParams(executable, fill, &rows), InvalidValue);
  OK(hipGraphDestroyNode(fill));
  REFUSED(hipGraphInstantiateWithFlags(&executable, graph, 0x40), InvalidValue);
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  REFUSED(hipGraphNodeSetEnabled(executable, empty, 0), InvalidValue);
  REFUSED(hipGraphExecMemcpyNodeSetParams1D(executable, copy, device, host, 4, hipMemcpyDefault), InvalidValue);
  hipGraph_t clone;
  OK(hipGraphClone(&clone, graph));
  OK(hipGraphNodeFindInClone(&added, copy, clone));
  REFUSED(hipGraphNodeSetEnabled(executable, added, 0), InvalidValue);
  OK(hipGraphDestroyNode(added));
  REFUSED(hipGraphDestroyNode(added), InvalidValue);

  OK(hipGraphAddEmptyNode(&empty, other, nullptr, 0));
  OK(hipGraphAddMemcpyNode1D(&copy, other, &empty, 1, host, device, 4, hipMemcpyDeviceToHost));
  REFUSED(hipGraphExecUpdate(executable, other, &culprit, &result), GraphExecUpdateFailure);
  EXPECT(culprit == copy && result == hipGraphExecUpdateErrorParametersChanged);
  const hipGraphNode_t twice[] = {empty, empty};
  REFUSED(hipGraphAddEmptyNode(&added, other, twice, 2), InvalidValue);

  // A branch that the program takes out of the dependencies need not be joined.
  hipStream_t side;
  hipEvent_t fork;
  OK(hipStreamCreate(&side));
  OK(hipEventCreate(&fork));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hipEventRecord(fork, stream));
  OK(hipStreamWaitEvent(side, fork, 0));
  nothing<<<1, 1, 0, side>>>();
  OK(hipEventRecord(fork, side));
  OK(hipStreamWaitEvent(stream, fork, 0));
  OK(hipStreamUpdateCaptureDependencies(stream, nullptr, 0, hipStreamSetCaptureDependencies));
  OK(hipStreamEndCapture(stream, nullptr));
}

void checkSecondDevice() {
  hipEvent_t event;
  OK(hipSetDevice(1));
  OK(hipEventCreate(&event));
  REFUSED(hipEventRecord(event, stream), InvalidHandle);
  REFUSED(hipLaunchKernel((void *)nothing, 1, 1, nullptr, 0, stream), InvalidHandle);
}

int main() {
  int devices = 0;
  OK(hipGetDeviceCount(&devices));
  OK(hipMalloc(&device, sizeof host));
  OK(hipStreamCreate(&stream));
  checkAllocations();
  checkCopies();
  checkSettings();
  checkCaptures();
  checkGraphs();
  if (devices > 1)
    checkSecondDevice();
  return finish();
}
