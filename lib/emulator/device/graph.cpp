#include "lib/emulator/device/graph.h"

#include <algorithm>
#include <atomic>
#include <map>

namespace hipshift::emulator {

Operation Operation::running(int type, std::function<void()> work, std::any parameters) {
  return {type, std::move(parameters), [work = std::move(work)](Stream &stream) { stream.enqueue(work); }};
}

Graph::Graph(const Graph &other) {
  std::map<const Node *, Node *> copies;
  for (const Node &node : other.nodes)
    copies[&node] = &nodes.emplace_back(node);
  for (Node &node : nodes)
    for (Node *&dependency : node.dependencies)
      dependency = copies.at(dependency);
}

Node *Graph::add(Operation operation, std::vector<Node *> dependencies) {
  static std::atomic<std::uint64_t> identities = 0;
  return &nodes.emplace_back(++identities, std::move(operation), std::move(dependencies));
}

bool Graph::contains(const Node *node) const {
  // Programs mostly name the nodes that they have just added.
  return std::any_of(nodes.rbegin(), nodes.rend(),
                     [node](const Node &candidate) { return &candidate == node; });
}

Node *Graph::counterpart(const Node &original) {
  const auto found = std::ranges::find(nodes, original.identity, &Node::identity);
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
