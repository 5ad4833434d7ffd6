// The calls about graphs whose parameters differ from CUDA's.

#include "lib/emulator/api/common/graph_handles.h"

namespace hipshift::emulator {

extern "C" {

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                                   size_t count) {
  return changeEdges(graph, from, to, count, true);
}
hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                                      size_t count) {
  return changeEdges(graph, from, to, count, false);
}
hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to, size_t *count) {
  return giveEdges(graph, from, to, count);
}
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count) {
  return giveDependencies(node, nodes, count);
}

hipError_t hipGraphDestroyNode(hipGraphNode_t handle) {
  return api([&] {
    Node &node = nodeOf(handle);
    Graph::holding(&node)->remove(&node);
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *, char *,
                               size_t) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}
hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *culprit,
                              hipGraphExecUpdateResult *result) {
  return updateExecutable(executable, graph, culprit, result);
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **dependencies, size_t *count) {
  return describeCapture(stream, status, id, graph, dependencies, count);
}
hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status,
                                   unsigned long long *id) {
  return describeCapture(stream, status, id, nullptr, nullptr, nullptr);
}
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *dependencies, size_t count,
                                              unsigned flags) {
  return changeCaptureTail(stream, dependencies, count, flags);
}
}

} // namespace hipshift::emulator
