#pragma once

#include "lib/ptx/syntax/statement.h"

#include <string_view>

namespace hipshift::ptx {

/// The value of a word that starts with a digit. Throws Refusal.
Operand numberOf(std::string_view word, bool negative);

/// Takes words from the front of a text. Throws Refusal.
class WordReader {
public:
  explicit WordReader(std::string_view text) : rest_(text) { take(); }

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
  /// Passes over the text before the next `end` that is outside braces, and returns it. `end` itself is next.
  std::string_view textBefore(char end);

  /// The instruction or directive that messages name.
  std::string subject;

private:
  std::string_view word_;
  std::string_view rest_;
};

} // namespace hipshift::ptx
