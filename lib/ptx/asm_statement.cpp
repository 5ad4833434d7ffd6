#include "lib/ptx/asm_statement.h"

#include "lib/ptx/syntax/parser.h"
#include "lib/source/string_literals.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::ptx {
namespace {

using source::TokenIndex;
using source::TokenizedText;
using source::TokenRange;

/// The body of the file's only definition of the macro, if it is nothing but string literals.
std::optional<TokenRange> stringMacro(const TokenizedText &tokens, TokenIndex name) {
  std::vector<TokenRange> bodies;
  for (const source::Directive &directive : tokens.directives())
    if (directive.name == "define" && tokens[directive.operands().first] == tokens[name].text)
      bodies.push_back({directive.operands().first + 1, directive.tokens.end});
  // A definition under a condition of its own may give way to one from elsewhere.
  if (bodies.size() != 1 || source::isMacroParameter(tokens, name) ||
      (tokens[bodies[0].first].branch >= 0 &&
       tokens[bodies[0].first].branch != source::includeGuardBranch(tokens)) ||
      source::anyToken(tokens, bodies[0],
                       [](const source::Token &token) { return token.kind != source::TokenKind::String; }))
    return std::nullopt;
  return bodies[0];
}

std::string joinedStrings(const TokenizedText &tokens, TokenRange range, AsmStatement &statement) {
  std::string text;
  for (TokenIndex index = range.first; index < range.end; ++index) {
    if (tokens[index].kind == source::TokenKind::String)
      text += source::valueOfLiteral(tokens[index].text);
    else if (const std::optional<TokenRange> body = stringMacro(tokens, index))
      text += joinedStrings(tokens, *body, statement);
    else
      statement.unreadable = fmt::format("its text depends on '{}'", tokens[index].text);
  }
  return text;
}

/// The template, outputs, inputs and clobbers. `::` is one token but two separators.
std::vector<TokenRange> sectionsOf(const TokenizedText &tokens, TokenRange range) {
  std::vector<TokenRange> sections = {range};
  for (TokenIndex index = range.first; index < range.end; ++index) {
    if (tokens[index] == "(") {
      index = source::closingBracket(tokens, index).value_or(range.end);
    } else if (isOneOf(tokens[index].text, {":", "::"})) {
      sections.back().end = index;
      if (tokens[index] == "::")
        sections.push_back({index, index});
      sections.push_back({index + 1, range.end});
    }
  }
  return sections;
}

void addOperand(const TokenizedText &tokens, TokenRange range, AsmStatement &statement) {
  if (tokens[range.first] == "[" && tokens[range.first + 2] == "]") {
    statement.text = replaceAll(statement.text, fmt::format("%[{}]", tokens[range.first + 1].text),
                                fmt::format("%{}", statement.operands.size()));
    range.first += 3;
  }
  const TokenIndex open = range.first + 1;
  const std::optional<TokenIndex> close = source::closingBracket(tokens, open);
  // nvcc forgives a missing comma between operands.
  if (tokens[open] == "(" && close && *close + 1 < range.end && tokens[*close + 1].text.starts_with('"')) {
    addOperand(tokens, {range.first, *close + 1}, statement);
    addOperand(tokens, {*close + 1, range.end}, statement);
    return;
  }
  if (tokens[open] != "(" || close != range.end - 1 || open + 2 >= range.end) {
    statement.unreadable = fmt::format("its operands depend on '{}'", tokens[range.first].text);
    return;
  }
  statement.operands.push_back({.constraint = joinedStrings(tokens, {range.first, open}, statement),
                                .expression = {open + 1, range.end - 1}});
}

bool isInDeviceFunction(const TokenizedText &tokens, TokenIndex index) {
  for (auto brace = enclosingBrace(tokens, index); brace; brace = enclosingBrace(tokens, *brace)) {
    TokenRange head{*brace, *brace};
    while (head.first > 0 && !isOneOf(tokens[head.first - 1].text, {";", "{", "}"}))
      --head.first;
    if (source::mentions(tokens, head, {"__device__", "__global__"}))
      return !source::mentions(tokens, head, {"__host__"});
  }
  return false;
}

/// ARM's vector instructions have types such as .u32 too, but all of them start with "v".
bool isPtxWord(std::string_view word) {
  const std::vector<std::string_view> parts = split(word, '.');
  if (parts.size() < 2)
    return false;
  if (isOneOf(parts[0], {"bar", "barrier", "membar", "cp", "ld", "st", "atom", "red", "vote", "prefetch",
                         "cvt", "griddepcontrol", "wgmma", "mbarrier"}))
    return !isOneOf(parts[1], {"b", "h", "w", "d"});
  return std::any_of(parts.begin() + 1, parts.end(), [&](std::string_view part) {
    return isOneOf(part, {"reg", "pragma", "pred", "b16", "b32", "b64", "f16x2", "bf16", "sync", "aligned",
                          "approx", "cta", "cluster", "gpu", "sys", "proxy"}) ||
           (!word.starts_with('v') &&
            isOneOf(part, {"u16", "u32", "u64", "s16", "s32", "s64", "f16", "f32", "f64"}));
  });
}

} // namespace

std::optional<AsmStatement> asmStatementAt(const TokenizedText &tokens, TokenIndex index) {
  if (!isOneOf(tokens[index].text, {"asm", "__asm", "__asm__"}) || source::isProse(tokens, index) ||
      source::isMacroBeingDefined(tokens, index))
    return std::nullopt;
  TokenIndex open = index + 1;
  while (tokens[open].isIdentifier() && tokens[open].directive == tokens[index].directive)
    ++open;
  const std::optional<TokenIndex> close =
      tokens[open] == "(" ? source::closingBracket(tokens, open) : std::nullopt;
  if (!close)
    return std::nullopt;

  AsmStatement statement{.tokens = {index, *close + 1}};
  const std::vector<TokenRange> sections = sectionsOf(tokens, {open + 1, *close});
  statement.text = joinedStrings(tokens, sections[0], statement);
  for (std::size_t section = 1; section < std::min<std::size_t>(sections.size(), 3); ++section)
    if (sections[section].size() > 0)
      for (const TokenRange operand : source::splitAt(tokens, sections[section], ","))
        addOperand(tokens, operand, statement);
  statement.text = replaceAll(replaceAll(statement.text, "%%", "%"), "%=", "");
  if (source::anyToken(tokens, statement.tokens, [&](const source::Token &token) {
        return token.directive != tokens[index].directive;
      }))
    statement.unreadable = "a preprocessor directive stands inside it";
  return statement;
}

bool isPtx(const TokenizedText &tokens, const AsmStatement &statement) {
  const std::vector<std::string_view> words = lex(statement.text);
  if (std::ranges::any_of(words, isPtxWord))
    return true;
  if (words.size() == 2 && isOneOf(words[0], {"trap", "exit", "brkpt"}) && words[1] == ";")
    return true;
  const auto hasConstraint = [&](std::string_view letters) {
    return std::ranges::any_of(statement.operands, [letters](const AsmOperand &operand) {
      return operand.constraint.find_first_of(letters) != std::string::npos;
    });
  };
  // Memory operands and these registers are a host's or AMD's.
  if (hasConstraint("vsabcgmqxSD"))
    return false;
  const bool inDeviceFunction = isInDeviceFunction(tokens, statement.tokens.first);
  // Where macros hide the instruction, PTX's constraints or its closing semicolon give it away.
  if (!statement.unreadable.empty())
    return inDeviceFunction || hasConstraint("hlf") ||
           (std::ranges::count(words, ";") > 0 &&
            source::mentions(tokens, {0, tokens.size()}, {"__device__", "__global__"}));
  // An empty statement without operands is a compiler barrier, which every compiler takes.
  if (words.empty())
    return hasConstraint("hlf") ||
           (inDeviceFunction && !(statement.operands.empty() && trim(statement.text).empty()));
  return inDeviceFunction && !contains(words[0], "_") && isOneOf(words.back(), {";", "{", "}"});
}

} // namespace hipshift::ptx
