#pragma once

#include "lib/emulator/device/stream.h"

#include <any>
#include <list>
#include <optional>

namespace hipshift::emulator {

/// Something that a stream can do, now or as a node of a graph.
struct Operation {
  /// The API's node type, and its own description of the node.
  int type = 0;
  std::any parameters;
  std::function<void(Stream &)> issue;

  /// An operation that runs `work` in the stream's order.
  static Operation running(int type, std::function<void()> work, std::any parameters = {});
};

struct Node {
  /// Shared by the node's copies in clones and executable graphs.
  std::uint64_t identity = 0;
  Operation operation;
  std::vector<Node *> dependencies;
  bool enabled = true;
};

class Graph {
public:
  Graph() = default;
  Graph(const Graph &other);
  Graph &operator=(const Graph &) = delete;

  Node *add(Operation operation, std::vector<Node *> dependencies);
  [[nodiscard]] bool contains(const Node *node) const;
  /// This graph's copy of a node, or null.
  Node *counterpart(const Node &original);
  /// Each node after its dependencies; nothing if they form a cycle.
  [[nodiscard]] std::optional<std::vector<const Node *>> order() const;
  /// Issues the nodes one after another.
  void launch(Stream &stream) const;

  /// In the order in which they were added.
  std::list<Node> nodes;
};

struct Capture {
  std::uint64_t id = 0;
  std::shared_ptr<Graph> graph;
  /// The first is the one on which it began.
  std::vector<std::shared_ptr<Stream>> streams;
  bool invalidated = false;
};

/// Issues the operation, or adds it to the graph that the stream is captured into.
void submit(Stream &stream, Operation operation);

} // namespace hipshift::emulator
