#include "lib/source/conditions.h"

#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <array>

namespace hipshift::source {
namespace {

/// From the weakest; 0 for any other token.
int precedenceOf(std::string_view operation) {
  constexpr std::array<std::string_view, 8> groups = {
      " || ", " && ", " | ", " == != ", " < > <= >= ", " << ", " + - ", " * / "};
  const auto *found = std::ranges::find_if(
      groups, [&](std::string_view group) { return contains(group, " " + std::string(operation) + " "); });
  return found != groups.end() && !operation.empty() ? static_cast<int>(found - groups.begin()) + 1 : 0;
}

Value applied(std::string_view operation, Value left, Value right) {
  if (isOneOf(operation, {"&&", "||"})) {
    const bool decisive = operation == "||";
    if ((left && (*left != 0) == decisive) || (right && (*right != 0) == decisive))
      return decisive ? 1 : 0;
    return left && right ? Value(decisive ? 0 : 1) : std::nullopt;
  }
  constexpr std::int64_t largest = std::int64_t{1} << 31;
  if (!left || !right || std::abs(*left) > largest || std::abs(*right) > largest)
    return std::nullopt;
  if (precedenceOf(operation) == precedenceOf("==") || precedenceOf(operation) == precedenceOf("<")) {
    const bool holds = *left == *right
                           ? operation.ends_with('=') && operation != "!="
                           : operation == "!=" || operation.starts_with(*left < *right ? '<' : '>');
    return holds ? 1 : 0;
  }
  switch (operation.front()) {
  case '+':
    return *left + *right;
  case '-':
    return *left - *right;
  case '*':
    return *left * *right;
  case '|':
    return *left | *right;
  case '<':
    return *right >= 0 && *right < 31 ? Value(*left * (std::int64_t{1} << *right)) : std::nullopt;
  default:
    return *right != 0 ? Value(*left / *right) : std::nullopt;
  }
}

class Evaluator {
public:
  Evaluator(const TokenizedText &tokens, TokenRange range, const std::function<Value(TokenRange)> &valueOf)
      : tokens_(tokens), rest_(range), valueOf_(valueOf) {}

  Value whole() {
    const Value value = binary(1);
    return rest_.first == rest_.end ? value : std::nullopt;
  }

private:
  Value binary(int weakest) {
    Value left = operand();
    while (rest_.first < rest_.end && precedenceOf(tokens_[rest_.first].text) >= weakest) {
      const std::string_view operation = tokens_[rest_.first++].text;
      left = applied(operation, left, binary(precedenceOf(operation) + 1));
    }
    return left;
  }

  Value operand() {
    std::size_t negations = 0;
    for (; rest_.first < rest_.end && tokens_[rest_.first] == "!"; ++rest_.first)
      ++negations;
    const Value value = primary();
    return value && negations > 0 ? Value((*value != 0) == (negations % 2 == 0) ? 1 : 0) : value;
  }

  Value primary() {
    const TokenIndex first = rest_.first++;
    if (first >= rest_.end)
      return std::nullopt;
    if (tokens_[first].kind == TokenKind::Number)
      return std::strtoll(std::string(tokens_[first].text).c_str(), nullptr, 0);
    if (tokens_[first] == "(") {
      rest_.first = closingBracket(tokens_, first).value_or(rest_.end) + 1;
      return rest_.first <= rest_.end ? evaluate(tokens_, {first + 1, rest_.first - 1}, valueOf_)
                                      : std::nullopt;
    }
    while (rest_.first < rest_.end && precedenceOf(tokens_[rest_.first].text) == 0 &&
           tokens_[rest_.first] != "?")
      rest_.first = (isOneOf(tokens_[rest_.first].text, {"(", "["})
                         ? closingBracket(tokens_, rest_.first).value_or(rest_.end)
                         : rest_.first) +
                    1;
    return rest_.first <= rest_.end && tokens_[first].isIdentifier() ? valueOf_({first, rest_.first})
                                                                     : std::nullopt;
  }

  const TokenizedText &tokens_;
  TokenRange rest_;
  const std::function<Value(TokenRange)> &valueOf_;
};

} // namespace

Value evaluate(const TokenizedText &tokens, TokenRange expression,
               const std::function<Value(TokenRange)> &valueOf) {
  return Evaluator(tokens, expression, valueOf).whole();
}

} // namespace hipshift::source
