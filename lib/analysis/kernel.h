#pragma once

#include "lib/analysis/code.h"

#include <unordered_map>

namespace hipshift::analysis {

/// What an address may lead to.
struct Target {
  /// Local variables, and fields of local objects. All objects of a class share their fields' cells.
  std::set<Key> cells;
  /// The arguments and global variables that it comes from.
  std::set<Key> roots;
  std::set<Key> fields;

  /// Whether that added anything.
  bool add(const Target &other);
  [[nodiscard]] bool overlaps(const Target &other) const;
};

/// A condition that holds, or fails, wherever some code runs.
struct Guard {
  const Node *condition = nullptr;
  bool holds = true;
};

using Nodes = std::vector<const Node *>;

/// One kernel with the bodies of the functions that it calls, in whichever unit, and where its values come
/// from.
class Kernel {
public:
  /// `entry` may also be a device function that no kernel is known to call.
  Kernel(const Code &code, Key entry);
  // Nodes point to their parents.
  Kernel(const Kernel &) = delete;
  Kernel &operator=(const Kernel &) = delete;

  const Code &code;
  const Key entry;
  [[nodiscard]] const Node &root() const { return root_; }
  /// False if it was too large for all calls to be followed.
  [[nodiscard]] bool isWhole() const;

  [[nodiscard]] Target targetOf(const Node &address) const;
  /// The cells that a Load reads or a Store writes; none if it is about memory, or is another node.
  [[nodiscard]] const std::set<Key> &cellsOf(const Node &access) const;
  /// The stores that may give a Load of local variables its value.
  [[nodiscard]] Nodes storesBehind(const Node &load) const;
  /// The node that computes a value, behind variables that are set once, results of calls and sequences.
  [[nodiscard]] const Node &definitionOf(const Node &value) const;
  const Node &definitionOf(Node &&) const = delete;

  struct Reach {
    /// Only stores in here are followed.
    const Node *within = nullptr;
    /// Also the conditions under which they happen.
    bool conditions = false;
    /// Also what atomic operations are given besides their address.
    bool atomicOperands = false;
  };
  /// The nodes that the values depend on, with themselves.
  [[nodiscard]] std::set<const Node *> sliceOf(Nodes values, const Reach &reach) const;

private:
  Key declare(Key variable);
  Node expand(const Node &node);
  Node inlined(Key function, std::vector<Node> arguments);
  void number(Node &node, const Node *parent);
  void followPointers();

  std::size_t size_ = 0;
  std::unordered_map<Key, Key> cellOfVariable_;
  /// The outer call's variables, saved while an inner call of the same function template uses their keys.
  std::vector<std::pair<Key, Key>> hidden_;
  Key cellCount_ = 0;
  /// The functions that are being expanded, each with the cell of its result.
  std::vector<std::pair<Key, Key>> calls_;
  Node root_;
  std::unordered_map<Key, Target> held_;
  std::unordered_map<Key, Nodes> stores_;
  std::unordered_map<const Node *, std::set<Key>> cells_;
};

/// Whether control never comes out at the statement's end.
bool alwaysJumps(const Node &statement);
/// The Loop, Switch or Inlined that a Break, Continue or Return leaves; null for a Goto.
const Node *targetOfJump(const Node &jump);
/// The conditions of the branches around a node, and of the early exits before it, below `within`.
std::vector<Guard> guardsOf(const Node &node, const Node *within = nullptr);
/// The child of `ancestor` that holds the node.
const Node &childHolding(const Node &ancestor, const Node &node);
const Node &commonAncestor(const Node &first, const Node &second);

} // namespace hipshift::analysis
