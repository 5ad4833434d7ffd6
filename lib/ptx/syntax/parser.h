#pragma once

#include "lib/ptx/syntax/statement.h"

#include <string_view>

namespace hipshift::ptx {

/// The statements of a function's body, or of a part of one. Throws Refusal.
std::vector<Statement> parse(std::string_view text);

/// The words and punctuation of any text, without its comments. A word keeps its dots: `ld.shared::cta.u32`.
std::vector<std::string_view> lex(std::string_view text);

} // namespace hipshift::ptx
