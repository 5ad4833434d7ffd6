#include "lib/emulator/api/common/graph_handles.h"

#include <algorithm>

namespace hipshift::emulator {
namespace {

/// With no array the count is set; with one, the count says how many fit and then how many were written.
void giveNodes(const std::vector<const Node *> &nodes, GPU(GraphNode_t) *out, size_t *count) {
  require(count != nullptr);
  for (std::size_t index = 0; out != nullptr && index < *count; ++index)
    out[index] = index < nodes.size() ? handleOf(nodes[index]) : nullptr;
  *count = out != nullptr ? std::min(*count, nodes.size()) : nodes.size();
}

std::vector<const Node *> nodesWhere(GPU(Graph_t) graph, bool (*test)(const Node &)) {
  std::vector<const Node *> nodes;
  for (const Node &node : Graphs::get(graph)->nodes)
    if (test(node))
      nodes.push_back(&node);
  return nodes;
}

Node &switchableNode(GPU(GraphExec_t) executable, GPU(GraphNode_t) handle) {
  Node &node = counterpartIn(*ExecutableGraphs::get(executable), handle);
  const int type = node.operation.type;
  requireOnRocm(type == GPU(GraphNodeTypeKernel) || type == GPU(GraphNodeTypeMemcpy) || type == GPU(GraphNodeTypeMemset));
  return node;
}

/// ROCm compares node by node, names the first that differs, and lets no copy change its direction.
GPU(GraphExecUpdateResult) compareNodes(const Graph &before, const Graph &after, GPU(GraphNode_t) &culprit) {
  if (before.nodes.size() != after.nodes.size())
    return GPU(GraphExecUpdateErrorTopologyChanged);
  auto old = before.nodes.begin();
  for (const Node &node : after.nodes) {
    culprit = handleOf(&node);
    if (node.operation.type != old->operation.type)
      return GPU(GraphExecUpdateErrorNodeTypeChanged);
    if (before.device != after.device && node.operation.type != GPU(GraphNodeTypeHost) &&
        node.operation.type != GPU(GraphNodeTypeEmpty))
      return GPU(GraphExecUpdateErrorUnsupportedFunctionChange);
    if (changesDirection(old->operation, node.operation))
      return GPU(GraphExecUpdateErrorParametersChanged);
    if (node.dependencies.size() != old->dependencies.size())
      return GPU(GraphExecUpdateErrorTopologyChanged);
    ++old;
  }
  culprit = nullptr;
  return GPU(GraphExecUpdateSuccess);
}

GPU(GraphExecUpdateResult) compareShapes(const Graph &before, const Graph &after) {
  const auto sameEdges = [](const Node &left, const Node &right) {
    return left.dependencies.size() == right.dependencies.size();
  };
  const auto sameType = [](const Node &left, const Node &right) {
    return left.operation.type == right.operation.type;
  };
  if (!std::ranges::equal(before.nodes, after.nodes, sameEdges))
    return GPU(GraphExecUpdateErrorTopologyChanged);
  return std::ranges::equal(before.nodes, after.nodes, sameType) ? GPU(GraphExecUpdateSuccess)
                                                                 : GPU(GraphExecUpdateErrorNodeTypeChanged);
}

} // namespace

Result changeEdges(
    GPU(Graph_t) handle, const GPU(GraphNode_t) *from, const GPU(GraphNode_t) *to, size_t count, bool adds) {
  return api([&] {
    const std::vector<Node *> sources = nodesOf(*Graphs::get(handle), from, count);
    const std::vector<Node *> targets = nodesOf(*Graphs::get(handle), to, count);
    for (std::size_t edge = 0; edge < count; ++edge) {
      std::vector<Node *> &dependencies = targets[edge]->dependencies;
      require((std::ranges::count(dependencies, sources[edge]) == 0) == adds &&
              sources[edge] != targets[edge]);
      if (adds)
        dependencies.push_back(sources[edge]);
      else
        std::erase(dependencies, sources[edge]);
    }
  });
}

Result giveEdges(GPU(Graph_t) graph, GPU(GraphNode_t) *from, GPU(GraphNode_t) *to, size_t *count) {
  return api([&] {
    requireOnRocm((from == nullptr) == (to == nullptr));
    std::vector<const Node *> sources;
    std::vector<const Node *> targets;
    for (const Node &node : Graphs::get(graph)->nodes) {
      sources.insert(sources.end(), node.dependencies.begin(), node.dependencies.end());
      targets.resize(sources.size(), &node);
    }
    giveNodes(sources, from, count);
    giveNodes(targets, to, count);
  });
}

Result giveDependencies(GPU(GraphNode_t) node, GPU(GraphNode_t) *nodes, size_t *count) {
  return api(
      [&] { giveNodes({nodeOf(node).dependencies.begin(), nodeOf(node).dependencies.end()}, nodes, count); });
}

Result updateExecutable(GPU(GraphExec_t) handle, GPU(Graph_t) graph, GPU(GraphNode_t) *culprit,
                        GPU(GraphExecUpdateResult) *result) {
  return api([&] {
    const std::shared_ptr<Graph> executable = ExecutableGraphs::get(handle);
    give(culprit, nullptr);
    give(result, vendor::isRocm ? compareNodes(*executable, *Graphs::get(graph), *culprit)
                                : compareShapes(*executable, *Graphs::get(graph)));
    require(*result == GPU(GraphExecUpdateSuccess), GPU(ErrorGraphExecUpdateFailure));
    auto node = executable->nodes.begin();
    for (const Node &updated : Graphs::get(graph)->nodes)
      (node++)->operation = updated.operation;
  });
}

extern "C" {

Result GPU(GraphCreate)(GPU(Graph_t) *graph, unsigned flags) {
  return api([&] {
    require(flags == 0);
    give(graph, Graphs::add(std::make_shared<Graph>(currentDevice())));
  });
}

Result GPU(GraphDestroy)(GPU(Graph_t) graph) {
  return api([&] {
    if (vendor::isRocm && graph != nullptr)
      Graphs::get(graph, GPU(ErrorIllegalState));
    Graphs::remove(graph);
  });
}
Result GPU(GraphClone)(GPU(Graph_t) *clone, GPU(Graph_t) graph) {
  return api([&] { give(clone, Graphs::add(std::make_shared<Graph>(*Graphs::get(graph)))); });
}

Result GPU(GraphNodeFindInClone)(GPU(GraphNode_t) *found, GPU(GraphNode_t) original, GPU(Graph_t) clone) {
  return api([&] { give(found, handleOf(&counterpartIn(*Graphs::get(clone), original))); });
}

Result GPU(GraphGetNodes)(GPU(Graph_t) graph, GPU(GraphNode_t) *nodes, size_t *count) {
  return api([&] { giveNodes(nodesWhere(graph, [](const Node &) { return true; }), nodes, count); });
}

Result GPU(GraphGetRootNodes)(GPU(Graph_t) graph, GPU(GraphNode_t) *nodes, size_t *count) {
  return api([&] {
    giveNodes(nodesWhere(graph, [](const Node &node) { return node.dependencies.empty(); }), nodes, count);
  });
}

Result GPU(GraphNodeGetType)(GPU(GraphNode_t) node, GPU(GraphNodeType) *type) {
  return api([&] { give(type, nodeOf(node).operation.type); });
}

Result GPU(GraphInstantiateWithFlags)(GPU(GraphExec_t) *executable,
                                      GPU(Graph_t) graph, unsigned long long flags) {
  return api([&] {
    requireOnRocm(flags == 0 || flags == GPU(GraphInstantiateFlagAutoFreeOnLaunch) ||
                  flags == GPU(GraphInstantiateFlagUseNodePriority));
    require(Graphs::get(graph)->order().has_value());
    give(executable, ExecutableGraphs::add(std::make_shared<Graph>(*Graphs::get(graph))));
  });
}

Result GPU(GraphExecDestroy)(GPU(GraphExec_t) executable) {
  return api([&] { ExecutableGraphs::remove(executable); });
}
Result GPU(GraphUpload)(GPU(GraphExec_t) executable, GPU(Stream_t)) {
  return api([&] { ExecutableGraphs::get(executable); });
}

Result GPU(GraphLaunch)(GPU(GraphExec_t) executable, GPU(Stream_t) stream) {
  return api([&] { ExecutableGraphs::get(executable)->launch(uncapturedStream(stream)); });
}

Result GPU(GraphNodeSetEnabled)(GPU(GraphExec_t) executable, GPU(GraphNode_t) node, unsigned enabled) {
  return api([&] { switchableNode(executable, node).enabled = enabled != 0; });
}

Result GPU(GraphNodeGetEnabled)(GPU(GraphExec_t) executable, GPU(GraphNode_t) node, unsigned *enabled) {
  return api([&] { give(enabled, switchableNode(executable, node).enabled); });
}
}

} // namespace hipshift::emulator
