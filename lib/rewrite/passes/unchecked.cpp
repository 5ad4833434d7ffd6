// Only the AST can show that a loop does not wait for another lane. Where there is none, a loop that may is
// reported.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

using source::TokenIndex;

/// By source, the bodies of the device functions that lib/analysis has seen.
struct AnalysedCode {
  std::multimap<std::size_t, analysis::Span> bodies;

  explicit AnalysedCode(const ProjectView &view) {
    for (const auto &[key, function] : view.facts.code.functions)
      if (function.isDeviceCode)
        bodies.emplace(function.span.source, function.span);
  }
};

/// Whether the function around a token has a loop that need not count. A helper may be called from one too.
bool mayBeInWait(const source::TokenizedText &tokens, TokenIndex index) {
  TokenIndex start = index;
  while (source::isInCodeBlock(tokens, start))
    start = source::enclosingBrace(tokens, start).value_or(0);
  const TokenIndex end = source::closingBracket(tokens, start).value_or(index);
  for (TokenIndex next = start; next < end; ++next)
    if (isOneOf(tokens[next].text, {"while", "goto"}) || (tokens[next] == "for" && tokens[next + 2] == ";"))
      return true;
  return tokens[index - 1] == "return" && source::mentions(tokens, {end, tokens.size()}, {"while"});
}

bool readsAnew(const source::TokenizedText &tokens, TokenIndex index) {
  const std::string_view word = tokens[index].text;
  if (word != "volatile")
    return word.starts_with("atomicCAS") || word.starts_with("atomicExch") ||
           word.starts_with("__nv_atomic_");
  // A loop with an empty body waits.
  for (TokenIndex next = index; next < std::min(tokens.size(), index + 400); ++next)
    if (const std::optional<source::Call> loop =
            tokens[next] == "while" ? source::callAt(tokens, next) : std::nullopt;
        loop && tokens[next - 1] != "}" && (tokens[loop->close + 1] == ";" || tokens[loop->close + 2] == "}"))
      return source::mentions(tokens, {0, index}, {"__global__", "__device__"});
  return false;
}

} // namespace

void unchecked(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const auto [firstBody, endOfBodies] = rewrite.view.survey<AnalysedCode>().bodies.equal_range(rewrite.index);
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (!tokens[index].isIdentifier() || !readsAnew(tokens, index) || rewrite.isForNvidiaOnly(index))
      continue;
    const bool isCovered = rewrite.facts.parsed && rewrite.mayBeCompiled(index) &&
                           (tokens[index].directive >= 0 || tokens[index] == "volatile" ||
                            std::any_of(firstBody, endOfBodies, [&](const auto &body) {
                              return body.second.holds(tokens[index].offset);
                            }));
    if (isCovered || (tokens[index] != "volatile" && !mayBeInWait(tokens, index)))
      continue;
    rewrite.report(rewrite.facts.parsed ? "unchecked" : "spin-lock", index,
                   rewrite.facts.parsed
                       ? "no unit compiles this code, so it is not checked for waits between lanes"
                       : "this code was not parsed, so it is unchecked for waits between lanes");
    return;
  }
}

} // namespace hipshift::rewrite::passes
