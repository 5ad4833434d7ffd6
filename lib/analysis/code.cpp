#include "lib/analysis/code.h"

#include <cstring>
#include <ranges>

namespace hipshift::analysis {
namespace {

struct StoredNode {
  std::int64_t value;
  Span span;
  Span place;
  std::uint32_t op;
  std::uint32_t partCount;
};

Node readNode(const std::vector<std::uint8_t> &bytes, std::size_t &at) {
  StoredNode stored{};
  std::memcpy(&stored, &bytes.at(at), sizeof stored);
  at += sizeof stored;
  Node node{
      .op = static_cast<Op>(stored.op), .value = stored.value, .span = stored.span, .place = stored.place};
  node.parts.reserve(stored.partCount);
  while (node.parts.size() < stored.partCount)
    node.parts.push_back(readNode(bytes, at));
  return node;
}

} // namespace

std::vector<const Node *> Node::find(const std::function<bool(const Node &)> &test) const {
  std::vector<const Node *> found;
  for (std::vector<const Node *> pending{this}; !pending.empty();) {
    const Node &node = *pending.back();
    pending.pop_back();
    if (test(node))
      found.push_back(&node);
    for (const Node &part : node.parts | std::views::reverse)
      pending.push_back(&part);
  }
  return found;
}

std::vector<const Node *> Node::find(Op wanted) const {
  return find([wanted](const Node &node) { return node.op == wanted; });
}

void Code::merge(Code &&other) {
  for (auto &[key, function] : std::move(other.functions)) {
    const bool isIndirect = function.isIndirect || (functions.contains(key) && functions[key].isIndirect);
    // A unit that only takes a function's address knows nothing else of it.
    if (Function &known = functions[key];
        known.name.empty() || (function.isDeviceCode && !known.isDeviceCode))
      known = std::move(function);
    functions[key].isIndirect = isIndirect;
  }
  launches.merge(other.launches);
  callbacks.merge(other.callbacks);
}

std::set<Key> Code::reachableFrom(Key start) const {
  std::set<Key> reached;
  for (std::vector<Key> pending{start}; !pending.empty();) {
    const auto function = functions.find(pending.back());
    pending.pop_back();
    if (function != functions.end() && reached.insert(function->first).second)
      pending.insert(pending.end(), function->second.callees.begin(), function->second.callees.end());
  }
  return reached;
}

std::vector<std::uint8_t> toBytes(const Node &tree) {
  std::vector<std::uint8_t> bytes;
  for (const Node *node : tree.find([](const Node &) { return true; })) {
    const StoredNode stored{node->value, node->span, node->place, static_cast<std::uint32_t>(node->op),
                            static_cast<std::uint32_t>(node->parts.size())};
    bytes.resize(bytes.size() + sizeof stored);
    std::memcpy(&bytes[bytes.size() - sizeof stored], &stored, sizeof stored);
  }
  return bytes;
}

Node treeFromBytes(const std::vector<std::uint8_t> &bytes) {
  std::size_t at = 0;
  return readNode(bytes, at);
}

} // namespace hipshift::analysis
