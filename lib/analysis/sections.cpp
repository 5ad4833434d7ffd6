#include "lib/analysis/sections.h"

#include <span>

namespace hipshift::analysis {
namespace {

using Statements = std::span<const Node>;

bool holdsAny(const Node &statement, const Nodes &nodes) {
  return std::ranges::any_of(nodes, [&](const Node *node) { return statement.holds(*node); });
}

bool anyIn(Statements statements, const std::function<bool(const Node &)> &test) {
  return std::ranges::any_of(statements,
                             [&](const Node &statement) { return !statement.find(test).empty(); });
}

/// The last statement from `first` on that releases the lock before it is taken again; null if none does.
const Node *lastRelease(const Node &block, const Node &first, const LockUse &use) {
  const Node *found = holdsAny(first, use.releases) ? &first : nullptr;
  for (const Node &statement : Statements(&first + 1, &block.parts.back() + 1)) {
    if (found != nullptr && (holdsAny(statement, use.laterAttempts) || !statement.find(Op::Barrier).empty()))
      break;
    if (holdsAny(statement, use.releases))
      found = &statement;
  }
  return found;
}

/// Widens statements until braces can stand around them: outside macros, and around all uses of what they
/// declare.
Statements widened(const Node &block, const Node *first, const Node *last) {
  while (first != block.parts.data() && first->span.begin == 0)
    --first;
  std::set<Key> declared;
  for (const Node *next = first; next <= &block.parts.back(); ++next) {
    const bool usesDeclared =
        !next->find([&](const Node &node) { return node.op == Op::Local && declared.contains(node.value); })
             .empty();
    if (next > last && !usesDeclared && last->span.end != 0)
      continue;
    last = std::max(last, next);
    for (const Node &statement : Statements(first, last + 1))
      for (const Node &part : statement.parts)
        if (part.op == Op::Declare && statement.op == Op::Sequence)
          declared.insert(part.value);
  }
  return {first, last + 1};
}

const char *synchronisationIn(Statements statements, const LockUse &use) {
  const bool meets = anyIn(statements, [&](const Node &node) {
    return node.op == Op::Barrier || (node.op == Op::Collective && !use.isPerWarp);
  });
  return meets ? "threads reach a barrier or a shuffle while the lock is held" : nullptr;
}

bool isLeftEarly(const Node &block, Statements statements) {
  return anyIn(statements, [&](const Node &node) {
    if (node.op == Op::Label)
      return node.parent == &block;
    const bool jumps = node.op == Op::Break || node.op == Op::Continue || node.op == Op::Return;
    return node.op == Op::Goto || (jumps && targetOfJump(node)->holds(block));
  });
}

Section sectionIn(const Kernel &kernel, const Node &block, Statements statements, const LockUse &use) {
  using Kind = Remedy::Kind;
  Remedy remedy{.span = {}, .kind = use.isPerWarp ? Kind::WarpsTakeTurns : Kind::LanesTakeTurns};
  if (isLeftEarly(block, statements)) {
    // The rest of a function can become a lambda, which every `return` leaves at its end.
    const bool isWholeBody = block.parent->op == Op::Inlined;
    remedy.kind = Kind::LanesReturnInTurn;
    remedy.text = isWholeBody ? kernel.code.functions.at(block.parent->value).resultType : "";
    statements = {&statements.front(), &block.parts.back() + 1};
    if (remedy.text.empty() || synchronisationIn(statements, {}) != nullptr ||
        anyIn(statements, [](const Node &node) { return node.op == Op::Goto; }))
      return {"the critical section can be left early"};
  }
  if (const char *obstacle = synchronisationIn(statements, use))
    return {obstacle};
  const Span &first = statements.front().span;
  const Span &last = statements.back().span;
  if (first.begin == 0 || last.end == 0 || first.source != last.source)
    return {"a macro holds only a part of the critical section"};
  remedy.span = {first.source, first.begin, last.end};
  return {"", remedy, &statements.front(), &statements.back()};
}

} // namespace

Section sectionOf(const Kernel &kernel, const LockUse &use) {
  Section section;
  for (const Node *inner = use.start; inner->parent != nullptr; inner = inner->parent) {
    const Node &block = *inner->parent;
    const Node *last = block.op == Op::Block ? lastRelease(block, *inner, use) : nullptr;
    if (last == nullptr)
      continue;
    Section found = sectionIn(kernel, block, widened(block, inner, last), use);
    if (found.obstacle.empty())
      return found;
    if (section.obstacle.empty())
      section = std::move(found);
  }
  return section.obstacle.empty() ? Section{"hipshift cannot find where it is released"} : section;
}

} // namespace hipshift::analysis
