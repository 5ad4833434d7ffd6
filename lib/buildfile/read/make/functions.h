#pragma once

#include "lib/support/files.h"

#include <vector>

namespace hipshift::buildfile::make {

/// What the `%` of `pattern` stands for in `word`. A pattern without one matches only itself.
std::optional<std::string> stemOf(std::string_view pattern, std::string_view word);

/// `pattern` with its `%` replaced.
std::string withStem(std::string pattern, std::string_view stem);

/// The result of one of Make's text and file name functions, given its expanded arguments.
std::string applyFunction(std::string_view name, std::vector<std::string> arguments, const fs::path &folder);

} // namespace hipshift::buildfile::make
