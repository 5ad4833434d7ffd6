#include "lib/emulator/device/graph.h"

#include "lib/emulator/settings.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <unordered_map>

namespace hipshift::emulator {
namespace {

struct NodeOwners {
  std::mutex mutex;
  std::unordered_map<const Node *, Graph *> graphs;
};

void setOwner(const Node *node, Graph *graph) {
  auto &owners = immortal<NodeOwners>();
  const std::scoped_lock lock(owners.mutex);
  if (graph != nullptr)
    owners.graphs[node] = graph;
  else
    owners.graphs.erase(node);
}

} // namespace

Operation Operation::running(int type, std::function<void()> work, std::any parameters) {
  return {type, std::move(parameters), [work = std::move(work)](Stream &stream) { stream.enqueue(work); }};
}

Graph::Graph(const Graph &other) : device(other.device) {
  std::map<const Node *, Node *> copies;
  for (const Node &node : other.nodes) {
    Node *copy = copies[&node] = &nodes.emplace_back(node);
    copy->original = &node;
    setOwner(copy, this);
  }
  for (Node &node : nodes)
    for (Node *&dependency : node.dependencies)
      dependency = copies.at(dependency);
}

Graph::~Graph() {
  for (const Node &node : nodes)
    setOwner(&node, nullptr);
}

Graph *Graph::holding(const Node *node) {
  auto &owners = immortal<NodeOwners>();
  const std::scoped_lock lock(owners.mutex);
  const auto found = owners.graphs.find(node);
  return found != owners.graphs.end() ? found->second : nullptr;
}

Node *Graph::add(Operation operation, std::vector<Node *> dependencies) {
  static std::atomic<std::uint64_t> identities = 0;
  Node *node = &nodes.emplace_back(++identities, std::move(operation), std::move(dependencies));
  setOwner(node, this);
  return node;
}

void Graph::remove(Node *node) {
  setOwner(node, nullptr);
  for (Node &other : nodes)
    std::erase(other.dependencies, node);
  nodes.remove_if([node](const Node &candidate) { return &candidate == node; });
}

Node *Graph::counterpart(const Node &node) {
  const auto found = std::ranges::find(nodes, node.identity, &Node::identity);
  return found != nodes.end() ? &*found : nullptr;
}

std::optional<std::vector<const Node *>> Graph::order() const {
  std::vector<const Node *> ordered;
  std::map<const Node *, std::size_t> unmet;
  std::multimap<const Node *, const Node *> dependents;
  for (const Node &node : nodes) {
    unmet[&node] = node.dependencies.size();
    for (const Node *dependency : node.dependencies)
      dependents.emplace(dependency, &node);
    if (node.dependencies.empty())
      ordered.push_back(&node);
  }
  for (std::size_t next = 0; next < ordered.size(); ++next)
    for (auto [edge, end] = dependents.equal_range(ordered[next]); edge != end; ++edge)
      if (--unmet[edge->second] == 0)
        ordered.push_back(edge->second);
  return ordered.size() == nodes.size() ? std::optional(std::move(ordered)) : std::nullopt;
}

void Graph::launch(Stream &stream) const {
  for (const Node *node : order().value_or(std::vector<const Node *>()))
    if (node->enabled && node->operation.issue)
      node->operation.issue(stream);
}

void submit(Stream &stream, Operation operation) {
  if (stream.capture)
    stream.captureTail = {stream.capture->graph->add(std::move(operation), stream.captureTail)};
  else
    operation.issue(stream);
}

} // namespace hipshift::emulator
