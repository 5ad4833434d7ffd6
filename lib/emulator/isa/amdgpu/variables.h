#pragma once

#include "lib/emulator/device/program.h"

namespace hipshift::emulator {

/// Allocates and initialises a code object's variables, in AMD's data layout.
DeviceVariables loadAmdVariables(std::string_view bitcode, int device);

} // namespace hipshift::emulator
