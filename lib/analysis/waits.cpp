#include "lib/analysis/waits.h"

namespace hipshift::analysis {
namespace {

/// The ways in which control can leave a statement, as bits.
enum Ways : std::uint8_t { NoWay = 0, FallsThrough = 1, Breaks = 2, Continues = 4, Returns = 8 };

class LoopReader {
public:
  LoopReader(const Kernel &kernel, const Node &loop)
      : kernel_(kernel), loop_(loop), hasFence_(!loop.find(Op::Fence).empty()) {}

  std::optional<Wait> read() {
    Wait wait{.loop = &loop_, .polls = {}, .exits = exitConditions()};
    slice_ = kernel_.sliceOf(wait.exits, {.within = &loop_, .conditions = true});
    wait.polls = loop_.find([&](const Node &node) { return slice_.contains(&node) && isPoll(node); });
    if (wait.polls.empty() || loop_[0].is(Op::Constant, 0) ||
        (!wait.isAttempt() && advancesMemory(wait.polls)))
      return std::nullopt;
    const auto goesOn = [&](const Node &part) { return (idleWays(part) & (FallsThrough | Continues)) != 0; };
    wait.isSure = std::ranges::all_of(loop_.parts, goesOn);
    if (wait.isSure || std::ranges::any_of(wait.polls, [&](const Node *poll) { return mayTakeLock(*poll); }))
      return wait;
    return std::nullopt;
  }

private:
  [[nodiscard]] Nodes exitConditions() const {
    Nodes conditions{loop_.parts.data()};
    const auto leaves = [&](const Node &node) {
      if (node.op != Op::Break && node.op != Op::Return && node.op != Op::Goto)
        return false;
      const Node *target = targetOfJump(node);
      return target == nullptr || target->holds(loop_);
    };
    for (const Node *jump : loop_.find(leaves)) {
      for (const Guard &guard : guardsOf(*jump, &loop_))
        conditions.push_back(guard.condition);
      for (const Node *around = jump; around != &loop_; around = around->parent)
        if (around->op == Op::Switch)
          conditions.push_back(around->parts.data());
    }
    return conditions;
  }

  /// After a fence, a plain load reads memory anew too.
  [[nodiscard]] bool isPoll(const Node &node) const {
    return loop_.holds(node) && kernel_.cellsOf(node).empty() &&
           (node.op == Op::Atomic || node.op == Op::Poll || (node.op == Op::Load && hasFence_));
  }

  [[nodiscard]] bool dependsOn(const Node &value, const std::function<bool(const Node &)> &test) const {
    return std::ranges::any_of(kernel_.sliceOf({&value}, {.within = &loop_}),
                               [&](const Node *node) { return test(*node); });
  }

  [[nodiscard]] bool isPolled(const Node &value) const {
    return dependsOn(value, [this](const Node &node) { return isPoll(node); });
  }

  /// A store whose value comes from its own earlier one, as that of `++i` or `node = next[node]` does.
  [[nodiscard]] bool advances(const Node &store) const {
    return store.op == Op::Store && dependsOn(store[1], [&](const Node &node) { return &node == &store; });
  }

  /// Whether the loop keeps a counter of its own in the memory that it polls, as a generator of random
  /// numbers does.
  [[nodiscard]] bool advancesMemory(const Nodes &polls) const {
    const auto advancesAlways = [this](const Node *write) {
      return isPolled((*write)[1]) &&
             std::ranges::none_of(guardsOf(*write, &loop_),
                                  [this](const Guard &guard) { return isPolled(*guard.condition); });
    };
    return std::ranges::any_of(polls, [&](const Node *poll) {
      return std::ranges::any_of(writesTo(kernel_, *poll, loop_), advancesAlways);
    });
  }

  /// The comparisons of what a poll gives with a constant, on which the loop's end depends.
  [[nodiscard]] bool isTestedAgainstConstant(const Node &poll,
                                             std::initializer_list<Operator> operators) const {
    const std::function<bool(const Node &)> isResult = [&](const Node &value) {
      const Node &definition = kernel_.definitionOf(value);
      return &definition == &poll ||
             std::ranges::any_of(kernel_.storesBehind(definition),
                                 [&](const Node *store) { return &kernel_.definitionOf(*store) == &poll; });
    };
    return isResult(loop_[0]) || std::ranges::any_of(slice_, [&](const Node *node) {
             return node->op == Op::Binary && std::ranges::count(operators, node->value) > 0 &&
                    std::ranges::any_of(node->parts, isResult) &&
                    std::ranges::any_of(node->parts, [&](const Node &part) {
                      return kernel_.definitionOf(part).op == Op::Constant;
                    });
           });
  }

  [[nodiscard]] bool mayTakeLock(const Node &poll) const {
    if (poll.op != Op::Atomic || poll.value == Count ||
        dependsOn(poll[0], [this](const Node &node) { return advances(node); }))
      return false;
    // A lock-free update passes the value that it has just read to compare-and-swap, so it waits for no
    // particular value.
    if (poll.value == CompareAndSwap && isPolled(poll[1]))
      return isTestedAgainstConstant(poll, {And, Equal, Less}) || dependsOn(poll[1], [](const Node &node) {
               return node.op == Op::Binary && node.value != Equal;
             });
    return !isPolled(poll[1]) && std::ranges::none_of(slice_, [this](const Node *node) {
      return isPoll(*node) && isProgress(*node);
    });
  }

  /// The value of a condition, if it follows from what `store` puts in its variable.
  [[nodiscard]] std::optional<std::int64_t> valueAfter(const Node &store, const Node &value) const {
    if (value.op == Op::Constant)
      return value.value;
    if (value.op == Op::Load && kernel_.cellsOf(value) == kernel_.cellsOf(store))
      return store[1].value;
    if (value.op != Op::If && !value.is(Op::Binary, Equal))
      return std::nullopt;
    const std::optional<std::int64_t> first = valueAfter(store, value[0]);
    const std::optional<std::int64_t> second = valueAfter(store, value[1]);
    if (value.op == Op::Binary)
      return first && second ? std::optional(*first == *second ? 1 : 0) : std::nullopt;
    const std::optional<std::int64_t> third = valueAfter(store, value[2]);
    if (first)
      return *first != 0 ? second : third;
    return second == third ? second : std::nullopt;
  }

  /// A store such as `done = true` ends the loop, unless a later statement of the iteration may overwrite it.
  [[nodiscard]] bool endsLoop(const Node &store) const {
    return store[1].op == Op::Constant && valueAfter(store, loop_[0]) == 0 &&
           std::ranges::none_of(loop_.find(Op::Store), [&](const Node *other) {
             return other->order > store.order && kernel_.cellsOf(*other) == kernel_.cellsOf(store) &&
                    commonAncestor(store, *other).op != Op::If &&
                    ((*other)[1].op != Op::Constant || valueAfter(*other, loop_[0]) != 0);
           });
  }

  [[nodiscard]] bool isProgress(const Node &node) const {
    if (node.op == Op::Barrier)
      return true;
    if (!slice_.contains(&node))
      return false;
    if (node.op == Op::Store)
      return advances(node) || endsLoop(node);
    if (node.is(Op::Atomic, CompareAndSwap) || node.is(Op::Atomic, Exchange))
      return isPolled(node[1]);
    // A counter that hands out work, and not a semaphore or a lock.
    return node.is(Op::Atomic, Count) && !isTestedAgainstConstant(node, {Equal, And}) &&
           writesTo(kernel_, node, loop_).size() == 1;
  }

  /// How control can leave a node with no progress made.
  [[nodiscard]] unsigned idleWays(const Node &node) const {
    if (node.op == Op::If || node.op == Op::Loop || node.op == Op::Switch) {
      if (idleWays(node[0]) == NoWay)
        return NoWay;
      if (node.op == Op::If)
        return idleWays(node[1]) | idleWays(node[2]);
      return FallsThrough | (idleWays(node[1]) & (node.op == Op::Loop ? Returns : Returns | Continues));
    }
    unsigned ways = NoWay;
    bool goesOn = true;
    for (auto part = node.parts.begin(); goesOn && part != node.parts.end(); ++part) {
      const unsigned own = idleWays(*part);
      ways |= own & ~FallsThrough;
      goesOn = (own & FallsThrough) != 0;
    }
    if (node.op == Op::Inlined)
      return goesOn || (ways & Returns) != 0 ? FallsThrough : NoWay;
    if (!goesOn || isProgress(node))
      return ways;
    return ways | (node.op == Op::Break      ? Breaks
                   : node.op == Op::Continue ? Continues
                   : node.op == Op::Return   ? Returns
                                             : FallsThrough);
  }

  const Kernel &kernel_;
  const Node &loop_;
  bool hasFence_;
  /// What the loop's end depends on.
  std::set<const Node *> slice_;
};

} // namespace

bool Wait::isAttempt() const {
  return std::ranges::any_of(polls, [](const Node *poll) { return poll->op == Op::Atomic; });
}

std::optional<Wait> waitOf(const Kernel &kernel, const Node &loop) { return LoopReader(kernel, loop).read(); }

Nodes writesTo(const Kernel &kernel, const Node &poll, const Node &code) {
  const Target polled = kernel.targetOf(poll[0]);
  return code.find([&](const Node &node) {
    return (node.op == Op::Store || node.op == Op::Atomic) && kernel.cellsOf(node).empty() &&
           kernel.targetOf(node[0]).overlaps(polled);
  });
}

} // namespace hipshift::analysis
