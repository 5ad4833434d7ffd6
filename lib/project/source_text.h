#pragma once

#include "lib/project/project.h"

#include <variant>

namespace hipshift::project {

/// A source's tokens, or why it cannot be treated as a source.
std::variant<std::unique_ptr<const source::TokenizedText>, std::string> readSource(const fs::path &path);

} // namespace hipshift::project
