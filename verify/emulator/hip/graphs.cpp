#include "verify/emulator/hip/graph_handles.h"

#include <algorithm>

namespace hipshift::emu {
namespace {

/// With no array the count is set; with one, the count says how many fit and then how many were written.
void giveNodes(const std::vector<const Node *> &nodes, hipGraphNode_t *out, size_t *count) {
  require(count != nullptr);
  for (std::size_t index = 0; out != nullptr && index < *count; ++index)
    out[index] = index < nodes.size() ? handleOf(nodes[index]) : nullptr;
  *count = out != nullptr ? std::min(*count, nodes.size()) : nodes.size();
}

std::vector<const Node *> nodesWhere(hipGraph_t graph, bool (*test)(const Node &)) {
  std::vector<const Node *> nodes;
  for (const Node &node : Graphs::get(graph)->nodes)
    if (test(node))
      nodes.push_back(&node);
  return nodes;
}

hipError_t changeEdges(hipGraph_t handle, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count,
                       bool adds) {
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

hipGraphExecUpdateResult compareShapes(const Graph &before, const Graph &after) {
  const auto sameEdges = [](const Node &left, const Node &right) {
    return left.dependencies.size() == right.dependencies.size();
  };
  const auto sameType = [](const Node &left, const Node &right) {
    return left.operation.type == right.operation.type;
  };
  if (!std::ranges::equal(before.nodes, after.nodes, sameEdges))
    return hipGraphExecUpdateErrorTopologyChanged;
  return std::ranges::equal(before.nodes, after.nodes, sameType) ? hipGraphExecUpdateSuccess
                                                                 : hipGraphExecUpdateErrorNodeTypeChanged;
}

} // namespace

extern "C" {

hipError_t hipGraphCreate(hipGraph_t *graph, unsigned flags) {
  return api([&] {
    require(flags == 0);
    give(graph, Graphs::add(std::make_shared<Graph>()));
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return api([&] { Graphs::remove(graph); });
}
hipError_t hipGraphClone(hipGraph_t *clone, hipGraph_t graph) {
  return api([&] { give(clone, Graphs::add(std::make_shared<Graph>(*Graphs::get(graph)))); });
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t *found, hipGraphNode_t original, hipGraph_t clone) {
  return api([&] { give(found, handleOf(&counterpartIn(*Graphs::get(clone), original))); });
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                                   size_t count) {
  return changeEdges(graph, from, to, count, true);
}
hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                                      size_t count) {
  return changeEdges(graph, from, to, count, false);
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count) {
  return api([&] { giveNodes(nodesWhere(graph, [](const Node &) { return true; }), nodes, count); });
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count) {
  return api([&] {
    giveNodes(nodesWhere(graph, [](const Node &node) { return node.dependencies.empty(); }), nodes, count);
  });
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to, size_t *count) {
  return api([&] {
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

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count) {
  return api(
      [&] { giveNodes({nodeOf(node).dependencies.begin(), nodeOf(node).dependencies.end()}, nodes, count); });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType *type) {
  return api([&] { give(type, nodeOf(node).operation.type); });
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph, unsigned long long) {
  return api([&] {
    require(Graphs::get(graph)->order().has_value());
    give(executable, ExecutableGraphs::add(std::make_shared<Graph>(*Graphs::get(graph))));
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *, char *,
                               size_t) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return api([&] { ExecutableGraphs::remove(executable); });
}
hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t) {
  return api([&] { ExecutableGraphs::get(executable); });
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return api([&] { ExecutableGraphs::get(executable)->launch(uncapturedStream(stream)); });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t handle, hipGraph_t graph, hipGraphNode_t *culprit,
                              hipGraphExecUpdateResult *result) {
  return api([&] {
    const std::shared_ptr<Graph> executable = ExecutableGraphs::get(handle);
    give(culprit, nullptr);
    give(result, compareShapes(*executable, *Graphs::get(graph)));
    require(*result == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure);
    auto node = executable->nodes.begin();
    for (const Node &updated : Graphs::get(graph)->nodes)
      (node++)->operation = updated.operation;
  });
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned enabled) {
  return api([&] { counterpartIn(*ExecutableGraphs::get(executable), node).enabled = enabled != 0; });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned *enabled) {
  return api([&] { give(enabled, counterpartIn(*ExecutableGraphs::get(executable), node).enabled); });
}
}

} // namespace hipshift::emu
