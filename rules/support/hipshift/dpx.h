/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's dynamic programming (DPX) functions: fused minima, maxima and sums, for host and device.
 */
#ifndef HIPSHIFT_DPX_H
#define HIPSHIFT_DPX_H

#include "simd.h"

namespace hipshift {

#define HIPSHIFT_DPX_OF_TWO(T, name, ...)                                                                    \
  HIPSHIFT_INTRINSIC T name(T a, T b) { return HIPSHIFT_NATIVE_OR(__##name(a, b), __VA_ARGS__); }
#define HIPSHIFT_DPX_OF_THREE(T, name, ...)                                                                  \
  HIPSHIFT_INTRINSIC T name(T a, T b, T c) { return HIPSHIFT_NATIVE_OR(__##name(a, b, c), __VA_ARGS__); }

/* These also say whether `a` won, which it does in a tie. */
#define HIPSHIFT_DPX_CHOICE(T, name, choose)                                                                 \
  HIPSHIFT_INTRINSIC T name(T a, T b, bool *a_won) {                                                         \
    const T chosen = choose(a, b);                                                                           \
    *a_won = chosen == a;                                                                                    \
    return chosen;                                                                                           \
  }
#define HIPSHIFT_DPX_LANE_CHOICE(name, choose)                                                               \
  HIPSHIFT_INTRINSIC unsigned name(unsigned a, unsigned b, bool *a_won_high, bool *a_won_low) {              \
    const unsigned chosen = choose(a, b);                                                                    \
    *a_won_high = (chosen ^ a) >> 16 == 0;                                                                   \
    *a_won_low = (chosen ^ a) << 16 == 0;                                                                    \
    return chosen;                                                                                           \
  }

// clang-format off
HIPSHIFT_DPX_OF_THREE(int, vimax3_s32, intrinsics::greatest(intrinsics::greatest(a, b), c))
HIPSHIFT_DPX_OF_THREE(int, viaddmax_s32, intrinsics::greatest(int(unsigned(a) + unsigned(b)), c))
HIPSHIFT_DPX_OF_THREE(int, vimax3_s32_relu, intrinsics::greatest(vimax3_s32(a, b, c), 0))
HIPSHIFT_DPX_OF_THREE(int, viaddmax_s32_relu, intrinsics::greatest(viaddmax_s32(a, b, c), 0))
HIPSHIFT_DPX_OF_TWO(int, vimax_s32_relu, intrinsics::greatest(intrinsics::greatest(a, b), 0))
HIPSHIFT_DPX_CHOICE(int, vibmax_s32, intrinsics::greatest)
HIPSHIFT_DPX_OF_THREE(unsigned, vimax3_u32, intrinsics::greatest(intrinsics::greatest(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmax_u32, intrinsics::greatest(a + b, c))
HIPSHIFT_DPX_CHOICE(unsigned, vibmax_u32, intrinsics::greatest)
HIPSHIFT_DPX_OF_THREE(unsigned, vimax3_s16x2, vmaxs2(vmaxs2(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmax_s16x2, vmaxs2(vadd2(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, vimax3_s16x2_relu, vmaxs2(vimax3_s16x2(a, b, c), 0))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmax_s16x2_relu, vmaxs2(viaddmax_s16x2(a, b, c), 0))
HIPSHIFT_DPX_OF_TWO(unsigned, vimax_s16x2_relu, vmaxs2(vmaxs2(a, b), 0))
HIPSHIFT_DPX_LANE_CHOICE(vibmax_s16x2, vmaxs2)
HIPSHIFT_DPX_OF_THREE(unsigned, vimax3_u16x2, vmaxu2(vmaxu2(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmax_u16x2, vmaxu2(vadd2(a, b), c))
HIPSHIFT_DPX_LANE_CHOICE(vibmax_u16x2, vmaxu2)

HIPSHIFT_DPX_OF_THREE(int, vimin3_s32, intrinsics::least(intrinsics::least(a, b), c))
HIPSHIFT_DPX_OF_THREE(int, viaddmin_s32, intrinsics::least(int(unsigned(a) + unsigned(b)), c))
HIPSHIFT_DPX_OF_THREE(int, vimin3_s32_relu, intrinsics::greatest(vimin3_s32(a, b, c), 0))
HIPSHIFT_DPX_OF_THREE(int, viaddmin_s32_relu, intrinsics::greatest(viaddmin_s32(a, b, c), 0))
HIPSHIFT_DPX_OF_TWO(int, vimin_s32_relu, intrinsics::greatest(intrinsics::least(a, b), 0))
HIPSHIFT_DPX_CHOICE(int, vibmin_s32, intrinsics::least)
HIPSHIFT_DPX_OF_THREE(unsigned, vimin3_u32, intrinsics::least(intrinsics::least(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmin_u32, intrinsics::least(a + b, c))
HIPSHIFT_DPX_CHOICE(unsigned, vibmin_u32, intrinsics::least)
HIPSHIFT_DPX_OF_THREE(unsigned, vimin3_s16x2, vmins2(vmins2(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmin_s16x2, vmins2(vadd2(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, vimin3_s16x2_relu, vmaxs2(vimin3_s16x2(a, b, c), 0))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmin_s16x2_relu, vmaxs2(viaddmin_s16x2(a, b, c), 0))
HIPSHIFT_DPX_OF_TWO(unsigned, vimin_s16x2_relu, vmaxs2(vmins2(a, b), 0))
HIPSHIFT_DPX_LANE_CHOICE(vibmin_s16x2, vmins2)
HIPSHIFT_DPX_OF_THREE(unsigned, vimin3_u16x2, vminu2(vminu2(a, b), c))
HIPSHIFT_DPX_OF_THREE(unsigned, viaddmin_u16x2, vminu2(vadd2(a, b), c))
HIPSHIFT_DPX_LANE_CHOICE(vibmin_u16x2, vminu2)
// clang-format on

#undef HIPSHIFT_DPX_LANE_CHOICE
#undef HIPSHIFT_DPX_CHOICE
#undef HIPSHIFT_DPX_OF_THREE
#undef HIPSHIFT_DPX_OF_TWO

} // namespace hipshift

#endif
