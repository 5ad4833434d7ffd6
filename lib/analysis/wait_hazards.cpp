// The lanes of a wavefront have no independent progress. While one of them goes round a loop, those that have
// left it, or have taken another branch, stand still. So a wait hangs if one of those lanes is the one that
// must end it.

#include "lib/analysis/hazards.h"
#include "lib/analysis/sections.h"
#include "lib/analysis/waits.h"

namespace hipshift::analysis {
namespace {

bool areInOtherArms(const Node &first, const Node &second) {
  const Node &around = commonAncestor(first, second);
  return around.op == Op::If && !around[0].holds(first) && !around[0].holds(second);
}

/// Whether every thread that goes from one node to a later one passes a node of this kind.
bool passesBetween(const Node &earlier, const Node &later, Op kind) {
  const Node &around = commonAncestor(earlier, later);
  const auto isOnTheWay = [&](const Node *node) {
    if (node->order <= earlier.last || node->order >= later.order || node->is(Op::Collective, ActiveMask))
      return false;
    const Node *branch = node;
    while (branch->op != Op::If && branch->op != Op::Switch && branch != &around &&
           (branch->op != Op::Loop || (*branch)[0].is(Op::Constant, 0)))
      branch = branch->parent;
    return branch->holds(earlier) || branch->holds(later);
  };
  return !areInOtherArms(earlier, later) && std::ranges::any_of(around.find(kind), isOnTheWay);
}

class WaitJudge {
public:
  WaitJudge(const Kernel &kernel, Lanes &lanes, const Wait &wait, std::size_t inStep)
      : kernel_(kernel), lanes_(lanes), wait_(wait), loop_(*wait.loop), inStep_(inStep) {}

  /// Gives the section in which it has made lanes take turns, if it has.
  Section judge(Remedies &remedies) {
    Nodes blocked;
    for (const Node *poll : wait_.polls)
      for (const Node *write : writesTo(kernel_, *poll, kernel_.root())) {
        if (std::ranges::count(wait_.polls, write) > 0 || !mayEndWait(*poll, *write))
          continue;
        if (write->order > loop_.order || areInOtherArms(*write, loop_))
          blocked.push_back(write);
        else if (wait_.isSure)
          rejoinAfter(*write, remedies);
      }
    if (blocked.empty())
      return {};
    const Node *start = wait_.isAttempt() ? &loop_ : ticket();
    Section section = start != nullptr ? sectionOf(kernel_, lockUse(*start)) : Section();
    const bool isLock =
        start != nullptr && std::ranges::any_of(blocked, [this](const Node *write) { return isOwn(*write); });
    if (isLock && section.obstacle.empty() && std::ranges::all_of(blocked, [&](const Node *write) {
          return isOwn(*write) || isUnderSomeLock(*write) ||
                 section.remedy.kind == Remedy::Kind::WarpsTakeTurns;
        })) {
      remedies.insert(section.remedy);
      return section;
    }
    if (wait_.isSure && !rejoinInEachRound(blocked, remedies))
      remedies.insert(
          {loop_.place, Remedy::Kind::Report,
           isLock && !section.obstacle.empty()
               ? "this lock cannot be rewritten: " + section.obstacle
               : "this may wait for a thread of the same wavefront, which cannot run until the wait ends",
           "spin-lock"});
    return {};
  }

private:
  /// Whether a write by one lane can be what another lane of its wavefront waits for.
  bool mayEndWait(const Node &poll, const Node &write) {
    const bool isLater = write.order > loop_.last;
    // The loop cannot be waiting for a write that comes after a barrier: the original would hang too.
    if (isLater ? passesBetween(loop_, write, Op::Barrier)
                : !loop_.holds(write) && passesBetween(write, loop_, Op::Barrier))
      return false;
    const bool warpMeets = isLater && passesBetween(loop_, write, Op::Collective);
    const std::vector<LaneValue> &read = lanes_.valuesOf(poll[0]);
    const std::vector<LaneValue> &written = lanes_.valuesOf(write[0]);
    const bool isOnTheWay = write.order > loop_.order && !areInOtherArms(loop_, write);
    return lanes_.anyPair(loop_, write, inStep_, [&](std::size_t waiter, std::size_t writer) {
      const bool isAfterMeeting = warpMeets && waiter / warpLanes == writer / warpLanes;
      const bool writerWaitsToo = isOnTheWay && waitTogether(waiter, writer);
      return !read[waiter].surelyDiffers(written[writer]) && !isAfterMeeting && !writerWaitsToo &&
             !(isOnTheWay && hasArrivedBefore(poll, writer));
    });
  }

  /// What a thread adds to a barrier after it has arrived there counts for the next phase.
  bool hasArrivedBefore(const Node &poll, std::size_t thread) {
    return poll.is(Op::Poll, 1) &&
           std::ranges::any_of(writesTo(kernel_, poll, kernel_.root()), [&](const Node *arrival) {
             return arrival->op == Op::Atomic && arrival->last < loop_.order &&
                    !areInOtherArms(*arrival, loop_) && lanes_.pathsTo(*arrival)[thread].isPossible &&
                    !lanes_.valuesOf((*arrival)[0])[thread].surelyDiffers(lanes_.valuesOf(poll[0])[thread]);
           });
  }

  bool waitTogether(std::size_t one, std::size_t other) {
    const std::vector<Path> &paths = lanes_.pathsTo(loop_);
    return paths[one] == paths[other] && std::ranges::all_of(wait_.exits, [&](const Node *condition) {
             return lanes_.valuesOf(*condition)[one] == lanes_.valuesOf(*condition)[other];
           });
  }

  /// Whether a thread that has waited can go on to the write.
  bool isOwn(const Node &write) {
    const std::vector<Path> &toLoop = lanes_.pathsTo(loop_);
    const std::vector<Path> &toWrite = lanes_.pathsTo(write);
    for (std::size_t lane = 0; lane < lanes_.count(); ++lane)
      if (toLoop[lane].allows(toWrite[lane]))
        return write.order > loop_.order && !areInOtherArms(loop_, write);
    return false;
  }

  /// This write belongs to another loop on the same lock, which is analysed separately.
  [[nodiscard]] bool isUnderSomeLock(const Node &write) const {
    return std::ranges::any_of(otherAttempts(), [&](const Node *attempt) {
      return attempt->order < write.order && !areInOtherArms(*attempt, write);
    });
  }

  [[nodiscard]] Nodes otherAttempts() const {
    return kernel_.root().find([&](const Node &node) {
      if (node.op != Op::Loop || node.holds(loop_) || loop_.holds(node))
        return false;
      const std::optional<Wait> other = waitOf(kernel_, node);
      return other && other->isSure &&
             kernel_.targetOf((*other->polls.back())[0]).overlaps(kernel_.targetOf((*wait_.polls.back())[0]));
    });
  }

  /// The atomic count before the loop that tells a thread which value to wait for.
  [[nodiscard]] const Node *ticket() const {
    for (const Node *exit : kernel_.sliceOf(wait_.exits, {.within = &loop_, .conditions = true}))
      if (exit->is(Op::Binary, Equal) || exit->is(Op::Binary, Less))
        for (const Node &side : exit->parts)
          if (const Node &drawn = kernel_.definitionOf(side);
              drawn.is(Op::Atomic, Count) && drawn.last < loop_.order)
            return &drawn;
    return nullptr;
  }

  LockUse lockUse(const Node &start) {
    LockUse use{.start = &start, .releases = {}, .laterAttempts = otherAttempts()};
    for (const Node *poll : wait_.polls)
      for (const Node *write : writesTo(kernel_, *poll, kernel_.root())) {
        const bool isOtherWord =
            lanes_.valuesOf((*poll)[0]).front().surelyDiffers(lanes_.valuesOf((*write)[0]).front());
        // A semaphore's loop takes back its own failed attempt, which releases nothing.
        const bool undoesAttempt =
            loop_.holds(*write) && write->is(Op::Atomic, Count) && poll->is(Op::Atomic, Count);
        if (write->order > poll->order && std::ranges::count(wait_.polls, write) == 0 && !isOtherWord &&
            !undoesAttempt)
          use.releases.push_back(write);
      }
    use.isPerWarp = !lanes_.anyPair(loop_, loop_, warpLanes, [](std::size_t, std::size_t) { return true; });
    return use;
  }

  /// The compiler may merge two branches that follow each other, and then run the second first.
  void rejoinAfter(const Node &write, Remedies &remedies) {
    const Node &block = commonAncestor(write, loop_);
    const Span &next = childHolding(block, loop_).span;
    if (block.op == Op::Block && next.begin != 0 && !guardsOf(write, &block).empty() &&
        !guardsOf(loop_, &block).empty() && !passesBetween(write, loop_, Op::Collective))
      remedies.insert({{next.source, next.begin, next.begin}, Remedy::Kind::Rejoin});
  }

  /// A write inside the loop is safe, as long as the compiler does not move it to after the loop.
  bool rejoinInEachRound(const Nodes &writes, Remedies &remedies) const {
    const Node &body = loop_[1];
    const bool hasJumps =
        !body.find([&](const Node &node) {
               return node.op == Op::Goto ||
                      ((node.op == Op::Break || node.op == Op::Continue || node.op == Op::Return) &&
                       targetOfJump(node)->holds(loop_));
             })
             .empty();
    if (hasJumps || body.value == 0 || body.parts.empty() || body.parts.back().span.end == 0 ||
        !std::ranges::all_of(writes, [&](const Node *write) { return body.holds(*write); }))
      return false;
    const Span &last = body.parts.back().span;
    remedies.insert({{last.source, last.end, last.end}, Remedy::Kind::Rejoin, "after"});
    return true;
  }

  const Kernel &kernel_;
  Lanes &lanes_;
  const Wait &wait_;
  const Node &loop_;
  std::size_t inStep_;
};

} // namespace

Remedies remediesForWaits(const Kernel &kernel, Lanes &lanes, std::size_t inStep) {
  Remedies remedies;
  std::uint32_t endOfTurns = 0;
  for (const Node *loop : kernel.root().find(Op::Loop)) {
    const std::optional<Wait> wait = waitOf(kernel, *loop);
    // A wait that only reads, inside a lock's own loop, is part of taking that lock.
    if (!wait || (loop->last <= endOfTurns && !wait->isAttempt()))
      continue;
    if (const Section section = WaitJudge(kernel, lanes, *wait, inStep).judge(remedies);
        section.last != nullptr)
      endOfTurns = std::max(endOfTurns, loop->last);
  }
  return remedies;
}

} // namespace hipshift::analysis
