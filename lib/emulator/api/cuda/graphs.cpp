// The calls about graphs whose parameters differ from HIP's. Nodes run one after another, which honours every
// kind of edge.

#include "lib/emulator/api/common/graph_handles.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

cudaError_t withPlainEdges(cudaError_t result, cudaGraphEdgeData *edges, const size_t *count) {
  if (result == cudaSuccess && edges != nullptr)
    std::fill_n(edges, *count, cudaGraphEdgeData{});
  return result;
}

} // namespace

extern "C" {

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
  if (outcome == nullptr)
    return remember(cudaErrorInvalidValue);
  outcome->errorFromNode = nullptr;
  return updateExecutable(executable, graph, &outcome->errorNode, &outcome->result);
}

cudaError_t
AS_IN_CUDA_13(cudaGraphAddDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *, size_t count) {
  return changeEdges(graph, from, to, count, true);
}
cudaError_t AS_IN_CUDA_13(
    cudaGraphRemoveDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *, size_t count) {
  return changeEdges(graph, from, to, count, false);
}
cudaError_t AS_IN_CUDA_13(cudaGraphGetEdges)(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count) {
  return withPlainEdges(giveEdges(graph, from, to, count), edges, count);
}
cudaError_t AS_IN_CUDA_13(cudaGraphNodeGetDependencies)(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count) {
  return withPlainEdges(giveDependencies(node, nodes, count), edges, count);
}
cudaError_t
AS_IN_CUDA_13(cudaStreamUpdateCaptureDependencies)(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                const cudaGraphEdgeData *, size_t count, unsigned flags) {
  return changeCaptureTail(stream, nodes, count, flags);
}

#if CUDART_VERSION < 13000
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count) {
  return cudaGraphAddDependencies_v2(graph, from, to, nullptr, count);
}
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, size_t count) {
  return cudaGraphRemoveDependencies_v2(graph, from, to, nullptr, count);
}
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count) {
  return cudaGraphGetEdges_v2(graph, from, to, nullptr, count);
}
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count) {
  return cudaGraphNodeGetDependencies_v2(node, nodes, nullptr, count);
}
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes, size_t count,
                                                unsigned flags) {
  return cudaStreamUpdateCaptureDependencies_v2(stream, nodes, nullptr, count, flags);
}
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **nodes, size_t *count) {
  return describeCapture(stream, status, id, graph, nodes, count);
}
#else
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **nodes, const cudaGraphEdgeData **edges,
                                     size_t *count) {
  if (edges != nullptr)
    stopAtUnsupported("the data of a capture's edges");
  return describeCapture(stream, status, id, graph, nodes, count);
}
#endif
}

} // namespace hipshift::emulator
