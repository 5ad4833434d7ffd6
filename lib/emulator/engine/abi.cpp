#include "lib/emulator/engine/abi.h"

#include <algorithm>

#include <emmintrin.h>

namespace hipshift::emulator {

// NOLINTBEGIN(portability-simd-intrinsics): no compiler makes a mask of comparisons by itself.
std::uint64_t lanesWith(const Row<std::uint32_t> &row, std::uint32_t value, unsigned count) {
  const __m128i wanted = _mm_set1_epi32(static_cast<int>(value));
  const auto four = [&](unsigned lane) {
    return _mm_cmpeq_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i *>(&row[lane])), wanted);
  };
  std::uint64_t lanes = 0;
  for (unsigned lane = 0; lane < count; lane += 16)
    lanes |=
        static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(
            _mm_packs_epi32(four(lane), four(lane + 4)), _mm_packs_epi32(four(lane + 8), four(lane + 12)))))
        << lane;
  return lanes;
}
// NOLINTEND(portability-simd-intrinsics)

void readLanes(const Lanes &lanes, std::uint64_t) {
  const Lanes taking = lanes;
  taking.forEach([&](unsigned lane) {
    const std::uint32_t source = taking.operand(lane, 2);
    taking.registers->words[lane] =
        taking.isActive(source) ? taking.operand(source, 0) : taking.operand(lane, 1);
  });
}

void collectVotes(const Lanes &lanes, std::uint64_t) {
  std::fill_n(&lanes.result(0), lanes.width,
              lanes.active & ~lanesWith(lanes.registers->operands[0], 0, lanes.width));
}

} // namespace hipshift::emulator
