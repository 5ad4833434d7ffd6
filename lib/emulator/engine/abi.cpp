#include "lib/emulator/engine/abi.h"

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

} // namespace hipshift::emulator
