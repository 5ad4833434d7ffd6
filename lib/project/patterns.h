#pragma once

#include "lib/support/files.h"

#include <vector>

namespace hipshift::project {

/// Whether a pattern matches the file or a folder above it. As in .gitignore, one without a slash matches at
/// any depth, `*` stays within a name, and `**` stands for any number of folders.
bool matchesAny(const std::vector<std::string> &patterns, const fs::path &relative);

} // namespace hipshift::project
