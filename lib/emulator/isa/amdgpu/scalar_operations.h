#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

inline constexpr const char *scalarOperationPrefix = "emu.amdgcn.";

/// Instructions that are easier to say in C++ than in IR, named by the prefix and the rest of their
/// intrinsic's name. Each takes its operands' bits, zero-extended, and returns its result's.
const HostFunctions &scalarOperations();

} // namespace hipshift::emulator
