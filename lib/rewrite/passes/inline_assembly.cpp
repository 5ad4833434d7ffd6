// Inline PTX means nothing to an AMD compiler, so it becomes C++ there:
//   #ifdef __HIP_PLATFORM_NVIDIA__
//   asm("popc.b32 %0, %1;" : "=r"(count) : "r"(bits));
//   #else
//   count = hipshift::ptx::popc<uint32_t>(bits);
//   #endif
// NVIDIA's branch is the copy. The operands' own tokens end up in the C++, where the other passes edit them.

#include "lib/ptx/sites.h"
#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

using source::Offset;
using source::TokenizedText;
using source::TokenRange;

std::string_view lineBefore(const TokenizedText &tokens, Offset offset) {
  const Offset start = tokens.lineStart(offset);
  return std::string_view(tokens.text()).substr(start, offset - start);
}

std::string indentationAt(const TokenizedText &tokens, Offset offset) {
  const std::string_view line = lineBefore(tokens, offset);
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

/// The directives that go before and after the range, to keep a copy of it for NVIDIA.
std::pair<source::Edit, source::Edit> nvidiaBranch(const TokenizedText &tokens, TokenRange range) {
  const std::string &text = tokens.text();
  const Offset begin = tokens[range.first].offset;
  const Offset end = tokens[range.end - 1].end();
  const std::string indentation = indentationAt(tokens, begin);
  const bool startsLine = lineBefore(tokens, begin) == indentation;
  const std::string opening = fmt::format("{0}#ifdef __HIP_PLATFORM_NVIDIA__{1}{2}{3}{1}#else{1}{4}",
                                          startsLine ? "" : tokens.lineEnd(), tokens.lineEnd(), indentation,
                                          tokens.spelling(range), startsLine ? "" : indentation);
  const Offset place = startsLine ? tokens.lineStart(begin) : begin;

  const auto lineEnd = static_cast<Offset>(std::min(text.find_first_of("\r\n", end), text.size()));
  const std::string_view rest = trim(std::string_view(text).substr(end, lineEnd - end));
  const std::string closing = fmt::format("{}#endif", tokens.lineEnd());
  if (rest.empty() || (rest.starts_with("//") && !rest.ends_with('\\')))
    return {{place, place, opening}, {lineEnd, lineEnd, closing}};
  return {{place, place, opening}, {end, end, closing + std::string(tokens.lineEnd())}};
}

/// Whether the expression needs its parentheses in order to be an argument, or the left of an assignment.
bool needsParentheses(const TokenizedText &tokens, TokenRange expression) {
  return source::splitAt(tokens, expression, ",").size() > 1 ||
         source::mentions(tokens, expression, {"?", "="});
}

void replaceStatement(FileRewrite &rewrite, const ptx::Site &site, std::vector<std::string> gaps) {
  const TokenizedText &tokens = rewrite.tokens;
  const bool inMacro = tokens[site.first()].directive >= 0;
  const std::string newLine = (inMacro ? " \\" : "") + std::string(tokens.lineEnd()) +
                              indentationAt(tokens, tokens[site.first()].offset);
  const bool assigns = gaps.size() > 1 && gaps[0].empty();
  gaps.front().insert(0, site.before);
  gaps.back() += site.after;
  Offset from = tokens[site.first()].offset;
  for (std::size_t index = 0; index < gaps.size(); ++index) {
    TokenRange kept{site.end(), site.end()};
    Offset to = tokens[site.end() - 1].end();
    if (index < site.statement.operands.size()) {
      kept = site.statement.operands[index].expression;
      if (needsParentheses(tokens, kept) || (inMacro && assigns && index == 0))
        kept = {kept.first - 1, kept.end + 1};
      to = tokens[kept.first].offset;
    }
    rewrite.edits.push_back({from, to, replaceAll(gaps[index], "\n", newLine)});
    from = tokens[kept.end - 1].end();
  }
}

/// What AMD has in place of the hardware that some PTX is written for; empty if it needs none.
std::string alternativeTo(std::string_view assembly) {
  for (const auto &[advice, instructions] : rules::cudaFacts().absentHardware)
    if (std::ranges::any_of(instructions, [&](const std::string &part) { return contains(assembly, part); }))
      return advice;
  return {};
}

} // namespace

void inlineAssembly(FileRewrite &rewrite) {
  const TokenizedText &tokens = rewrite.tokens;
  std::vector<ptx::Site> sites = ptx::sitesIn(tokens);
  // A carry that one function leaves may be read in any other file's.
  if (std::ranges::any_of(sites, [](const ptx::Site &site) { return site.carry.sets || site.carry.needs; }) &&
      std::ranges::any_of(rewrite.project.sources, [](const project::SourceFile &source) {
        return ptx::hasLooseCarry(ptx::sitesIn(*source.tokens));
      }))
    ptx::keepCarryPerThread(sites);

  const source::Directive *copiedMacro = nullptr;
  for (const ptx::Site &site : sites) {
    std::vector<std::string> gaps;
    try {
      gaps = ptx::translate(site.statement, site.surroundings);
    } catch (const ptx::Refusal &refusal) {
      rewrite.report("inline-ptx", site.first(),
                     fmt::format("inline PTX is not translated: {}", refusal.what()),
                     alternativeTo(site.statement.text));
      continue;
    }
    rewrite.require("ptx.h");
    const std::string code = join(gaps, "");
    if (contains(code, "ptx::mma<") || contains(code, "matrix") || contains(code, "_bytes<"))
      rewrite.require("ptx_matrices.h");
    if (contains(code, "named_barrier") && !rewrite.facts.parsed)
      rewrite.report(
          "inline-ptx", site.first(),
          "a barrier for part of a block is set up by its kernels, which only parsing finds",
          "Let this file be parsed, or begin each such kernel with HIPSHIFT_START_NAMED_BARRIERS.");
    if (contains(code, "__smid()") && rewrite.mayRun(site.first()))
      rewrite.report("inline-ptx", site.first(),
                     "on AMD, '%smid' has gaps and exceeds the number of multiprocessors",
                     "Do not index with it. If it is only shown, allow this finding.");
    // No #if can stand in a macro's body, so the whole definition is doubled.
    const source::Directive *macro = tokens.directiveOf(site.first());
    if (!rewrite.project.keepsCuda && (macro == nullptr || macro != copiedMacro)) {
      const TokenRange statement{site.first(), site.end() + (tokens[site.end()] == ";" ? 1 : 0)};
      const auto [opening, closing] = nvidiaBranch(tokens, macro != nullptr ? macro->tokens : statement);
      rewrite.edits.insert(rewrite.edits.end(), {opening, closing});
    }
    copiedMacro = macro;
    replaceStatement(rewrite, site, std::move(gaps));
  }
}

} // namespace hipshift::rewrite::passes
