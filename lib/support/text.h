#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines of `text` without their LF or CRLF. A final line end starts no further line.
std::vector<std::string_view> splitLines(std::string_view text);

std::string join(const std::vector<std::string> &parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

/// `text` with control characters made visible, so that a program's output cannot drive the terminal.
std::string printable(std::string_view text);

/// A command as a POSIX shell would take it.
std::string shellCommand(const std::vector<std::string> &arguments);

/// The variable's value; empty when it is not set.
std::string environmentVariable(const char *name);

} // namespace hipshift
