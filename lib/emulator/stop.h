#pragma once

#include <string_view>

// The two ways in which the emulator ends a program. Neither returns control, so nothing can be made up
// after.
namespace hipshift::emulator {

/// The program is wrong. Exits with 134, as ROCm's abort on a GPU fault does.
[[noreturn]] void stopAtFault(std::string_view message);

/// The emulator cannot tell, because it lacks `what`. Exits with 3.
[[noreturn]] void stopAtUnsupported(std::string_view what);

} // namespace hipshift::emulator
