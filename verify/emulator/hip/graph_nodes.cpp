// Each kind of node can be added, read, changed in a graph, and changed in an executable graph.

#include "verify/emulator/hip/graph_handles.h"

namespace hipshift::emu {
namespace {

using Dependencies = const hipGraphNode_t *;

Operation operationOf(const hipKernelNodeParams &parameters) {
  return kernelOperation(parameters, currentDevice());
}
Operation operationOf(const hipMemcpy3DParms &parameters) { return copyOperation(parameters); }
Operation operationOf(const hipMemsetParams &parameters) { return fillOperation(parameters); }
Operation operationOf(const hipHostNodeParams &parameters) { return hostOperation(parameters); }

/// Defers the work, which may be refused, until it is inside an `api` call.
using Maker = std::function<Operation()>;

template <class Parameters> Maker from(const Parameters *parameters) {
  return [parameters] {
    require(parameters != nullptr);
    return operationOf(*parameters);
  };
}

Maker copying(void *to, const void *source, size_t bytes, hipMemcpyKind kind) {
  return [=] { return copyOperation(linearCopy(to, source, bytes, kind)); };
}

hipError_t add(hipGraphNode_t *node, hipGraph_t handle, Dependencies dependencies, size_t count,
               const Maker &make) {
  return api([&] {
    require(node != nullptr);
    const std::shared_ptr<Graph> graph = Graphs::get(handle);
    *node = handleOf(graph->add(make(), nodesOf(*graph, dependencies, count)));
  });
}

template <class Parameters> hipError_t get(hipGraphNode_t node, Parameters *out) {
  return api([&] {
    const auto *parameters = std::any_cast<Parameters>(&nodeOf(node).operation.parameters);
    require(parameters != nullptr);
    give(out, *parameters);
  });
}

/// In `executable`'s copy of the node, if one is given.
hipError_t set(std::optional<hipGraphExec_t> executable, hipGraphNode_t handle, const Maker &make) {
  return api([&] {
    Node &node = executable ? counterpartIn(*ExecutableGraphs::get(*executable), handle) : nodeOf(handle);
    Operation operation = make();
    require(operation.type == node.operation.type);
    node.operation = std::move(operation);
  });
}

} // namespace

extern "C" {

hipError_t hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                                 const hipKernelNodeParams *parameters) {
  return add(node, graph, after, count, from(parameters));
}
hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams *parameters) {
  return get(node, parameters);
}
hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams *parameters) {
  return set({}, node, from(parameters));
}
hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams *parameters) {
  return set(executable, node, from(parameters));
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                                 const hipMemcpy3DParms *parameters) {
  return add(node, graph, after, count, from(parameters));
}
hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms *parameters) {
  return get(node, parameters);
}
hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms *parameters) {
  return set({}, node, from(parameters));
}
hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           hipMemcpy3DParms *parameters) {
  return set(executable, node, from(parameters));
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                                   void *to, const void *source, size_t bytes, hipMemcpyKind kind) {
  return add(node, graph, after, count, copying(to, source, bytes, kind));
}
hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void *to, const void *source, size_t bytes,
                                         hipMemcpyKind kind) {
  return set({}, node, copying(to, source, bytes, kind));
}
hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void *to,
                                             const void *source, size_t bytes, hipMemcpyKind kind) {
  return set(executable, node, copying(to, source, bytes, kind));
}

hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *node, hipGraph_t graph, Dependencies after,
                                         size_t count, const void *symbol, const void *source, size_t bytes,
                                         size_t offset, hipMemcpyKind kind) {
  return add(node, graph, after, count,
             [&] { return copying(symbolAddress(symbol, offset, bytes), source, bytes, kind)(); });
}
hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *node, hipGraph_t graph, Dependencies after,
                                           size_t count, void *to, const void *symbol, size_t bytes,
                                           size_t offset, hipMemcpyKind kind) {
  return add(node, graph, after, count,
             [&] { return copying(to, symbolAddress(symbol, offset, bytes), bytes, kind)(); });
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                                 const hipMemsetParams *parameters) {
  return add(node, graph, after, count, from(parameters));
}
hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams *parameters) {
  return get(node, parameters);
}
hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams *parameters) {
  return set({}, node, from(parameters));
}
hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemsetParams *parameters) {
  return set(executable, node, from(parameters));
}

hipError_t hipGraphAddHostNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                               const hipHostNodeParams *parameters) {
  return add(node, graph, after, count, from(parameters));
}
hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams *parameters) {
  return get(node, parameters);
}
hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams *parameters) {
  return set({}, node, from(parameters));
}
hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                         const hipHostNodeParams *parameters) {
  return set(executable, node, from(parameters));
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count) {
  return add(node, graph, after, count, [] { return Operation{hipGraphNodeTypeEmpty, {}, {}}; });
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                                     hipGraph_t child) {
  return add(node, graph, after, count, [child] {
    return Operation{
        hipGraphNodeTypeGraph, {}, [copy = std::make_shared<Graph>(*Graphs::get(child))](Stream &stream) {
          copy->launch(stream);
        }};
  });
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after,
                                      size_t count, hipEvent_t handle) {
  return add(node, graph, after, count, [handle] {
    return Operation{hipGraphNodeTypeEventRecord, handle,
                     [event = Events::get(handle)](Stream &stream) { event->record(stream); }};
  });
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *node, hipGraph_t graph, Dependencies after, size_t count,
                                    hipEvent_t handle) {
  return add(node, graph, after, count, [handle] {
    return Operation{hipGraphNodeTypeWaitEvent, handle,
                     [event = Events::get(handle)](Stream &stream) { stream.enqueue({}, {event->marker}); }};
  });
}
}

} // namespace hipshift::emu
