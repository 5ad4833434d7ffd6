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
  bool spreadsWarps;

  explicit ProjectRemedies(const ProjectView &view)
      : all(analysis::remediesFor(view.facts.code)),
        spreadsWarps(std::ranges::count(all, Remedy::Kind::SpreadKernel, &Remedy::kind) > 0) {}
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

/// The support headers' own code finds the spread indices through warp.h.
void requireSpread(FileRewrite &rewrite) {
  rewrite.require("spread.h");
  rewrite.require("warp.h");
  rewrite.supportLines["warp.h"].insert("#include \"spread.h\"\n");
}

void beginBody(FileRewrite &rewrite, const Remedy &remedy, source::TokenIndex brace) {
  const bool startsBarriers = remedy.kind == Remedy::Kind::StartNamedBarriers;
  const std::string_view macro = startsBarriers                              ? "HIPSHIFT_START_NAMED_BARRIERS"
                                 : remedy.kind == Remedy::Kind::SpreadKernel ? "HIPSHIFT_SPREAD_KERNEL"
                                                                             : "HIPSHIFT_SPREAD_INDICES";
  if (rewrite.tokens[brace] == "{")
    rewrite.insert(rewrite.tokens[brace].end(), fmt::format(" {};", macro));
  else
    rewrite.report("spin-lock", brace,
                   fmt::format("the function that this macro defines must begin with {}", macro),
                   "Write the function's braces outside the macro, and port again.");
  if (remedy.kind == Remedy::Kind::SpreadKernel)
    rewrite.report("warps-spread", brace, "each warp of this kernel gets a wavefront of its own");
  startsBarriers ? rewrite.require("ptx.h") : requireSpread(rewrite);
}

/// Default arguments and initialisers of members lie outside the bodies that begin with the indices.
void spreadIndicesOutsideBodies(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if ((tokens[index] == "threadIdx" || tokens[index] == "blockDim") && tokens[index + 1] == "." &&
        tokens[index].directive < 0 && !source::isMemberOrQualified(tokens, index) &&
        !source::isInCodeBlock(tokens, index)) {
      rewrite.insert(tokens[index].offset, "hipshift::");
      requireSpread(rewrite);
    }
}

} // namespace

void remedies(FileRewrite &rewrite) {
  if (rewrite.view.survey<ProjectRemedies>().spreadsWarps)
    spreadIndicesOutsideBodies(rewrite);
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
    } else if (remedy.kind == Remedy::Kind::SpreadBlock || remedy.kind == Remedy::Kind::SpreadBound) {
      rewrite.insert(remedy.span.begin, remedy.kind == Remedy::Kind::SpreadBlock ? "hipshift::spread("
                                                                                 : "HIPSHIFT_SPREAD_BOUND(");
      rewrite.insert(remedy.span.end, ")");
      requireSpread(rewrite);
    } else if (remedy.kind >= Remedy::Kind::SpreadKernel) {
      beginBody(rewrite, remedy, *first);
    } else {
      takeTurns(rewrite, remedy, *first);
    }
  }
}

} // namespace hipshift::rewrite::passes
