#include "lib/analysis/kernel.h"

#include <ranges>
#include <span>
#include <utility>

namespace hipshift::analysis {
namespace {

constexpr std::size_t mostNodes = 400'000;

bool intersect(const std::set<Key> &first, const std::set<Key> &second) {
  return std::ranges::any_of(first, [&](Key key) { return second.contains(key); });
}

Node storeTo(Key cell, Node value) {
  Node store{Op::Store, 0, {Node{Op::Local, cell}}};
  store.parts.push_back(std::move(value));
  return store;
}

/// The parts from which a node's value is made.
std::span<const Node> operandsOf(const Node &node) {
  const bool isItsLastPart =
      node.op == Op::Block || node.op == Op::Sequence || node.op == Op::Inlined || node.op == Op::Store;
  return std::span(node.parts).last(isItsLastPart && !node.parts.empty() ? 1 : node.parts.size());
}

} // namespace

bool Target::add(const Target &other) {
  const std::size_t before = cells.size() + roots.size() + fields.size();
  cells.insert(other.cells.begin(), other.cells.end());
  roots.insert(other.roots.begin(), other.roots.end());
  fields.insert(other.fields.begin(), other.fields.end());
  return cells.size() + roots.size() + fields.size() > before;
}

bool Target::overlaps(const Target &other) const {
  if (!fields.empty() && !other.fields.empty())
    return intersect(fields, other.fields);
  // An address of unknown origin may equal any other.
  return roots.empty() || other.roots.empty() || intersect(roots, other.roots);
}

Kernel::Kernel(const Code &code, Key entry) : code(code), entry(entry) {
  std::vector<Node> arguments(code.functions.at(entry).parameters.size());
  for (std::int64_t index = 0; Node &argument : arguments)
    argument = {Op::Argument, index++};
  root_ = inlined(entry, std::move(arguments));
  const std::size_t expanded = std::exchange(size_, 0);
  number(root_, nullptr);
  size_ = expanded;
  followPointers();
}

bool Kernel::isWhole() const { return size_ < mostNodes; }

Key Kernel::declare(Key variable) {
  if (const auto earlier = cellOfVariable_.find(variable); earlier != cellOfVariable_.end())
    hidden_.emplace_back(*earlier);
  return cellOfVariable_[variable] = ++cellCount_;
}

Node Kernel::inlined(Key function, std::vector<Node> arguments) {
  const Function &callee = code.functions.at(function);
  Node call{Op::Inlined, function, {Node()}};
  const std::size_t hiddenBefore = hidden_.size();
  for (std::size_t index = 0; index < std::min(arguments.size(), callee.parameters.size()); ++index)
    call.parts[0].parts.push_back(storeTo(declare(callee.parameters[index]), std::move(arguments[index])));
  const Key result = calls_.emplace_back(function, ++cellCount_).second;
  call.parts.push_back(expand(callee.body));
  calls_.pop_back();
  for (; hidden_.size() > hiddenBefore; hidden_.pop_back())
    cellOfVariable_[hidden_.back().first] = hidden_.back().second;
  call.parts.push_back({Op::Load, 0, {Node{Op::Local, result}}});
  return call;
}

Node Kernel::expand(const Node &node) {
  ++size_;
  Node copy{.op = node.op, .value = node.value};
  for (const Node &part : node.parts)
    copy.parts.push_back(expand(part));
  // Each inlined call gets fresh local variables. A lambda's captures refer to the latest ones.
  if (node.op == Op::Declare)
    copy.value = declare(node.value);
  else if (node.op == Op::Local && cellOfVariable_.contains(node.value))
    copy.value = cellOfVariable_[node.value];
  else if (node.op == Op::Return && !copy.parts.empty())
    copy.parts[0] = storeTo(calls_.back().second, std::move(copy.parts[0]));
  else if (const auto callee = node.op == Op::Call ? code.functions.find(node.value) : code.functions.end();
           callee != code.functions.end() && callee->second.isDeviceCode && isWhole() &&
           std::ranges::count(calls_ | std::views::keys, node.value) == 0)
    copy = inlined(node.value, std::move(copy.parts));
  copy.span = node.span;
  copy.place = node.place;
  return copy;
}

void Kernel::number(Node &node, const Node *parent) {
  node.parent = parent;
  node.order = ++size_;
  for (Node &part : node.parts)
    number(part, &node);
  node.last = size_;
}

void Kernel::followPointers() {
  const Nodes stores = root_.find(Op::Store);
  for (bool changed = true; std::exchange(changed, false);)
    for (const Node *store : stores)
      for (const Key cell : targetOf((*store)[0]).cells) {
        const Target stored = targetOf((*store)[1]);
        changed = held_[cell].add(stored) || changed;
      }
  for (const Node *access : root_.find([](const Node &node) {
         return node.op == Op::Load || node.op == Op::Store || node.op == Op::Poll;
       }))
    for (const Key cell : targetOf((*access)[0]).cells) {
      cells_[access].insert(cell);
      if (access->op == Op::Store)
        stores_[cell].push_back(access);
      // A field may also have been set with its whole object.
      else if ((*access)[0].op == Op::Field)
        cells_[access].merge(targetOf((*access)[0][0]).cells);
    }
}

Target Kernel::targetOf(const Node &address) const {
  Target target;
  switch (address.op) {
  case Op::Local:
    return {{address.value}, {}, {}};
  case Op::Global:
  case Op::Argument:
    return {{}, {address.value}, {}};
  case Op::Field:
    target = targetOf(address[0]);
    (target.cells.empty() ? target.fields : target.cells) = {address.value};
    return target;
  case Op::Element:
    return targetOf(address[0]);
  case Op::Load:
  case Op::Poll: {
    const Target from = targetOf(address[0]);
    // A pointer that is loaded from memory is identified by the field or variable that it was loaded from.
    target.roots = from.fields.empty() ? from.roots : from.fields;
    for (const Key cell : from.cells) {
      if (const auto held = held_.find(cell); held != held_.end())
        target.add(held->second);
      if (cell < 0 || cell > cellCount_)
        target.roots.insert(cell);
    }
    return target;
  }
  case Op::If:
    target = targetOf(address[1]);
    target.add(targetOf(address[2]));
    return target;
  case Op::Binary:
  case Op::Computed:
  case Op::Call:
    // A number that is computed from a local variable's address does not point to that variable. A pointer
    // that is cast to an integer and back still points into the same argument or global.
    for (const Node &operand : address.parts)
      target.roots.merge(targetOf(operand).roots);
    return target;
  default:
    return operandsOf(address).size() == 1 ? targetOf(operandsOf(address).front()) : target;
  }
}

const std::set<Key> &Kernel::cellsOf(const Node &access) const {
  static const std::set<Key> none;
  const auto found = cells_.find(&access);
  return found != cells_.end() ? found->second : none;
}

Nodes Kernel::storesBehind(const Node &load) const {
  // A store after the load can reach it only if one loop contains both.
  const Node *outermostLoop = &load;
  for (const Node *around = load.parent; around != nullptr; around = around->parent)
    if (around->op == Op::Loop)
      outermostLoop = around;
  Nodes found;
  for (const Key cell : cellsOf(load))
    if (const auto stores = stores_.find(cell); stores != stores_.end())
      for (const Node *store : stores->second)
        if (store->last < load.order || outermostLoop->holds(*store))
          found.push_back(store);
  return found;
}

const Node &Kernel::definitionOf(const Node &value) const {
  if (value.op == Op::Load) {
    const Nodes stores = storesBehind(value);
    const bool isWholeVariable = stores.size() == 1 && value[0].op != Op::Element &&
                                 (*stores[0])[0].op != Op::Element &&
                                 (value[0].op == Op::Field) == ((*stores[0])[0].op == Op::Field);
    return isWholeVariable && stores[0]->last < value.order ? definitionOf((*stores[0])[1]) : value;
  }
  const bool isLastPart =
      value.op == Op::Sequence || value.op == Op::Block || value.op == Op::Inlined || value.op == Op::Store;
  return isLastPart && !value.parts.empty() ? definitionOf(value.parts.back()) : value;
}

std::set<const Node *> Kernel::sliceOf(Nodes values, const Reach &reach) const {
  std::set<const Node *> slice;
  while (!values.empty()) {
    const Node &node = *values.back();
    values.pop_back();
    if (!slice.insert(&node).second)
      continue;
    for (const Node &operand : operandsOf(node))
      if (node.op != Op::Atomic || reach.atomicOperands || &operand == node.parts.data())
        values.push_back(&operand);
    for (const Node *store : node.op == Op::Store ? Nodes() : storesBehind(node))
      if (reach.within == nullptr || reach.within->holds(*store))
        values.push_back(store);
    if (node.op == Op::Store && reach.conditions)
      for (const Guard &guard : guardsOf(node, reach.within))
        values.push_back(guard.condition);
  }
  return slice;
}

bool alwaysJumps(const Node &statement) {
  if (statement.op == Op::If)
    return alwaysJumps(statement[1]) && alwaysJumps(statement[2]);
  if (statement.op == Op::Block || statement.op == Op::Sequence)
    return std::ranges::any_of(statement.parts, alwaysJumps);
  return statement.op == Op::Break || statement.op == Op::Continue || statement.op == Op::Return;
}

const Node *targetOfJump(const Node &jump) {
  for (const Node *around = jump.parent; around != nullptr && jump.op != Op::Goto; around = around->parent)
    if (around->op == Op::Inlined || (around->op == Op::Loop && jump.op != Op::Return) ||
        (around->op == Op::Switch && jump.op == Op::Break))
      return around;
  return nullptr;
}

std::vector<Guard> guardsOf(const Node &node, const Node *within) {
  std::vector<Guard> guards;
  for (const Node *inner = &node; inner != within && inner->parent != nullptr; inner = inner->parent) {
    const Node &around = *inner->parent;
    if (around.op == Op::If && inner != around.parts.data())
      guards.push_back({around.parts.data(), inner == &around[1]});
    if (around.op != Op::Block)
      continue;
    for (const Node &earlier : std::span(around.parts.data(), inner) | std::views::reverse) {
      if (earlier.op == Op::Label)
        break;
      if (earlier.op == Op::If && alwaysJumps(earlier[1]) != alwaysJumps(earlier[2]))
        guards.push_back({earlier.parts.data(), alwaysJumps(earlier[2])});
    }
  }
  return guards;
}

const Node &childHolding(const Node &ancestor, const Node &node) {
  return *std::ranges::find_if(ancestor.parts, [&](const Node &part) { return part.holds(node); });
}

const Node &commonAncestor(const Node &first, const Node &second) {
  const Node *around = &first;
  while (!around->holds(second))
    around = around->parent;
  return *around;
}

} // namespace hipshift::analysis
