#include "lib/rewrite/locks.h"

#include "lib/source/statements.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <cctype>

namespace hipshift::rewrite {
namespace {

using source::Call;
using source::TokenIndex;
using source::TokenizedText;
using source::TokenRange;

/// The names in an address, which are the same in `&s->lock`, `(int *)&s->lock` and `s->lock`.
std::string namesIn(const TokenizedText &tokens, TokenRange range) {
  std::string names;
  for (TokenIndex index = range.first; index < range.end; ++index)
    if (tokens[index].isIdentifier() && !isOneOf(tokens[index].text, {"volatile", "int", "unsigned"}))
      names.append(tokens[index].text) += ' ';
  return names;
}

std::optional<Call> atomicAt(const TokenizedText &tokens, TokenIndex index) {
  std::optional<Call> call = isAtomicWrite(tokens[index].text) ? source::callAt(tokens, index) : std::nullopt;
  return call && call->arguments.size() >= 2 ? call : std::nullopt;
}

/// A compare-and-swap that expects a value which was read before belongs to a lock-free update, not to a
/// lock.
bool triesToLock(const TokenizedText &tokens, const Call &call, bool loopDoesNothingElse) {
  const std::string_view name = tokens[call.name].text;
  if (name.starts_with("atomicCAS"))
    return isConstant(tokens, call.arguments[1]) &&
           (loopDoesNothingElse || isConstant(tokens, call.arguments.back()));
  if (name.starts_with("__nv_atomic_compare_exchange"))
    return call.arguments.size() > 2 && (loopDoesNothingElse || isConstant(tokens, call.arguments[2]));
  return (name.starts_with("atomicExch") || name.starts_with("atomicOr") ||
          isOneOf(name, {"__nv_atomic_exchange_n", "__nv_atomic_fetch_or"})) &&
         isConstant(tokens, call.arguments[1]) && tokens.spelling(call.arguments[1]) != "0" &&
         !isOneOf(tokens[call.name - 1].text, {";", "{", "}"});
}

bool picksOneThread(const TokenizedText &tokens, TokenIndex conditionEnd) {
  const std::optional<TokenIndex> open =
      tokens[conditionEnd] == ")" ? source::openingBracket(tokens, conditionEnd) : std::nullopt;
  if (!open || tokens[*open - 1] != "if")
    return false;
  const TokenRange condition = {*open + 1, conditionEnd};
  const std::string text = toLower(tokens.spelling(condition));
  return (text.ends_with("== 0") || text.ends_with("==0") || text.starts_with('!')) &&
         !source::mentions(tokens, condition, {"%", "&", "||"}) && !contains(text, "lane") &&
         (contains(text, "thread") || contains(text, "tid"));
}

} // namespace

bool isAtomicWrite(std::string_view function) {
  return function.starts_with("atomic") || (function.starts_with("__nv_atomic_") &&
                                            !contains(function, "load") && !contains(function, "fence"));
}

bool isConstant(const TokenizedText &tokens, TokenRange expression) {
  if (tokens[expression.first] == "-")
    ++expression.first;
  const source::Token &token = tokens[expression.first];
  const bool inCapitals = token.isIdentifier() && std::ranges::none_of(token.text, [](unsigned char letter) {
                            return std::islower(letter) != 0;
                          });
  return expression.size() == 1 &&
         (token.kind == source::TokenKind::Number || inCapitals || isOneOf(token.text, {"true", "false"}));
}

bool writesLock(const TokenizedText &tokens, TokenRange range, TokenRange lock) {
  const std::string wanted = namesIn(tokens, lock);
  TokenIndex statement = range.first;
  for (TokenIndex index = range.first; index < range.end; ++index) {
    if (const std::optional<Call> call = atomicAt(tokens, index);
        call && namesIn(tokens, call->arguments.front()) == wanted)
      return true;
    if (tokens[index] == "=" && namesIn(tokens, {statement, index}) == wanted)
      return true;
    if (isOneOf(tokens[index].text, {";", "{", "}"}))
      statement = index + 1;
  }
  return false;
}

std::optional<LockLoop> lockLoopAt(const TokenizedText &tokens, TokenIndex first) {
  if (!isOneOf(tokens[first].text, {"while", "do", "for"}))
    return std::nullopt;
  const std::optional<TokenIndex> end = source::statementEnd(tokens, first);
  for (TokenIndex index = first + 1; end && index < *end; ++index) {
    // The attempt belongs to the innermost loop; the `while` of a `do` is no loop of its own.
    if (isOneOf(tokens[index].text, {"for", "do"}) ||
        (tokens[index] == "while" && !(tokens[first] == "do" && source::statementEnd(tokens, index) == end)))
      return std::nullopt;
    const std::optional<Call> call = atomicAt(tokens, index);
    if (!call)
      continue;
    const bool releases = writesLock(tokens, {call->close, *end}, call->arguments.front());
    const bool doesNothingElse = !source::mentions(tokens, {call->close, *end}, {"=", "++", "+="}) &&
                                 !source::mentions(tokens, {first, index}, {"++"});
    // A loop that moves on to another address probes a table.
    const bool staysPut = !source::mentions(tokens, call->arguments.front(), {"[", "+"}) || doesNothingElse;
    if (triesToLock(tokens, *call, doesNothingElse || releases) &&
        (releases || (staysPut && (tokens[first] != "for" || tokens[first + 2] == ";"))))
      return LockLoop{{first, *end}, call->arguments.front(), releases};
  }
  return std::nullopt;
}

bool isForOneThread(const TokenizedText &tokens, TokenIndex index) {
  for (std::optional<TokenIndex> start = index; start; start = source::enclosingBrace(tokens, *start))
    if (picksOneThread(tokens, *start - 1))
      return true;
  return false;
}

} // namespace hipshift::rewrite
