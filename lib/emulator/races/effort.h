#pragma once

#include <cstdint>
#include <string_view>

// Bounds the cost of looking for races. Effort is counted in words and not in seconds, so that every run of a
// program is watched alike.
namespace hipshift::emulator {

/// What the next launch of this kernel may spend; 0 if it is not to be watched.
std::int64_t effortAllowedFor(std::string_view kernel);
void spendEffort(std::string_view kernel, std::int64_t words);

} // namespace hipshift::emulator
