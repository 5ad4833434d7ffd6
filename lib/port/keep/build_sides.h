#pragma once

#include "lib/support/files.h"

namespace hipshift::port {

/// A Makefile or CMake file that does what `ported` does if USE_HIP is on, and otherwise what `original`
/// does. `relative` is its path in the tree.
std::string withHipSwitch(const fs::path &relative, std::string_view original, std::string_view ported);

} // namespace hipshift::port
