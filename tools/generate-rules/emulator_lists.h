#pragma once

#include "lib/support/files.h"

#include <map>

namespace hipshift::generator {

/// What an emulator is built from, by file name, for the runtime whose headers are in `includeFolder`. `api`
/// is "cuda" or "hip".
///
/// - unimplemented.cpp: for each function, a weak definition that stops the run and names it.
/// - error_names.inc, driver_error_names.inc: each error with its name, in the headers' order.
/// - aliases: linker options that lead the functions for per-thread default streams to the plain ones.
std::map<std::string, std::string> emulatorLists(std::string_view api, const fs::path &includeFolder);

} // namespace hipshift::generator
