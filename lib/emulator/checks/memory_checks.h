#pragma once

#include "lib/emulator/checks/accesses.h"
#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// Puts a bounds test before each of the program's memory accesses.
void addMemoryChecks(const std::vector<Access> &accesses, Alignment alignment);

/// What those tests call when they cannot clear an access by themselves.
HostFunctions memoryCheckHostFunctions();

/// What is wrong with an access that no allocation of `device`'s holds, as in "write of 4 bytes out of
/// bounds: ...".
std::string describeBadAccess(const void *address, std::size_t bytes, bool writes, int device);

} // namespace hipshift::emulator
