#pragma once

#include <string>
#include <string_view>

namespace hipshift::source {

/// What a string literal holds. Escapes for other characters than line ends, tabs, quotes and the backslash
/// stay as they are written.
std::string valueOfLiteral(std::string_view literal);

/// A literal for each line of the text, with `between` between them.
std::string asLiterals(std::string_view text, std::string_view between);

} // namespace hipshift::source
