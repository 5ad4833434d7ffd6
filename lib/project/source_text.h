#pragma once

#include "lib/project/project.h"

#include <variant>

namespace hipshift::project {

/// A source with only its `tokens` and `amdSides`, or why it cannot be treated as a source.
std::variant<SourceFile, std::string> readSource(const fs::path &path);

} // namespace hipshift::project
