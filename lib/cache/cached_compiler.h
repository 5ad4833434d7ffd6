#pragma once

#include "lib/support/process.h"

namespace hipshift::cache {

/// Runs GCC, Clang or nvcc on one source, unless an earlier run succeeded with the same command and files. It
/// then writes what that run wrote to the file after -o, and gives what it printed. The object may name
/// another temporary folder or time, so it is for checks. `treeListing` changes when a file is added that an
/// #include could find first.
ProcessResult compileOnce(Command command, const std::string &treeListing);

/// The files that a compiler's -MF file lists for its first target.
Arguments prerequisitesIn(std::string_view rule);

} // namespace hipshift::cache
