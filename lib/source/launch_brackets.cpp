#include "lib/source/launch_brackets.h"
#include "lib/support/text.h"

#include "lib/source/syntax.h"

namespace hipshift::source {
namespace {

/// The tokens from `first` that spell three of `bracket` and nothing else; empty if they do not.
TokenRange threeBrackets(const TokenizedText &tokens, TokenIndex first, char bracket) {
  std::size_t count = 0;
  TokenIndex end = first;
  while (count < 3 && !tokens[end].text.empty() &&
         tokens[end].text.find_first_not_of(bracket) == std::string_view::npos)
    count += tokens[end++].text.size();
  return {first, count == 3 ? end : first};
}

} // namespace

std::vector<TokenRange> spacedLaunchBrackets(const TokenizedText &tokens) {
  std::vector<TokenRange> spaced;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (!tokens[index].text.starts_with('<'))
      continue;
    const TokenRange opening = threeBrackets(tokens, index, '<');
    if (opening.size() == 0 || tokens[index - 1] == "operator")
      continue;
    for (index = opening.end; index < tokens.size() && tokens[index] != ";"; ++index) {
      if (const TokenRange closing = threeBrackets(tokens, index, '>');
          closing.size() > 0 && tokens[closing.end] == "(") {
        for (const TokenRange brackets : {opening, closing})
          if (brackets.size() > 1)
            spaced.push_back(brackets);
        break;
      }
      if (tokens[index] == "(")
        index = closingBracket(tokens, index).value_or(index);
    }
  }
  return spaced;
}

std::vector<TokenRange> launchesInDeviceCode(const TokenizedText &tokens) {
  std::vector<TokenRange> launches;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (!isOneOf(tokens[index].text, {"__global__", "__device__"}) || tokens[index].directive >= 0)
      continue;
    TokenRange head{index - std::min<TokenIndex>(index, 1), index};
    while (head.end < tokens.size() && !isOneOf(tokens[head.end].text, {";", "{"}))
      ++head.end;
    const std::optional<TokenIndex> end = closingBracket(tokens, head.end);
    if (!end || mentions(tokens, head, {"__host__"}))
      continue;
    for (index = head.end; index < *end; ++index)
      if (tokens[index] == "<<<")
        launches.push_back({index, index});
      else if (tokens[index] == ">>>" && !launches.empty() && launches.back().size() == 0)
        launches.back().end = index + 1;
  }
  std::erase_if(launches, [](TokenRange launch) { return launch.size() == 0; });
  return launches;
}

} // namespace hipshift::source
