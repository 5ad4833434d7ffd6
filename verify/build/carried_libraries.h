#pragma once

#include "lib/support/files.h"

#include <map>

namespace hipshift::build {

/// The shared libraries that a program needs on another machine, each with its file here. The C library,
/// NVIDIA's driver and ROCm must be that machine's own, so they are left out with what only they need.
std::map<std::string, fs::path> librariesToCarry(const fs::path &program);

} // namespace hipshift::build
