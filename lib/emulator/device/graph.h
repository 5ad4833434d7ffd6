#pragma once

#include "lib/emulator/device/stream.h"

#include <any>
#include <atomic>
#include <list>
#include <optional>
#include <thread>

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
  /// The node that this is a direct copy of, which may be gone.
  const Node *original = nullptr;
};

class Graph {
public:
  explicit Graph(int device) : device(device) {}
  Graph(const Graph &other);
  Graph &operator=(const Graph &) = delete;
  ~Graph();

  /// Null if the node is gone.
  static Graph *holding(const Node *node);

  Node *add(Operation operation, std::vector<Node *> dependencies);
  /// With its edges.
  void remove(Node *node);
  [[nodiscard]] bool contains(const Node *node) const { return holding(node) == this; }
  /// This graph's copy of a node, or null.
  Node *counterpart(const Node &node);
  /// Each node after its dependencies; nothing if they form a cycle.
  [[nodiscard]] std::optional<std::vector<const Node *>> order() const;
  /// Issues the nodes one after another.
  void launch(Stream &stream) const;

  /// In the order in which they were added.
  std::list<Node> nodes;
  /// The one that was current when the graph was made.
  int device = 0;
};

struct Capture {
  std::uint64_t id = 0;
  std::shared_ptr<Graph> graph;
  /// The first is the one on which it began.
  std::vector<std::shared_ptr<Stream>> streams;
  /// The API's mode, and the thread that began it.
  int mode = 0;
  std::thread::id thread;
  /// Whether it began on a stream that the null stream waits for.
  bool isBlocking = false;
  /// Nodes that the program has taken out of a stream's dependencies.
  std::vector<Node *> released{};
  std::atomic<bool> invalidated = false;
};

/// Issues the operation, or adds it to the graph that the stream is captured into.
void submit(Stream &stream, Operation operation);

} // namespace hipshift::emulator
