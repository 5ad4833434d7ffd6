#pragma once

#include "lib/emulator/engine/abi.h"

// What translated PTX calls in the emulator.
namespace hipshift::emulator::nvidia {

/// Directed rounding, floating-point atomics, and what else is easier to say in C++ than in IR.
HostFunctions arithmeticFunctions();
/// printf, assert, and what an address leads to.
HostFunctions systemFunctions();
HostFunctions textureFunctions();
/// Copies that are under way, and barriers in shared memory.
HostFunctions asynchronousFunctions();

/// In the order of the x86's control register.
enum class Rounding : std::uint32_t { Nearest, Down, Up, Zero };
enum class Arithmetic : std::uint32_t { Add, Multiply, MultiplyAdd, Divide, SquareRoot };
enum class FloatFormat : std::uint32_t { Half, BrainFloat, Single, Double };

} // namespace hipshift::emulator::nvidia
