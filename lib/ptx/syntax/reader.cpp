#include "lib/ptx/syntax/reader.h"

#include "lib/ptx/syntax/constants.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <utility>

namespace hipshift::ptx {
namespace {

Operand computed(std::uint64_t bits) {
  return {
      .kind = Operand::Kind::Integer, .text = std::to_string(static_cast<std::int64_t>(bits)), .bits = bits};
}

} // namespace

Operand Reader::scalar() {
  if (isOneOf(peek(), {"(", "~"}) || (peek() == "-" && !Reader(peekSecond()).isAtNumber()))
    return computed(readConstant(*this));
  const bool negative = accept("-");
  if (isAtNumber()) {
    const Operand first = numberOf(take(), negative);
    return first.kind == Operand::Kind::Integer && isAtOperator(*this)
               ? computed(finishConstant(*this, first.bits))
               : first;
  }
  const bool negated = accept("!");
  return {.text = name(), .negated = negated};
}

Operand Reader::list(Operand::Kind kind, std::string_view closing) {
  Operand result{.kind = kind};
  if (kind == Operand::Kind::Vector || peek() != closing)
    do
      result.parts.push_back(scalar());
    while (accept(","));
  expect(closing);
  return result;
}

Operand Reader::address() {
  Operand result{.kind = Operand::Kind::Address, .parts = {scalar()}};
  if (accept(",")) {
    result.kind = Operand::Kind::Texel;
    result.parts.push_back(accept("{") ? list(Operand::Kind::Vector, "}") : scalar());
  } else if (accept("+") || peek() == "-") {
    result.parts.push_back(scalar());
  }
  expect("]");
  return result;
}

Operand Reader::operand() {
  if (accept("["))
    return address();
  if (subject.starts_with("call") && accept("("))
    return list(Operand::Kind::List, ")");
  Operand first = accept("{") ? list(Operand::Kind::Vector, "}") : scalar();
  if (accept("+"))
    return {.kind = Operand::Kind::Sum, .parts = {std::move(first), scalar()}};
  return accept("|") ? Operand{.kind = Operand::Kind::Pair, .parts = {std::move(first), scalar()}} : first;
}

Instruction Reader::instruction() {
  subject.clear();
  Instruction result;
  if (accept("@")) {
    result.guard.negated = accept("!");
    result.guard.text = name();
  }
  subject = name();
  const std::vector<std::string_view> parts = split(subject, '.');
  result.opcode = parts.front();
  result.modifiers.assign(parts.begin() + 1, parts.end());
  for (std::string &modifier : dottedWords())
    result.modifiers.push_back(std::move(modifier));
  if (peek() != ";")
    result.operands.push_back(operand());
  while (accept(","))
    result.operands.push_back(operand());
  expect(";");
  return result;
}

} // namespace hipshift::ptx
