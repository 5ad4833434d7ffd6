// Carries out what lib/analysis asks for, which sees the functions of all units together.
//   while (atomicCAS(l, 0, 1)) {}  ...  atomicExch(l, 0);
//   HIPSHIFT_ONE_LANE_AT_A_TIME { while (atomicCAS(l, 0, 1)) {}  ...  atomicExch(l, 0); }

#include "lib/analysis/hazards.h"
#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

using analysis::Remedy;

struct ProjectRemedies {
  analysis::Remedies all;

  explicit ProjectRemedies(const ProjectView &view) : all(analysis::remediesFor(view.facts.code)) {}
};

void takeTurns(FileRewrite &rewrite, const Remedy &remedy, source::TokenIndex first) {
  const source::TokenizedText &tokens = rewrite.tokens;
  source::TokenRange section{first, first};
  while (section.end < tokens.size() && tokens[section.end].offset < remedy.span.end)
    ++section.end;
  if (tokens[first].branch != tokens[section.end - 1].branch)
    rewrite.report("spin-lock", first,
                   "this lock cannot be rewritten: it is taken and released under different #if branches");
  else if (remedy.kind == Remedy::Kind::LanesReturnInTurn)
    rewrite.wrap(section,
                 fmt::format("return hipshift::one_lane_at_a_time([&]() -> {} {{ ",
                             rewrite.inHipSpelling(remedy.text)),
                 " });");
  else
    rewrite.wrap(section,
                 remedy.kind == Remedy::Kind::WarpsTakeTurns ? "HIPSHIFT_ONE_WARP_AT_A_TIME { "
                                                             : "HIPSHIFT_ONE_LANE_AT_A_TIME { ",
                 " }");
  rewrite.require("warp.h");
}

} // namespace

void remedies(FileRewrite &rewrite) {
  const analysis::Remedies &all = rewrite.view.survey<ProjectRemedies>().all;
  const auto source = static_cast<std::uint32_t>(rewrite.index);
  for (auto next = all.lower_bound({{source, 0, 1}, {}}); next != all.end() && next->span.source == source;
       ++next) {
    const Remedy &remedy = *next;
    const std::optional<source::TokenIndex> first = rewrite.tokens.tokenAt(remedy.span.begin);
    if (remedy.kind == Remedy::Kind::Rejoin) {
      rewrite.insert(remedy.span.begin,
                     remedy.text.empty() ? "HIPSHIFT_LANES_REJOIN; " : " HIPSHIFT_LANES_REJOIN;");
      rewrite.require("warp.h");
    } else if (!first || rewrite.isForNvidiaOnly(*first)) {
      continue;
    } else if (remedy.kind == Remedy::Kind::Report) {
      // What is an error for one kernel needs no warning for another.
      const auto isError = [&](const Remedy &other) {
        return other.span == remedy.span && other.id != "unchecked";
      };
      if (remedy.id != "unchecked" || std::ranges::none_of(all, isError))
        rewrite.report(remedy.id, *first, remedy.text);
    } else if (remedy.kind == Remedy::Kind::ZeroAllocation) {
      rewrite.replace(*first,
                      fmt::format("hipshift::zeroed_{}",
                                  rewrite.tokens[*first] == "cudaMalloc" ? "malloc" : "malloc_managed"));
      rewrite.require("host_memory.h");
    } else {
      takeTurns(rewrite, remedy, *first);
    }
  }
}

} // namespace hipshift::rewrite::passes
