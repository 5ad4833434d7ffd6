// Each kind of node can be added, read, changed in a graph, and changed in an executable graph.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/api/common/graph_handles.h"
#include "lib/emulator/api/common/kernels.h"
#include "lib/emulator/api/common/transfers.h"
#include "lib/emulator/memory/memory.h"

#include <bit>
#include <set>

namespace hipshift::emulator {
namespace {

using Dependencies = const GPU(GraphNode_t) *;

Operation operationOf(const GPU(KernelNodeParams) &parameters) {
  requireOnRocm(parameters.func != nullptr);
  return kernelOperation(parameters, currentDevice());
}
Operation operationOf(const GPU(Memcpy3DParms) &parameters) { return copyOperation(parameters); }
Operation operationOf(const GPU(MemsetParams) &parameters) {
  requireOnRocm(parameters.width > 0 && parameters.height > 0 && std::has_single_bit(parameters.elementSize));
  return fillOperation(parameters);
}
Operation operationOf(const GPU(HostNodeParams) &parameters) { return hostOperation(parameters); }

std::shared_ptr<Event> eventOfNode(GPU(Event_t) handle) {
  requireOnRocm(handle != nullptr);
  return Events::get(handle);
}

/// Defers the work, which may be refused, until it is inside an `api` call.
using Maker = std::function<Operation()>;

template <class Parameters> Maker from(const Parameters *parameters) {
  return [parameters] {
    require(parameters != nullptr);
    return operationOf(*parameters);
  };
}

Maker copying(void *to, const void *source, size_t bytes, GPU(MemcpyKind) kind) {
  return [=] {
    requireOnRocm(bytes > 0);
    return copyOperation(linearCopy(to, source, bytes, kind));
  };
}

Result add(GPU(GraphNode_t) *node,
           GPU(Graph_t) handle, Dependencies dependencies, size_t count, const Maker &make) {
  return api([&] {
    require(node != nullptr);
    const std::shared_ptr<Graph> graph = Graphs::get(handle);
    const std::vector<Node *> before = nodesOf(*graph, dependencies, count);
    requireOnRocm(std::set(before.begin(), before.end()).size() == count);
    *node = handleOf(graph->add(make(), before));
  });
}

template <class Parameters> Result get(GPU(GraphNode_t) node, Parameters *out) {
  return api([&] {
    const auto *parameters = std::any_cast<Parameters>(&nodeOf(node).operation.parameters);
    require(parameters != nullptr);
    give(out, *parameters);
  });
}

/// Whether a fill would move to another device, or one of several rows would change its size.
bool reshapesFill(const Operation &before, const Operation &after) {
  const auto *old = std::any_cast<GPU(MemsetParams)>(&before.parameters);
  const auto *updated = std::any_cast<GPU(MemsetParams)>(&after.parameters);
  if (old == nullptr || updated == nullptr)
    return false;
  const std::optional<Allocation> from = Memory::instance().find(old->dst);
  const std::optional<Allocation> to = Memory::instance().find(updated->dst);
  if (from && to && from->device != to->device)
    return true;
  return updated->height > 1 && (old->height != updated->height ||
                                 old->width * old->elementSize != updated->width * updated->elementSize);
}

/// In `executable`'s copy of the node, if one is given.
Result set(std::optional<GPU(GraphExec_t)> executable, GPU(GraphNode_t) handle, const Maker &make) {
  return api([&] {
    Node &node = executable ? counterpartIn(*ExecutableGraphs::get(*executable), handle) : nodeOf(handle);
    Operation operation = make();
    require(operation.type == node.operation.type);
    requireOnRocm(!executable ||
                  !(changesDirection(node.operation, operation) || reshapesFill(node.operation, operation)));
    node.operation = std::move(operation);
  });
}

} // namespace

extern "C" {

Result GPU(GraphAddKernelNode)(GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                          const GPU(KernelNodeParams) *parameters) {
  return add(node, graph, after, count, from(parameters));
}
Result GPU(GraphKernelNodeGetParams)(GPU(GraphNode_t) node, GPU(KernelNodeParams) *parameters) {
  return get(node, parameters);
}
Result GPU(GraphKernelNodeSetParams)(GPU(GraphNode_t) node, const GPU(KernelNodeParams) *parameters) {
  return set({}, node, from(parameters));
}
Result GPU(GraphExecKernelNodeSetParams)(GPU(GraphExec_t) executable, GPU(GraphNode_t) node,
                                    const GPU(KernelNodeParams) *parameters) {
  return set(executable, node, from(parameters));
}

Result GPU(GraphAddMemAllocNode)(GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                                 GPU(MemAllocNodeParams) *parameters) {
  return add(node, graph, after, count, [&] {
    require(parameters != nullptr);
    return allocationOperation(*parameters);
  });
}
Result GPU(GraphMemAllocNodeGetParams)(GPU(GraphNode_t) node, GPU(MemAllocNodeParams) *parameters) {
  return get(node, parameters);
}
Result GPU(GraphAddMemFreeNode)(GPU(GraphNode_t) *node,
                                GPU(Graph_t) graph, Dependencies after, size_t count, void *start) {
  return add(node, graph, after, count, [&] { return freeingOperation(start); });
}
Result GPU(GraphMemFreeNodeGetParams)(GPU(GraphNode_t) node, void *start) {
  return get(node, static_cast<void **>(start));
}

Result GPU(GraphAddMemcpyNode)(GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                          const GPU(Memcpy3DParms) *parameters) {
  return add(node, graph, after, count, from(parameters));
}
Result GPU(GraphMemcpyNodeGetParams)(GPU(GraphNode_t) node, GPU(Memcpy3DParms) *parameters) { return get(node, parameters); }
Result GPU(GraphMemcpyNodeSetParams)(GPU(GraphNode_t) node, const GPU(Memcpy3DParms) *parameters) {
  return set({}, node, from(parameters));
}
Result GPU(GraphExecMemcpyNodeSetParams)(GPU(GraphExec_t) executable, GPU(GraphNode_t) node,
                                    vendor::NewCopyParameters *parameters) {
  return set(executable, node, from(parameters));
}

Result GPU(GraphAddMemcpyNode1D)(GPU(GraphNode_t) *node,
                                 GPU(Graph_t) graph, Dependencies after, size_t count, void *to,
                            const void *source, size_t bytes, GPU(MemcpyKind) kind) {
  return add(node, graph, after, count, copying(to, source, bytes, kind));
}
Result GPU(GraphMemcpyNodeSetParams1D)(GPU(GraphNode_t) node, void *to, const void *source, size_t bytes,
                                       GPU(MemcpyKind) kind) {
  return set({}, node, copying(to, source, bytes, kind));
}
Result GPU(GraphExecMemcpyNodeSetParams1D)(GPU(GraphExec_t) executable,
                                           GPU(GraphNode_t) node, void *to, const void *source,
                                      size_t bytes, GPU(MemcpyKind) kind) {
  return set(executable, node, copying(to, source, bytes, kind));
}

Result GPU(GraphAddMemcpyNodeToSymbol)(
    GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                                  const void *symbol, const void *source, size_t bytes, size_t offset, GPU(MemcpyKind) kind) {
  return add(node, graph, after, count,
             [&] { return copying(symbolAddress(symbol, offset, bytes), source, bytes, kind)(); });
}
Result GPU(GraphAddMemcpyNodeFromSymbol)(
    GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                                    void *to, const void *symbol, size_t bytes, size_t offset, GPU(MemcpyKind) kind) {
  return add(node, graph, after, count,
             [&] { return copying(to, symbolAddress(symbol, offset, bytes), bytes, kind)(); });
}

Result GPU(GraphAddMemsetNode)(GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                          const GPU(MemsetParams) *parameters) {
  return add(node, graph, after, count, from(parameters));
}
Result GPU(GraphMemsetNodeGetParams)(GPU(GraphNode_t) node, GPU(MemsetParams) *parameters) { return get(node, parameters); }
Result GPU(GraphMemsetNodeSetParams)(GPU(GraphNode_t) node, const GPU(MemsetParams) *parameters) {
  return set({}, node, from(parameters));
}
Result GPU(GraphExecMemsetNodeSetParams)(GPU(GraphExec_t) executable, GPU(GraphNode_t) node,
                                    const GPU(MemsetParams) *parameters) {
  return set(executable, node, from(parameters));
}

Result GPU(GraphAddHostNode)(GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count,
                        const GPU(HostNodeParams) *parameters) {
  return add(node, graph, after, count, from(parameters));
}
Result GPU(GraphHostNodeGetParams)(GPU(GraphNode_t) node, GPU(HostNodeParams) *parameters) { return get(node, parameters); }
Result GPU(GraphHostNodeSetParams)(GPU(GraphNode_t) node, const GPU(HostNodeParams) *parameters) {
  return set({}, node, from(parameters));
}
Result GPU(GraphExecHostNodeSetParams)(GPU(GraphExec_t) executable, GPU(GraphNode_t) node,
                                  const GPU(HostNodeParams) *parameters) {
  return set(executable, node, from(parameters));
}

Result GPU(GraphAddEmptyNode)(GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count) {
  return add(node, graph, after, count, [] { return Operation{GPU(GraphNodeTypeEmpty), {}, {}}; });
}

Result GPU(GraphAddChildGraphNode)(GPU(GraphNode_t) *node,
                                   GPU(Graph_t) graph, Dependencies after, size_t count, GPU(Graph_t) child) {
  return add(node, graph, after, count, [child] {
    const auto copy = std::make_shared<Graph>(*Graphs::get(child));
    return Operation{GPU(GraphNodeTypeGraph), Graphs::add(copy), [copy](Stream &stream) { copy->launch(stream); }};
  });
}
Result GPU(GraphChildGraphNodeGetGraph)(GPU(GraphNode_t) node, GPU(Graph_t) *child) { return get(node, child); }

Result GPU(GraphAddEventRecordNode)(
    GPU(GraphNode_t) *node, GPU(Graph_t) graph, Dependencies after, size_t count, GPU(Event_t) handle) {
  return add(node, graph, after, count, [handle] {
    return Operation{GPU(GraphNodeTypeEventRecord), handle,
                     [event = eventOfNode(handle)](Stream &stream) { event->record(stream); }};
  });
}

Result GPU(GraphAddEventWaitNode)(GPU(GraphNode_t) *node,
                                  GPU(Graph_t) graph, Dependencies after, size_t count, GPU(Event_t) handle) {
  return add(node, graph, after, count, [handle] {
    return Operation{GPU(GraphNodeTypeWaitEvent), handle,
                     [event = eventOfNode(handle)](Stream &stream) { stream.enqueue({}, {event->marker}); }};
  });
}
}

} // namespace hipshift::emulator
