#pragma once

#include "lib/support/error.h"
#include "lib/support/files.h"

// toml++ asserts on some malformed table headers, just before it reports them properly.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace hipshift::formats {

/// Parses a TOML file whose `format` key must be a version from 1 to `newestFormat`.
toml::table readVersionedToml(const fs::path &file, int newestFormat);

} // namespace hipshift::formats
