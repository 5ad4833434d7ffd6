#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// What kernels of both vendors ask of the emulator: clocks, malloc and free. KernelBuilder makes the calls.
HostFunctions deviceServices();

} // namespace hipshift::emulator
