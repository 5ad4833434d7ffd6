#pragma once

#include "lib/emulator/device/program.h"
#include "lib/emulator/isa/ptx/code/linked_code.h"

namespace hipshift::emulator::nvidia {

/// The flags of a __constant__ variable's allocation.
inline constexpr unsigned constantVariable = 1;

/// Allocates and initialises one device's variables. The managed ones are those of `earlier`, if there is
/// one.
DeviceVariables loadPtxVariables(const LinkedCode &code, int device, const DeviceVariables *earlier);

} // namespace hipshift::emulator::nvidia
