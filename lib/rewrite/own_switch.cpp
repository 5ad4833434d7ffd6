#include "lib/rewrite/own_switch.h"

#include "lib/source/syntax.h"
#include "lib/support/text.h"

namespace hipshift::rewrite {
namespace {

/// The macro of `#ifdef NAME` or `#if defined(NAME)`, where the project itself may set it.
std::optional<source::TokenIndex> switchTestedBy(const source::TokenizedText &tokens,
                                                 const source::Directive &directive) {
  const source::TokenRange condition = directive.operands();
  const source::TokenIndex name = condition.end - (tokens[condition.end - 1] == ")" ? 2 : 1);
  const bool isPlain =
      isOneOf(directive.name, {"if", "ifdef"}) &&
      (condition.size() == 1 || (tokens[condition.first] == "defined" && condition.size() <= 4));
  return isPlain && tokens[name].isIdentifier() && !tokens[name].text.starts_with("__HIP")
             ? std::optional(name)
             : std::nullopt;
}

bool speaksOfWarps(const source::Token &token) {
  const std::string word = toLower(token.text);
  return token.isIdentifier() &&
         (contains(word, "warp") || contains(word, "wave") || contains(word, "shfl") ||
          contains(word, "ballot") || contains(word, "lane"));
}

} // namespace

OwnSwitch::OwnSwitch(const ProjectView &view) {
  for (const project::SourceFile &source : view.project.sources)
    for (const project::Include &include : source.includes) {
      const source::TokenizedText &tokens = *source.tokens;
      const int branch = tokens[include.token].branch;
      if (!macro.empty() || branch < 0 || include.source || !include.spelling.starts_with("hip/") ||
          std::ranges::count(tokens.branches(), branch, &source::Branch::previous) != 1)
        continue;
      const source::Branch &other = *std::ranges::find(tokens.branches(), branch, &source::Branch::previous);
      if (const auto name = switchTestedBy(tokens, tokens.directives()[tokens.branches()[branch].directive]);
          name && tokens.directives()[other.directive].name == "else") {
        file = &source;
        token = *name;
        macro = tokens[*name].text;
      }
    }
  // PyTorch defines this one itself.
  for (const project::SourceFile &source : view.project.sources)
    for (source::TokenIndex index = 0; view.project.usesPyTorch && index < source.tokens->size(); ++index)
      if (const source::TokenizedText &tokens = *source.tokens;
          macro != "USE_ROCM" && tokens[index] == "USE_ROCM" && tokens.directiveOf(index) != nullptr &&
          tokens.directiveOf(index)->opens >= 0) {
        file = &source;
        token = index;
        macro = tokens[index].text;
      }
  if (macro.empty())
    return;
  for (const project::SourceFile &source : view.project.sources)
    for (source::TokenIndex index = 0; index < source.tokens->size(); ++index)
      if (const source::TokenizedText &tokens = *source.tokens;
          tokens[index].branch >= 0 && speaksOfWarps(tokens[index]) &&
          source::isGuardedBy(tokens, index, {macro}) && !source::isForNvidiaOnly(tokens, index, macro))
        setsWarpWidth = true;
}

} // namespace hipshift::rewrite
