#pragma once

#include "lib/buildfile/read/words.h"

#include <optional>

namespace hipshift::buildfile::cmake {

struct Argument {
  /// As written, and without its quotes or brackets.
  Word whole;
  Word content;

  [[nodiscard]] bool isQuoted() const { return whole.text.starts_with('"'); }
};

struct Invocation {
  /// In lower case, as CMake takes it.
  std::string name{};
  Word nameWord{};
  /// Parentheses inside a condition are arguments too.
  std::vector<Argument> arguments{};
  /// From the name to the closing parenthesis.
  Word whole{};

  /// The content of an argument; empty past the last.
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return index < arguments.size() ? arguments[index].content.text : std::string_view();
  }
  [[nodiscard]] bool has(std::string_view content) const;
};

struct Script {
  std::vector<Invocation> commands;
  /// Where the text stops being CMake, if it does.
  std::optional<source::Offset> error{};
};

Script parse(std::string_view text);

} // namespace hipshift::buildfile::cmake
