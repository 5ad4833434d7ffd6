#pragma once

#include "verify/emulator/executor/abi.h"

namespace hipshift::emu {

/// What a kernel's printf and assert write their requests into.
void *hostcallBuffer();

/// Hostcalls, the clocks, and malloc and free.
HostFunctions serviceFunctions();

} // namespace hipshift::emu
