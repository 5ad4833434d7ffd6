// The driver's functions that are the runtime's under another name. Their enumerations have the same values
// and their structures the same layout; the compiler checks the number and the sizes of the parameters.

#include "lib/emulator/api/cuda/driver.h"

#include <tuple>

namespace hipshift::emulator {
namespace {

template <class... Types> std::tuple<Types...> parametersOf(CUresult (*)(Types...));
template <auto function, std::size_t index>
using Parameter = std::tuple_element_t<index, decltype(parametersOf(function))>;

template <class... Types, class... Arguments>
CUresult callRuntime(cudaError_t (*function)(Types...), Arguments... arguments) {
  // NOLINTNEXTLINE(bugprone-bitwise-pointer-cast): one cast serves handles, addresses and enumerations.
  return fromRuntime(function(std::bit_cast<Types>(arguments)...));
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SYNONYM_1(own, runtime)                                                                              \
  CUresult own(Parameter<own, 0> a) { return callRuntime(runtime, a); }
#define SYNONYM_2(own, runtime)                                                                              \
  CUresult own(Parameter<own, 0> a, Parameter<own, 1> b) { return callRuntime(runtime, a, b); }
#define SYNONYM_3(own, runtime)                                                                              \
  CUresult own(Parameter<own, 0> a, Parameter<own, 1> b, Parameter<own, 2> c) {                              \
    return callRuntime(runtime, a, b, c);                                                                    \
  }
#define SYNONYM_4(own, runtime)                                                                              \
  CUresult own(Parameter<own, 0> a, Parameter<own, 1> b, Parameter<own, 2> c, Parameter<own, 3> d) {         \
    return callRuntime(runtime, a, b, c, d);                                                                 \
  }
#define SYNONYM_5(own, runtime)                                                                              \
  CUresult own(Parameter<own, 0> a, Parameter<own, 1> b, Parameter<own, 2> c, Parameter<own, 3> d,           \
               Parameter<own, 4> e) {                                                                        \
    return callRuntime(runtime, a, b, c, d, e);                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

SYNONYM_1(cuDriverGetVersion, cudaDriverGetVersion)
SYNONYM_1(cuDeviceGetCount, cudaGetDeviceCount)
SYNONYM_3(cuDeviceGetAttribute, cudaDeviceGetAttribute)
SYNONYM_3(cuDeviceGetPCIBusId, cudaDeviceGetPCIBusId)
SYNONYM_3(cuDeviceCanAccessPeer, cudaDeviceCanAccessPeer)
SYNONYM_4(cuDeviceGetP2PAttribute, cudaDeviceGetP2PAttribute)

SYNONYM_1(cuCtxGetDevice, cudaGetDevice)
SYNONYM_1(cuCtxGetFlags, cudaGetDeviceFlags)
SYNONYM_2(cuCtxGetLimit, cudaDeviceGetLimit)
SYNONYM_2(cuCtxSetLimit, cudaDeviceSetLimit)
SYNONYM_1(cuCtxGetCacheConfig, cudaDeviceGetCacheConfig)
SYNONYM_1(cuCtxSetCacheConfig, cudaDeviceSetCacheConfig)
SYNONYM_2(cuCtxGetStreamPriorityRange, cudaDeviceGetStreamPriorityRange)

SYNONYM_2(cuStreamCreate, cudaStreamCreateWithFlags)
SYNONYM_3(cuStreamCreateWithPriority, cudaStreamCreateWithPriority)
SYNONYM_1(cuStreamDestroy, cudaStreamDestroy)
SYNONYM_2(cuStreamGetFlags, cudaStreamGetFlags)
SYNONYM_2(cuStreamGetPriority, cudaStreamGetPriority)
SYNONYM_1(cuStreamQuery, cudaStreamQuery)
SYNONYM_1(cuStreamSynchronize, cudaStreamSynchronize)
SYNONYM_3(cuStreamWaitEvent, cudaStreamWaitEvent)
SYNONYM_4(cuStreamAddCallback, cudaStreamAddCallback)
SYNONYM_4(cuStreamAttachMemAsync, cudaStreamAttachMemAsync)
SYNONYM_3(cuLaunchHostFunc, cudaLaunchHostFunc)

SYNONYM_2(cuEventCreate, cudaEventCreateWithFlags)
SYNONYM_1(cuEventDestroy, cudaEventDestroy)
SYNONYM_2(cuEventRecord, cudaEventRecord)
SYNONYM_1(cuEventQuery, cudaEventQuery)
SYNONYM_1(cuEventSynchronize, cudaEventSynchronize)
SYNONYM_3(cuEventElapsedTime, cudaEventElapsedTime)

SYNONYM_3(cuMemAllocManaged, cudaMallocManaged)
SYNONYM_2(cuMemAllocHost, cudaMallocHost)
SYNONYM_3(cuMemHostAlloc, cudaHostAlloc)
SYNONYM_1(cuMemFree, cudaFree)
SYNONYM_1(cuMemFreeHost, cudaFreeHost)
SYNONYM_3(cuMemHostRegister, cudaHostRegister)
SYNONYM_1(cuMemHostUnregister, cudaHostUnregister)
SYNONYM_3(cuMemHostGetDevicePointer, cudaHostGetDevicePointer)
SYNONYM_2(cuMemHostGetFlags, cudaHostGetFlags)
SYNONYM_2(cuMemGetInfo, cudaMemGetInfo)
SYNONYM_4(AS_IN_CUDA_13(cuMemAdvise), AS_IN_CUDA_13(cudaMemAdvise))
SYNONYM_5(AS_IN_CUDA_13(cuMemPrefetchAsync), AS_IN_CUDA_13(cudaMemPrefetchAsync))

SYNONYM_2(cuIpcGetMemHandle, cudaIpcGetMemHandle)
SYNONYM_3(cuIpcOpenMemHandle, cudaIpcOpenMemHandle)
SYNONYM_1(cuIpcCloseMemHandle, cudaIpcCloseMemHandle)
SYNONYM_2(cuIpcGetEventHandle, cudaIpcGetEventHandle)
SYNONYM_2(cuIpcOpenEventHandle, cudaIpcOpenEventHandle)

SYNONYM_3(cuMemAllocAsync, cudaMallocAsync)
SYNONYM_4(cuMemAllocFromPoolAsync, cudaMallocFromPoolAsync)
SYNONYM_2(cuMemFreeAsync, cudaFreeAsync)
SYNONYM_2(cuDeviceGetDefaultMemPool, cudaDeviceGetDefaultMemPool)
SYNONYM_2(cuDeviceGetMemPool, cudaDeviceGetMemPool)
SYNONYM_2(cuDeviceSetMemPool, cudaDeviceSetMemPool)
SYNONYM_2(cuMemPoolCreate, cudaMemPoolCreate)
SYNONYM_1(cuMemPoolDestroy, cudaMemPoolDestroy)
SYNONYM_2(cuMemPoolTrimTo, cudaMemPoolTrimTo)
SYNONYM_3(cuMemPoolGetAttribute, cudaMemPoolGetAttribute)
SYNONYM_3(cuMemPoolSetAttribute, cudaMemPoolSetAttribute)
SYNONYM_3(cuMemPoolGetAccess, cudaMemPoolGetAccess)
SYNONYM_3(cuMemPoolSetAccess, cudaMemPoolSetAccess)

SYNONYM_2(cuStreamBeginCapture, cudaStreamBeginCapture)
SYNONYM_2(cuStreamEndCapture, cudaStreamEndCapture)
SYNONYM_2(cuStreamIsCapturing, cudaStreamIsCapturing)
SYNONYM_1(cuThreadExchangeStreamCaptureMode, cudaThreadExchangeStreamCaptureMode)
SYNONYM_5(AS_IN_CUDA_13(cuStreamUpdateCaptureDependencies),
          AS_IN_CUDA_13(cudaStreamUpdateCaptureDependencies))

SYNONYM_2(cuGraphCreate, cudaGraphCreate)
SYNONYM_2(cuGraphClone, cudaGraphClone)
SYNONYM_1(cuGraphDestroy, cudaGraphDestroy)
SYNONYM_3(cuGraphInstantiateWithFlags, cudaGraphInstantiateWithFlags)
SYNONYM_2(cuGraphUpload, cudaGraphUpload)
SYNONYM_2(cuGraphLaunch, cudaGraphLaunch)
SYNONYM_1(cuGraphExecDestroy, cudaGraphExecDestroy)
SYNONYM_4(cuGraphAddEmptyNode, cudaGraphAddEmptyNode)
SYNONYM_5(cuGraphAddChildGraphNode, cudaGraphAddChildGraphNode)
SYNONYM_2(cuGraphChildGraphNodeGetGraph, cudaGraphChildGraphNodeGetGraph)
SYNONYM_5(cuGraphAddEventRecordNode, cudaGraphAddEventRecordNode)
SYNONYM_5(cuGraphAddEventWaitNode, cudaGraphAddEventWaitNode)
SYNONYM_5(cuGraphAddHostNode, cudaGraphAddHostNode)
SYNONYM_2(cuGraphHostNodeGetParams, cudaGraphHostNodeGetParams)
SYNONYM_2(cuGraphHostNodeSetParams, cudaGraphHostNodeSetParams)
SYNONYM_3(cuGraphExecHostNodeSetParams, cudaGraphExecHostNodeSetParams)
SYNONYM_3(cuGraphGetNodes, cudaGraphGetNodes)
SYNONYM_3(cuGraphGetRootNodes, cudaGraphGetRootNodes)
SYNONYM_3(cuGraphNodeFindInClone, cudaGraphNodeFindInClone)
SYNONYM_2(cuGraphNodeGetType, cudaGraphNodeGetType)
SYNONYM_3(cuGraphNodeGetEnabled, cudaGraphNodeGetEnabled)
SYNONYM_3(cuGraphNodeSetEnabled, cudaGraphNodeSetEnabled)
SYNONYM_5(AS_IN_CUDA_13(cuGraphAddDependencies), AS_IN_CUDA_13(cudaGraphAddDependencies))
SYNONYM_5(AS_IN_CUDA_13(cuGraphRemoveDependencies), AS_IN_CUDA_13(cudaGraphRemoveDependencies))
SYNONYM_5(AS_IN_CUDA_13(cuGraphGetEdges), AS_IN_CUDA_13(cudaGraphGetEdges))
SYNONYM_4(AS_IN_CUDA_13(cuGraphNodeGetDependencies), AS_IN_CUDA_13(cudaGraphNodeGetDependencies))

#if CUDA_VERSION < 13000
SYNONYM_4(cuMemAdvise, cudaMemAdvise)
SYNONYM_4(cuMemPrefetchAsync, cudaMemPrefetchAsync)
SYNONYM_4(cuStreamUpdateCaptureDependencies, cudaStreamUpdateCaptureDependencies)
SYNONYM_4(cuGraphAddDependencies, cudaGraphAddDependencies)
SYNONYM_4(cuGraphRemoveDependencies, cudaGraphRemoveDependencies)
SYNONYM_4(cuGraphGetEdges, cudaGraphGetEdges)
SYNONYM_3(cuGraphNodeGetDependencies, cudaGraphNodeGetDependencies)
#endif
}

} // namespace hipshift::emulator
