#pragma once

#include "lib/support/process.h"

#include <optional>

namespace hipshift::cache {

/// Runs GCC, Clang or nvcc on one source, unless an earlier run succeeded with the same command and files. It
/// then writes what that run wrote to the file after -o, and gives what it printed. The object may name
/// an earlier time. `treeListing` changes when a file is added that an
/// #include could find first.
ProcessResult compileOnce(Command command, const std::string &treeListing);

/// The word after `option`.
std::optional<std::string> valueAfter(const Arguments &arguments, std::string_view option);

/// The files that a compiler's -MF file lists for its first target.
Arguments prerequisitesIn(std::string_view rule);

} // namespace hipshift::cache
