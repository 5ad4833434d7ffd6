#pragma once

#include "lib/source/tokens.h"

#include <string>
#include <vector>

namespace hipshift::buildfile {

/// A piece of a build file's text, with its place in the file.
struct Word {
  std::string_view text{};
  source::Offset begin = 0;

  [[nodiscard]] source::Offset end() const { return begin + static_cast<source::Offset>(text.size()); }
  [[nodiscard]] Word slice(std::size_t from, std::size_t count = std::string_view::npos) const;
  /// Without the blanks and line continuations at either end.
  [[nodiscard]] Word trimmed() const;
};

using Words = std::vector<Word>;

/// Stands, in expanded text, for what only running the build would tell.
inline constexpr char unknownText = '\x01';

inline bool isKnown(std::string_view expanded) {
  return expanded.find(unknownText) == std::string_view::npos;
}

bool isNameCharacter(char character);

/// The text after a byte-order mark, if there is one.
Word wholeText(std::string_view text);

/// The length of the blank or line continuation at `index`, or 0.
std::size_t blankAt(std::string_view text, std::size_t index);

/// One past the `$(...)` or `${...}` at `index`; `index` if none starts there or it is not closed.
std::size_t referenceEnd(std::string_view text, std::size_t index);

/// Splits as a shell would. Quotes and references stay whole, and `;`, `&&`, `||` and `|` are words.
Words shellWords(Word range);

bool isShellOperator(std::string_view word);

/// A word without its quotes and escapes.
std::string unquoted(std::string_view word);

/// The parts of `text` between blanks, whatever quotes it has.
std::vector<std::string> blankSeparated(std::string_view text);

} // namespace hipshift::buildfile
