#include "lib/ptx/syntax/constants.h"

#include <array>

namespace hipshift::ptx {
namespace {

constexpr int deepest = 64;

/// 0 for a word that is no operator. A shift arrives as two words.
std::size_t bindingOf(std::string_view word) {
  constexpr std::array<std::string_view, 6> levels = {"|", "^", "&", "<>", "+-", "*/"};
  for (std::size_t level = 0; level < levels.size() && word.size() == 1; ++level)
    if (levels.at(level).find(word) != std::string_view::npos)
      return level + 1;
  return 0;
}

std::uint64_t apply(char operation, std::uint64_t left, std::uint64_t right) {
  // With a top bit set, these would depend on whether the constants count as signed.
  if ((operation == '/' || operation == '>') && (left | right) >> 63 != 0)
    throw Refusal("a constant divides or shifts a negative number");
  if (operation == '/' ? right == 0 : (operation == '<' || operation == '>') && right > 63)
    throw Refusal("a constant divides by zero or shifts too far");
  switch (operation) {
  case '|':
    return left | right;
  case '^':
    return left ^ right;
  case '&':
    return left & right;
  case '<':
    return left << right;
  case '>':
    return left >> right;
  case '+':
    return left + right;
  case '-':
    return left - right;
  case '*':
    return left * right;
  default:
    return left / right;
  }
}

std::uint64_t finish(WordReader &reader, std::uint64_t left, std::size_t stopAt, int depth);

std::uint64_t term(WordReader &reader, int depth) {
  if (depth > deepest)
    throw Refusal("a constant is nested too deeply");
  if (reader.accept("-"))
    return -term(reader, depth + 1);
  if (reader.accept("~"))
    return ~term(reader, depth + 1);
  if (!reader.accept("("))
    return reader.integer();
  const std::uint64_t value = finish(reader, term(reader, depth + 1), 0, depth + 1);
  reader.expect(")");
  return value;
}

/// Takes the operators that bind more than `stopAt`.
std::uint64_t finish(WordReader &reader, std::uint64_t left, std::size_t stopAt, int depth) {
  while (isAtOperator(reader) && bindingOf(reader.peek()) > stopAt) {
    const std::string_view operation = reader.take();
    if (operation == "<" || operation == ">")
      reader.expect(operation);
    left = apply(operation.front(), left, finish(reader, term(reader, depth), bindingOf(operation), depth));
  }
  return left;
}

} // namespace

bool isAtOperator(const WordReader &reader) {
  if (bindingOf(reader.peek()) == 0)
    return false;
  return !WordReader(reader.peekSecond()).isAtName();
}

std::uint64_t readConstant(WordReader &reader) { return finishConstant(reader, term(reader, 0)); }
std::uint64_t finishConstant(WordReader &reader, std::uint64_t first) { return finish(reader, first, 0, 0); }

} // namespace hipshift::ptx
