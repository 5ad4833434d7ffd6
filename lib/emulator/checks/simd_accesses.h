#pragma once

#include "lib/emulator/checks/accesses.h"
#include "lib/emulator/simd/simd.h"

// In SIMD, one test clears the range of neighbouring lanes. Any other access goes lane by lane.
namespace hipshift::emulator {

/// Marks the plain loads and stores for `simdMemory`, and returns the other accesses.
std::vector<Access> markForSimd(const std::vector<Access> &accesses, Alignment alignment);

const simd::Memory &simdMemory();

/// What `emu.access_lanes` is told of an access.
namespace lane_access {
enum : std::uint32_t { Writes = 1, Aligned = 2, InShared = 4, InPrivate = 8 };
} // namespace lane_access

} // namespace hipshift::emulator
