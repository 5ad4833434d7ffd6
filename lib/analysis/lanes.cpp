#include "lib/analysis/lanes.h"

#include <bit>
#include <numeric>

namespace hipshift::analysis {
namespace {

constexpr std::size_t largestBlock = 1024;

std::uint64_t mixed(std::uint64_t seed, std::uint64_t more) {
  const std::uint64_t product = (std::rotl(seed, 23) ^ more) * 0x9e3779b97f4a7c15U;
  return (product ^ (product >> 29U)) + 1;
}

LaneValue unknown(std::uint64_t seed, std::initializer_list<LaneValue> inputs = {}) {
  seed = mixed(seed, 1);
  for (const LaneValue &input : inputs)
    seed = mixed(mixed(seed, input.number), input.symbol);
  return {0, seed | 1U, 1};
}

LaneValue known(std::uint64_t number) { return {static_cast<std::int64_t>(number), 0, 0}; }

/// Thread indices are small, so a larger number is most likely one that would have wrapped around.
bool isSmall(std::int64_t number) {
  return number > -(std::int64_t{1} << 31) && number < (std::int64_t{1} << 31);
}

std::optional<LaneValue> ofNumbers(Operator operation, std::int64_t left, std::int64_t right) {
  // Types are not kept, and a negative number may be a large unsigned one.
  const bool arePositive = left >= 0 && right >= 0;
  switch (operation) {
  case And:
    return LaneValue{left & right};
  case Or:
    return LaneValue{left | right};
  case Xor:
    return LaneValue{left ^ right};
  case Equal:
    return known(static_cast<std::uint32_t>(left) == static_cast<std::uint32_t>(right) ? 1 : 0);
  case Less:
    return arePositive ? std::optional(known(left < right ? 1 : 0)) : std::nullopt;
  default:
    return std::nullopt;
  }
}

/// For a constant `right` that gives the same result whatever the unknown multiple in `left` is.
std::optional<LaneValue> withNumber(Operator operation, const LaneValue &left, std::int64_t right) {
  if (!isSmall(left.number) || !isSmall(left.step) || !isSmall(right))
    return std::nullopt;
  const auto scaled = [&](std::int64_t number, std::int64_t step) {
    return LaneValue{number, step == 0 ? 0 : unknown(operation, {{right, left.symbol}}).symbol,
                     std::abs(step)};
  };
  const bool divides = right > 0 && left.number >= 0 && left.step % right == 0;
  switch (operation) {
  case Multiply:
    return scaled(left.number * right, left.step * right);
  case Divide:
    return divides ? std::optional(scaled(left.number / right, left.step / right)) : std::nullopt;
  case Remainder:
    return divides ? std::optional(LaneValue{left.number % right}) : std::nullopt;
  case ShiftLeft:
  case ShiftRight:
    return right >= 0 && right < 31
               ? withNumber(operation == ShiftLeft ? Multiply : Divide, left, std::int64_t{1} << right)
               : std::nullopt;
  case And:
    return right >= 0 && left.step % std::bit_ceil(static_cast<std::uint64_t>(right) + 1) == 0
               ? std::optional(LaneValue{left.number & right})
               : std::nullopt;
  default:
    return std::nullopt;
  }
}

LaneValue combine(Operator operation, const LaneValue &left, const LaneValue &right) {
  if (operation == Add || operation == Subtract) {
    const std::uint64_t sign = operation == Add ? 1 : ~std::uint64_t{0};
    const std::uint64_t symbol = left.symbol + (sign * right.symbol);
    return {static_cast<std::int64_t>(left.number + (sign * right.number)), symbol,
            symbol == 0 ? 0 : std::gcd(left.step, right.step)};
  }
  std::optional<LaneValue> result;
  if (left.isKnown() && right.isKnown())
    result = ofNumbers(operation, left.number, right.number);
  if (!result && right.isKnown())
    result = withNumber(operation, left, right.number);
  if (!result && left.isKnown() && (operation == Multiply || operation == And))
    result = withNumber(operation, right, left.number);
  return result.value_or(unknown(operation, {left, right}));
}

} // namespace

bool Path::allows(const Path &other) const {
  for (const auto &[value, zero] : isZero)
    for (const auto &[otherValue, otherZero] : other.isZero)
      if (zero != otherZero ? value == otherValue : zero && value.surelyDiffers(otherValue))
        return false;
  return isPossible && other.isPossible;
}

Lanes::Lanes(const Kernel &kernel, Shape shape)
    : kernel_(kernel), shape_(shape),
      count_(std::min(std::size_t{shape[0]} * shape[1] * shape[2], largestBlock)) {}

Lanes::Values Lanes::each(const std::function<LaneValue(std::size_t)> &value) const {
  Values values(count_);
  for (std::size_t lane = 0; lane < count_; ++lane)
    values[lane] = value(lane);
  return values;
}

const std::vector<LaneValue> &Lanes::valuesOf(const Node &node) {
  const Node &definition = kernel_.definitionOf(node);
  if (const auto found = values_.find(&definition); found != values_.end())
    return found->second;
  Values values = evaluate(definition);
  return values_[&definition] = std::move(values);
}

Lanes::Values Lanes::dependingOn(const Node &node, const Nodes &inputs) {
  Values values(count_, unknown(node.order));
  for (const Node *input : inputs) {
    const Values &more = valuesOf(*input);
    for (std::size_t lane = 0; lane < count_; ++lane)
      values[lane] = unknown(0, {values[lane], more[lane]});
  }
  return values;
}

Lanes::Values Lanes::ofSource(const Node &node) {
  const std::size_t dimension = node.value % 3;
  const std::size_t stride =
      std::array<std::size_t, 3>{1, shape_[0], std::size_t{shape_[0]} * shape_[1]}.at(dimension);
  return each([&](std::size_t lane) {
    return known(node.op == Op::Rank        ? lane
                 : node.op == Op::BlockSize ? shape_.at(dimension)
                                            : lane / stride % shape_.at(dimension));
  });
}

Lanes::Values Lanes::evaluate(const Node &node) {
  switch (node.op) {
  case Op::Constant:
    return Values(count_, LaneValue{node.value});
  case Op::ThreadIndex:
  case Op::BlockSize:
  case Op::Rank:
    return ofSource(node);
  case Op::Argument:
    // Nothing is known of a device function's callers.
    if (!kernel_.code.functions.at(kernel_.entry).isKernel)
      return each([&](std::size_t lane) { return unknown(node.value, {known(lane)}); });
    [[fallthrough]];
  case Op::Global:
  case Op::Local:
  case Op::BlockConstant:
    return Values(count_, unknown(mixed(static_cast<std::uint64_t>(node.op), node.value)));
  case Op::Field: {
    const Values &object = valuesOf(node[0]);
    // Two array elements are taken to lie so far apart that an index into a field of one never reaches the
    // other.
    return each([&](std::size_t lane) {
      LaneValue field = unknown(node.value, {{0, object[lane].symbol}});
      field.number = static_cast<std::int64_t>(static_cast<std::uint64_t>(object[lane].number) * 0x100001U);
      return field;
    });
  }
  case Op::Element:
  case Op::Binary: {
    const Values &left = valuesOf(node[0]);
    const Values &right = valuesOf(node[1]);
    return each([&](std::size_t lane) {
      return combine(node.op == Op::Element ? Add : static_cast<Operator>(node.value), left[lane],
                     right[lane]);
    });
  }
  case Op::If: {
    const Values &condition = valuesOf(node[0]);
    const std::array<const Values *, 2> arms = {&valuesOf(node[2]), &valuesOf(node[1])};
    return each([&](std::size_t lane) {
      const LaneValue &otherwise = (*arms[0])[lane];
      const LaneValue &then = (*arms[1])[lane];
      if (condition[lane].isKnown() || then == otherwise)
        return condition[lane].number != 0 ? then : otherwise;
      return unknown(0, {condition[lane], then, otherwise});
    });
  }
  case Op::Atomic:
    return each([&](std::size_t lane) { return unknown(node.order, {known(lane)}); });
  case Op::Collective:
    return ofCollective(node);
  case Op::Barrier:
    return Values(count_, unknown(node.order));
  default:
    if (!kernel_.cellsOf(node).empty())
      return ofVariable(node);
    Nodes operands;
    for (const Node &part : node.parts)
      operands.push_back(&part);
    return dependingOn(node, operands);
  }
}

/// A variable that is assigned several times is equal in two threads if every assigned value is, and so is
/// every condition around the assignments.
Lanes::Values Lanes::ofVariable(const Node &load) {
  if (kernel_.storesBehind(load).empty() && load[0].op != Op::Element)
    return Values(count_, unknown(*kernel_.cellsOf(load).begin()));
  Nodes inputs;
  std::set<const Node *> seen;
  const std::function<bool(const Node &)> isSteady = [&](const Node &value) {
    const Node &definition = kernel_.definitionOf(value);
    return values_.contains(&definition) ||
           ((kernel_.cellsOf(definition).empty() || kernel_.storesBehind(definition).empty()) &&
            std::ranges::all_of(definition.parts, isSteady));
  };
  for (Nodes pending{&load}; !pending.empty();) {
    const Node &node = kernel_.definitionOf(*pending.back());
    pending.pop_back();
    if (!seen.insert(&node).second)
      continue;
    if (&node != &load && (node.op == Op::Atomic || node.is(Op::Collective, Vote) ||
                           node.is(Op::Collective, Broadcast) || isSteady(node))) {
      inputs.push_back(&node);
      continue;
    }
    for (const Node &part : node.parts)
      pending.push_back(&part);
    for (const Node *store : kernel_.storesBehind(node)) {
      pending.insert(pending.end(), {store->parts.data(), &(*store)[1]});
      for (const Node *around = store->parent; !around->holds(node); around = around->parent)
        if (around->op == Op::If || around->op == Op::Loop || around->op == Op::Switch)
          pending.push_back(around->parts.data());
      for (const Guard &guard : guardsOf(*store, &commonAncestor(*store, node)))
        pending.push_back(guard.condition);
    }
  }
  // A shuffle can make this value depend on itself.
  values_[&load] = Values(count_, unknown(load.order));
  return dependingOn(load, inputs);
}

Lanes::Values Lanes::ofCollective(const Node &call) {
  const auto ofWarp = [&](std::size_t lane) { return unknown(call.order, {known(lane / warpLanes)}); };
  if (call.value == ActiveMask)
    return each(ofWarp);
  if (call.value == Vote) {
    const Values &mask = valuesOf(call[0]);
    return each([&](std::size_t lane) { return unknown(0, {ofWarp(lane), mask[lane]}); });
  }
  if (call.value == Broadcast && call.parts.size() > 2) {
    const Values &from = valuesOf(call[2]);
    const std::int64_t width =
        call.parts.size() < 4 ? std::int64_t{warpLanes} : valuesOf(call[3]).front().number;
    return each([&](std::size_t lane) {
      return unknown(lane / std::max<std::int64_t>(width, 1), {ofWarp(lane), from[lane]});
    });
  }
  return each([&](std::size_t lane) { return unknown(call.order, {known(lane), known(0)}); });
}

void Lanes::require(std::vector<Path> &paths, const Node &condition, bool holds) {
  const Node &test = kernel_.definitionOf(condition);
  const bool isEquality = test.is(Op::Binary, Equal);
  if (isEquality && test[1].is(Op::Constant, 0))
    return require(paths, test[0], !holds);
  // Both sides of an && that holds, and of an || that fails.
  if (test.op == Op::If && test[holds ? 2 : 1].is(Op::Constant, holds ? 0 : 1)) {
    require(paths, test[0], holds);
    return require(paths, test[holds ? 1 : 2], holds);
  }
  const Values &left = valuesOf(isEquality ? test[0] : test);
  const Values right = isEquality ? valuesOf(test[1]) : Values(count_);
  const bool mustBeZero = isEquality == holds;
  for (std::size_t lane = 0; lane < count_; ++lane) {
    if (const LaneValue value = combine(Subtract, left[lane], right[lane]); !value.isKnown())
      paths[lane].isZero.emplace_back(value, mustBeZero);
    else if ((static_cast<std::uint32_t>(value.number) == 0) != mustBeZero)
      paths[lane].isPossible = false;
  }
}

const std::vector<Path> &Lanes::pathsTo(const Node &node) {
  const auto [entry, isNew] = paths_.try_emplace(&node, count_);
  if (isNew)
    for (const Guard &guard : guardsOf(node))
      require(entry->second, *guard.condition, guard.holds);
  return entry->second;
}

bool Lanes::anyPair(const Node &first, const Node &second, std::size_t group,
                    const std::function<bool(std::size_t, std::size_t)> &test) {
  const std::vector<Path> &toFirst = pathsTo(first);
  const std::vector<Path> &toSecond = pathsTo(second);
  for (std::size_t one = 0; one < count_; ++one)
    for (std::size_t other = one / group * group;
         toFirst[one].isPossible && other < std::min(count_, ((one / group) + 1) * group); ++other)
      if (one != other && toFirst[one].allows(toSecond[other]) && test(one, other))
        return true;
  return false;
}

Shapes shapesOf(const Kernel &kernel) {
  Shapes shapes{.all = {}, .areKnown = true};
  for (auto launch = kernel.code.launches.lower_bound({.kernel = kernel.entry});
       launch != kernel.code.launches.end() && launch->kernel == kernel.entry; ++launch) {
    shapes.all.insert(launch->shapes.begin(), launch->shapes.end());
    shapes.areKnown = shapes.areKnown && !launch->shapes.empty();
  }
  shapes.areKnown =
      shapes.areKnown && !shapes.all.empty() && !kernel.code.functions.at(kernel.entry).isIndirect;
  if (shapes.areKnown)
    return shapes;
  const auto reads = [&](std::int64_t dimension) {
    return !kernel.root().find([&](const Node &node) { return node.is(Op::ThreadIndex, dimension); }).empty();
  };
  if (reads(2))
    shapes.all.insert({{8, 8, 8}, {32, 4, 4}});
  else if (reads(1))
    shapes.all.insert({{16, 16, 1}, {32, 32, 1}});
  else
    shapes.all.insert({largestBlock, 1, 1});
  return shapes;
}

} // namespace hipshift::analysis
