#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace hipshift::emu {

/// Formats a kernel's printf: the format string, then each argument as one word or, for %s, as a string.
/// Strings end in NUL and are padded to whole words. Formatting stops where the arguments run out.
std::string formatDevicePrintf(std::span<const std::uint64_t> words);

} // namespace hipshift::emu
