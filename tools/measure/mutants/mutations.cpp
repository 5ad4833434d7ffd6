#include "tools/measure/mutants/mutations.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <map>

namespace hipshift::measure {
namespace {

using source::TokenIndex;
using source::TokenizedText;
using source::TokenKind;

const std::map<std::string_view, std::string_view> otherOperators = {
    {"+", "-"},   {"-", "+"},   {"*", "+"},   {"/", "*"},   {"%", "/"},   {"<", "<="},  {"<=", "<"},
    {">", ">="},  {">=", ">"},  {"==", "!="}, {"!=", "=="}, {"&&", "||"}, {"||", "&&"}, {"+=", "-="},
    {"-=", "+="}, {"*=", "+="}, {"<<", ">>"}, {">>", "<<"}, {"&", "|"},   {"|", "&"},   {"^", "|"}};

const std::map<std::string_view, std::string_view> plainUpdates = {
    {"atomicAdd", "old + value"},
    {"atomicSub", "old - value"},
    {"atomicOr", "old | value"},
    {"atomicAnd", "old & value"},
    {"atomicXor", "old ^ value"},
    {"atomicMin", "value < old ? value : old"},
    {"atomicMax", "value > old ? value : old"}};

class Mutator {
public:
  explicit Mutator(const TokenizedText &tokens) : tokens_(tokens) {}

  void inDeviceCode(TokenIndex index) {
    const source::Token &token = tokens_[index];
    if (const auto other = otherOperators.find(token.text);
        other != otherOperators.end() && followsValue(index))
      add("operator", index, index, std::string(other->second));
    if (token.kind == TokenKind::Number)
      add("constant", index, index, fmt::format("({} + 1)", token.text));
    if (token == "[" && followsValue(index) && !isType(index - 2))
      add("index", index, closing(index),
          fmt::format("[({}) ^ 1]", tokens_.spelling({index + 1, closing(index)})));
    if (const auto update = plainUpdates.find(token.text); update != plainUpdates.end())
      add("atomic", index, index,
          fmt::format("[](auto *at, auto value) {{ auto old = *at; *at = {}; return old; }}",
                      update->second));
    if (startsStatement(index))
      remove(contains(token.text, "sync") || contains(token.text, "fence") ? "barrier" : "statement", index);
  }

  void inHostCode(TokenIndex index) {
    const std::string_view name = tokens_[index].text;
    if (tokens_[index + 1] == "<<<" && startsStatement(index))
      remove("statement", index);
    if (tokens_[index + 1] != "(")
      return;
    if (isOneOf(name, {"hipDeviceSynchronize", "hipStreamSynchronize", "hipEventSynchronize",
                       "hipStreamWaitEvent"}))
      add("wait", index, closing(index + 1), "hipSuccess");
    if (name.starts_with("hipMemcpy") || name.starts_with("hipMemset"))
      add("statement", index, closing(index + 1), "hipSuccess");
  }

  std::vector<Mutation> found;

private:
  [[nodiscard]] bool isType(TokenIndex index) const {
    return isOneOf(tokens_[index].text, {"int", "unsigned", "char", "short", "long", "float", "double",
                                         "bool", "void", "const", "auto", "template"}) ||
           tokens_[index].text.ends_with("_t");
  }

  /// Leaves out most pointers' stars and signs.
  [[nodiscard]] bool followsValue(TokenIndex index) const {
    const source::Token &before = tokens_[index - 1];
    return before == ")" || before == "]" || before.kind == TokenKind::Number ||
           (before.isIdentifier() && !isType(index - 1) && before != "return" &&
            !tokens_[index + 1].text.starts_with("__"));
  }

  /// Not a declaration, nor a loop or a branch.
  [[nodiscard]] bool startsStatement(TokenIndex index) const {
    return isOneOf(tokens_[index - 1].text, {";", "{", "}"}) && tokens_[index].isIdentifier() &&
           !isType(index) &&
           !isOneOf(tokens_[index].text, {"if", "else", "for", "while", "do", "switch", "case", "return"}) &&
           isOneOf(tokens_[index + 1].text, {"=", "[", "(", "+=", "-=", "*=", "/=", ".", "->", "++", "<<<"});
  }

  [[nodiscard]] TokenIndex closing(TokenIndex open) const {
    int depth = 0;
    for (TokenIndex index = open; index < tokens_.size(); ++index) {
      depth += (isOneOf(tokens_[index].text, {"(", "[", "{"}) ? 1 : 0) -
               (isOneOf(tokens_[index].text, {")", "]", "}"}) ? 1 : 0);
      if (depth == 0)
        return index;
    }
    return open;
  }

  void remove(const std::string &kind, TokenIndex first) {
    TokenIndex end = first;
    for (; end < tokens_.size() && !isOneOf(tokens_[end].text, {";", ")", "}"}); end = closing(end) + 1) {
    }
    if (tokens_[end] == ";")
      add(kind, first, end - 1, "");
  }

  void add(const std::string &kind, TokenIndex first, TokenIndex last, const std::string &replacement) {
    // The lines stay where they are, so that a verdict's lines can be held against the mutation's.
    const std::string_view old = tokens_.spelling({first, last + 1});
    const auto lost = std::ranges::count(old, '\n') - std::ranges::count(replacement, '\n');
    found.push_back({kind, tokens_.position(tokens_[first].offset).line, tokens_[first].offset,
                     tokens_[last].end(),
                     replacement + std::string(std::max<std::ptrdiff_t>(lost, 0), '\n')});
  }

  const TokenizedText &tokens_;
};

} // namespace

std::vector<Mutation> mutationsOf(const TokenizedText &tokens, const std::set<unsigned> &deviceLines) {
  Mutator mutator(tokens);
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (tokens[index].directive >= 0)
      continue;
    if (deviceLines.contains(tokens.position(tokens[index].offset).line))
      mutator.inDeviceCode(index);
    else
      mutator.inHostCode(index);
  }
  return std::move(mutator.found);
}

} // namespace hipshift::measure
