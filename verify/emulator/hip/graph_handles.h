#pragma once

#include "verify/emulator/hip/api.h"

namespace hipshift::emu {

using ExecutableGraphs = Handles<hipGraphExec_t, Graph, hipErrorInvalidValue>;

inline hipGraphNode_t handleOf(const Node *node) {
  return reinterpret_cast<hipGraphNode_t>(const_cast<Node *>(node));
}

inline Node &nodeOf(hipGraphNode_t handle) {
  require(handle != nullptr);
  return *reinterpret_cast<Node *>(handle);
}

/// The nodes behind some handles, each of which must be the graph's.
inline std::vector<Node *> nodesOf(const Graph &graph, const hipGraphNode_t *handles, std::size_t count) {
  require(handles != nullptr || count == 0);
  std::vector<Node *> nodes(count);
  for (std::size_t index = 0; index < count; ++index)
    require(graph.contains(nodes[index] = &nodeOf(handles[index])));
  return nodes;
}

inline Node &counterpartIn(Graph &graph, hipGraphNode_t original) {
  Node *node = graph.counterpart(nodeOf(original));
  require(node != nullptr);
  return *node;
}

} // namespace hipshift::emu
