#include "lib/analysis/hazards.h"

#include <fmt/format.h>

namespace hipshift::analysis {
namespace {

using Kind = Remedy::Kind;

/// The functions that themselves contain a loop or a call in which threads may wait.
std::set<Key> functionsThatMayWait(const Code &code) {
  std::set<Key> found;
  for (const auto &[key, function] : code.functions)
    if (!function.body
             .find([](const Node &node) {
               return node.op == Op::Poll || node.op == Op::Atomic || node.op == Op::Fence ||
                      node.op == Op::Collective;
             })
             .empty())
      found.insert(key);
  return found;
}

/// Each remedy, with the number of block shapes for which it is needed.
using Needs = std::map<Remedy, std::size_t>;

Needs needsOf(const Kernel &kernel, const Shapes &shapes, bool isEverRun, std::size_t inStep) {
  Needs needs;
  for (const Shape &shape : shapes.all) {
    Lanes lanes(kernel, shape);
    Remedies found = remediesForWaits(kernel, lanes, inStep);
    if (isEverRun) {
      found.merge(remediesForMeetings(kernel, lanes));
      found.merge(remediesForProducts(kernel, lanes));
    }
    for (const Remedy &remedy : found)
      ++needs[remedy];
  }
  return needs;
}

bool mayHang(const Needs &needs) {
  return std::ranges::any_of(needs, [](const auto &need) { return need.first.id == "spin-lock"; });
}

void judgeLanes(const Kernel &kernel, bool isEverRun, Remedies &remedies) {
  const Shapes shapes = shapesOf(kernel);
  Needs needs = needsOf(kernel, shapes, isEverRun, wavefrontLanes);
  if (Remedies spread = mayHang(needs) ? remediesThatSpread(kernel) : Remedies(); !spread.empty())
    if (Needs apart = needsOf(kernel, shapes, isEverRun, warpLanes); !mayHang(apart)) {
      needs = std::move(apart);
      remedies.merge(spread);
    }
  for (const auto &[found, count] : needs) {
    Remedy remedy = found;
    if (remedy.kind == Kind::Report && remedy.id != "matrix-shuffles" &&
        (!isEverRun || (!shapes.areKnown && count < shapes.all.size()))) {
      remedy.id = "unchecked";
      remedy.text += isEverRun ? ", for some shapes of the block" : " (no kernel here calls this function)";
    }
    remedies.insert(std::move(remedy));
  }
  const Function &function = kernel.code.functions.at(kernel.entry);
  if (function.isKernel &&
      !kernel.root().find([](const Node &node) { return node.is(Op::Global, NamedBarriers); }).empty())
    remedies.insert({function.span, Kind::StartNamedBarriers});
  if (!kernel.isWhole())
    remedies.insert({function.span, Kind::Report,
                     fmt::format("'{}' is too large for all its calls to be checked for waits between lanes",
                                 function.name),
                     "unchecked"});
}

/// Programs count on the zeros that NVIDIA's fresh memory often holds.
void findReadsOfFreshMemory(const Kernel &kernel, const Launch &launch, Remedies &remedies) {
  for (const auto &[argument, allocation] : launch.freshArguments) {
    const Nodes accesses = kernel.root().find([&](const Node &node) {
      return (node.op == Op::Load || node.op == Op::Poll || node.op == Op::Store || node.op == Op::Atomic) &&
             kernel.cellsOf(node).empty() && kernel.targetOf(node[0]).roots.contains(argument);
    });
    // A store's operands come before it.
    const auto first = std::ranges::min_element(
        accesses, {}, [](const Node *node) { return std::pair(node->last, -std::int64_t{node->order}); });
    if (first != accesses.end() && (*first)->op != Op::Store)
      remedies.insert({allocation, Kind::ZeroAllocation});
  }
}

void findRuntimeCallsInCallbacks(const Code &code, Remedies &remedies) {
  for (const auto &[place, callback] : code.callbacks)
    for (const Key key : code.reachableFrom(callback))
      if (const Function &function = code.functions.at(key); !function.runtimeCall.empty()) {
        remedies.insert(
            {place, Kind::Report,
             fmt::format("this callback calls '{}', in '{}'", function.runtimeCall, function.name),
             "callback-calls-runtime"});
        break;
      }
}

/// Sections that overlap, as those of two locks or of two callers may, become one.
Remedies withSectionsMerged(const Remedies &remedies) {
  Remedies merged;
  std::vector<Remedy> sections;
  for (const Remedy &remedy : remedies) {
    if (remedy.kind > Kind::LanesReturnInTurn) {
      merged.insert(remedy);
    } else if (sections.empty() || sections.back().span.source != remedy.span.source ||
               sections.back().span.end <= remedy.span.begin ||
               (sections.back().kind != remedy.kind && sections.back().span.end > remedy.span.end)) {
      sections.push_back(remedy);
    } else {
      Remedy &whole = sections.back();
      whole.span.end = std::max(whole.span.end, remedy.span.end);
      if (whole.kind != Kind::LanesReturnInTurn && remedy.kind != Kind::WarpsTakeTurns) {
        whole.kind = remedy.kind;
        whole.text = remedy.text;
      }
    }
  }
  merged.insert(sections.begin(), sections.end());
  return merged;
}

} // namespace

Remedies remediesFor(const Code &code) {
  const std::set<Key> waiting = functionsThatMayWait(code);
  std::set<Key> called;
  for (const auto &[key, function] : code.functions)
    if (function.isDeviceCode)
      called.insert(function.callees.begin(), function.callees.end());
  Remedies remedies;
  for (const auto &[key, function] : code.functions) {
    const bool isEverRun = function.isKernel || function.isIndirect;
    if (function.isDeviceCode && (isEverRun || !called.contains(key)) &&
        std::ranges::any_of(code.reachableFrom(key), [&](Key reached) { return waiting.contains(reached); }))
      judgeLanes(Kernel(code, key), isEverRun, remedies);
  }
  for (const Launch &launch : code.launches)
    if (!launch.freshArguments.empty() && code.functions.contains(launch.kernel))
      findReadsOfFreshMemory(Kernel(code, launch.kernel), launch, remedies);
  findRuntimeCallsInCallbacks(code, remedies);
  return withSectionsMerged(remedies);
}

} // namespace hipshift::analysis
