#pragma once

#include "lib/emulator/api/common/api.h"

namespace hipshift::emulator {

using ExecutableGraphs = Handles<GPU(GraphExec_t), Graph, GPU(ErrorInvalidValue)>;

inline GPU(GraphNode_t) handleOf(const Node *node) {
  return reinterpret_cast<GPU(GraphNode_t)>(const_cast<Node *>(node));
}

inline Node &nodeOf(GPU(GraphNode_t) handle) {
  require(handle != nullptr);
  requireOnRocm(Graph::holding(reinterpret_cast<Node *>(handle)) != nullptr);
  return *reinterpret_cast<Node *>(handle);
}

/// The nodes behind some handles, each of which must be the graph's.
inline std::vector<Node *> nodesOf(const Graph &graph, const GPU(GraphNode_t) *handles, std::size_t count) {
  require(handles != nullptr || count == 0);
  std::vector<Node *> nodes(count);
  for (std::size_t index = 0; index < count; ++index)
    require(graph.contains(nodes[index] = &nodeOf(handles[index])));
  return nodes;
}

inline Node &counterpartIn(Graph &graph, GPU(GraphNode_t) original) {
  Node *node = graph.counterpart(nodeOf(original));
  require(node != nullptr);
  requireOnRocm(node->original == &nodeOf(original));
  return *node;
}

/// Whether both are copies, and name different directions.
inline bool changesDirection(const Operation &before, const Operation &after) {
  const auto *old = std::any_cast<GPU(Memcpy3DParms)>(&before.parameters);
  const auto *updated = std::any_cast<GPU(Memcpy3DParms)>(&after.parameters);
  return old != nullptr && updated != nullptr && old->kind != updated->kind;
}

// The work of the functions whose parameters differ between the vendors.

Result changeEdges(
    GPU(Graph_t) handle, const GPU(GraphNode_t) *from, const GPU(GraphNode_t) *to, size_t count, bool adds);
Result giveEdges(GPU(Graph_t) graph, GPU(GraphNode_t) *from, GPU(GraphNode_t) *to, size_t *count);
Result giveDependencies(GPU(GraphNode_t) node, GPU(GraphNode_t) *nodes, size_t *count);
Result updateExecutable(GPU(GraphExec_t) handle, GPU(Graph_t) graph, GPU(GraphNode_t) *culprit,
                        GPU(GraphExecUpdateResult) *result);
Result describeCapture(GPU(Stream_t) handle, GPU(StreamCaptureStatus) *status, unsigned long long *id,
                       GPU(Graph_t) *graph,
                       const GPU(GraphNode_t) **dependencies, size_t *count);
Result changeCaptureTail(GPU(Stream_t) handle, GPU(GraphNode_t) *dependencies, size_t count, unsigned flags);

} // namespace hipshift::emulator
