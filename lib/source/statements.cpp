#include "lib/source/statements.h"

#include "lib/source/syntax.h"
#include "lib/support/text.h"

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

std::optional<TokenIndex> pastBracket(const TokenizedText &tokens, TokenIndex open) {
  const std::optional<TokenIndex> close = closingBracket(tokens, open);
  return close ? std::optional(*close + 1) : std::nullopt;
}

/// Statements nest without braces too, as in a long chain of `else if`.
constexpr int deepestStatement = 4096;

std::optional<TokenIndex> endAtDepth(const TokenizedText &tokens, TokenIndex first, int depth) {
  const auto endOf = [&](TokenIndex inner) {
    return depth < deepestStatement ? endAtDepth(tokens, inner, depth + 1) : std::nullopt;
  };
  if (tokens[first] == "{")
    return pastBracket(tokens, first);
  if (isOneOf(tokens[first].text, {"if", "for", "while", "switch"})) {
    const std::optional<TokenIndex> body = pastBracket(tokens, first + 1);
    const std::optional<TokenIndex> end = body ? endOf(*body) : std::nullopt;
    return end && tokens[first] == "if" && tokens[*end] == "else" ? endOf(*end + 1) : end;
  }
  if (tokens[first] == "do") {
    const std::optional<TokenIndex> condition = endOf(first + 1);
    return condition ? endOf(*condition) : std::nullopt;
  }
  for (TokenIndex index = first; index < tokens.size() && tokens[index] != "}"; ++index) {
    if (tokens[index] == ";")
      return index + 1;
    if (isOneOf(tokens[index].text, {"(", "[", "{"}))
      index = closingBracket(tokens, index).value_or(tokens.size());
  }
  return std::nullopt;
}

} // namespace

std::optional<TokenIndex> statementEnd(const TokenizedText &tokens, TokenIndex first) {
  return endAtDepth(tokens, first, 0);
}

std::optional<TokenIndex> openingBracket(const TokenizedText &tokens, TokenIndex close) {
  int depth = 0;
  for (TokenIndex index = close; index < tokens.size(); --index) {
    if (tokens[index].directive != tokens[close].directive)
      continue;
    depth += isOneOf(tokens[index].text, {")", "]", "}"}) ? 1 : 0;
    if (isOneOf(tokens[index].text, {"(", "[", "{"}) && --depth == 0)
      return index;
  }
  return std::nullopt;
}

std::optional<TokenIndex> enclosingBrace(const TokenizedText &tokens, TokenIndex index) {
  const int directive = tokens[index].directive;
  int depth = 0;
  while (index-- > 0) {
    if (tokens[index].directive != directive)
      continue;
    depth += tokens[index] == "}" ? 1 : 0;
    if (tokens[index] == "{" && depth-- == 0)
      return index;
  }
  return std::nullopt;
}

std::optional<FunctionBody> enclosingFunction(const TokenizedText &tokens, TokenIndex index) {
  for (std::optional<TokenIndex> brace = enclosingBrace(tokens, index); brace;
       brace = enclosingBrace(tokens, *brace)) {
    TokenIndex before = *brace - 1;
    while (isOneOf(tokens[before].text, {"const", "volatile", "noexcept", "override"}))
      --before;
    const std::optional<TokenIndex> parameters =
        tokens[before] == ")" ? openingBracket(tokens, before) : std::nullopt;
    if (parameters &&
        !isOneOf(tokens[*parameters - 1].text, {"if", "for", "while", "switch", "catch", "constexpr"}))
      return FunctionBody{*parameters - 1, {*brace, pastBracket(tokens, *brace).value_or(tokens.size())}};
  }
  return std::nullopt;
}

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

} // namespace hipshift::source
