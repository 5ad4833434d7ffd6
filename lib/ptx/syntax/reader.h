#pragma once

#include "lib/ptx/syntax/parser.h"

namespace hipshift::ptx {

/// Takes words, operands and instructions from the front of a text. Throws Refusal.
class Reader {
public:
  explicit Reader(std::string_view text) : rest_(text) { take(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view peek() const { return word_; }
  [[nodiscard]] std::string_view peekSecond() const;
  std::string_view take();
  bool accept(std::string_view word);
  void expect(std::string_view word);
  [[noreturn]] void fail(std::string_view expected) const;

  [[nodiscard]] bool isAtName() const;
  [[nodiscard]] bool isAtNumber() const;
  std::string name();
  std::uint64_t integer();
  std::vector<std::string> dottedWords();
  /// A name or a number. Arithmetic on integers gives its value.
  Operand scalar();
  Instruction instruction();

  /// Passes over the text before the next `end` that is outside braces, and returns it. `end` itself is next.
  std::string_view textBefore(char end);

  /// The instruction or directive that messages name.
  std::string subject;

private:
  Operand operand();
  Operand list(Operand::Kind kind, std::string_view closing);
  Operand address();

  std::string_view word_;
  std::string_view rest_;
};

} // namespace hipshift::ptx
