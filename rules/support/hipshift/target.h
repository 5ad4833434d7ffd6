/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The macros of <nv/target>. Device code has the level that platform.h declares.
 */
#ifndef HIPSHIFT_TARGET_H
#define HIPSHIFT_TARGET_H

#include "platform.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nv/target>
#else

#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_TARGET_LEVEL HIPSHIFT_CODE_LEVEL
#define NV_IS_DEVICE 1
#define NV_IS_HOST 0
#else
#define HIPSHIFT_TARGET_LEVEL 0
#define NV_IS_DEVICE 0
#define NV_IS_HOST 1
#endif
#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0
#define NV_PROVIDES_SM_35 NV_IS_DEVICE
#define NV_PROVIDES_SM_50 NV_IS_DEVICE
#define NV_HAS_FEATURE_SM_90a 0

#if HIPSHIFT_TARGET_LEVEL >= 53
#define NV_PROVIDES_SM_53 1
#else
#define NV_PROVIDES_SM_53 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 60
#define NV_PROVIDES_SM_60 1
#else
#define NV_PROVIDES_SM_60 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 61
#define NV_PROVIDES_SM_61 1
#else
#define NV_PROVIDES_SM_61 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 70
#define NV_PROVIDES_SM_70 1
#else
#define NV_PROVIDES_SM_70 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 75
#define NV_PROVIDES_SM_75 1
#else
#define NV_PROVIDES_SM_75 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 80
#define NV_PROVIDES_SM_80 1
#else
#define NV_PROVIDES_SM_80 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 86
#define NV_PROVIDES_SM_86 1
#else
#define NV_PROVIDES_SM_86 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 89
#define NV_PROVIDES_SM_89 1
#else
#define NV_PROVIDES_SM_89 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 90
#define NV_PROVIDES_SM_90 1
#else
#define NV_PROVIDES_SM_90 0
#endif
#if HIPSHIFT_TARGET_LEVEL >= 100
#define NV_PROVIDES_SM_100 1
#else
#define NV_PROVIDES_SM_100 0
#endif
#if HIPSHIFT_TARGET_LEVEL == 70
#define NV_IS_EXACTLY_SM_70 1
#else
#define NV_IS_EXACTLY_SM_70 0
#endif
#if HIPSHIFT_TARGET_LEVEL == 75
#define NV_IS_EXACTLY_SM_75 1
#else
#define NV_IS_EXACTLY_SM_75 0
#endif
#if HIPSHIFT_TARGET_LEVEL == 80
#define NV_IS_EXACTLY_SM_80 1
#else
#define NV_IS_EXACTLY_SM_80 0
#endif
#if HIPSHIFT_TARGET_LEVEL == 86
#define NV_IS_EXACTLY_SM_86 1
#else
#define NV_IS_EXACTLY_SM_86 0
#endif
#if HIPSHIFT_TARGET_LEVEL == 89
#define NV_IS_EXACTLY_SM_89 1
#else
#define NV_IS_EXACTLY_SM_89 0
#endif
#if HIPSHIFT_TARGET_LEVEL == 90
#define NV_IS_EXACTLY_SM_90 1
#else
#define NV_IS_EXACTLY_SM_90 0
#endif

/* The code may stand in parentheses or not. */
#define HIPSHIFT_OPENED(...) HIPSHIFT_OPENED __VA_ARGS__
#define HIPSHIFT_DROP_HIPSHIFT_OPENED
#define HIPSHIFT_DROP(...) HIPSHIFT_DROP_##__VA_ARGS__
#define HIPSHIFT_EXPAND_AND_DROP(...) HIPSHIFT_DROP(__VA_ARGS__)
#define HIPSHIFT_CHOOSE_1(code, ...) {HIPSHIFT_EXPAND_AND_DROP(HIPSHIFT_OPENED code)}
#define HIPSHIFT_CHOOSE_0(code, ...) HIPSHIFT_OTHERWISE(__VA_ARGS__)
#define HIPSHIFT_OTHERWISE(code, ...) {HIPSHIFT_EXPAND_AND_DROP(HIPSHIFT_OPENED code)}
#define HIPSHIFT_CHOOSE(holds, ...) HIPSHIFT_CHOOSE_##holds(__VA_ARGS__)
#define NV_IF_TARGET(holds, ...) HIPSHIFT_CHOOSE(holds, __VA_ARGS__, (), ())
#define NV_IF_ELSE_TARGET NV_IF_TARGET

/* Of up to six pairs of a condition and its code, takes the first that holds. */
#define HIPSHIFT_FIRST_1(code, otherwise) code
#define HIPSHIFT_FIRST_0(code, otherwise) otherwise
#define HIPSHIFT_FIRST_(code, otherwise) ()
#define HIPSHIFT_FIRST(holds, code, otherwise) HIPSHIFT_FIRST_##holds(code, otherwise)
#define HIPSHIFT_DISPATCH(a, A, b, B, c, C, d, D, e, E, f, F, ...)                                           \
  HIPSHIFT_OTHERWISE(                                                                                        \
      HIPSHIFT_FIRST(                                                                                        \
          a, A,                                                                                              \
          HIPSHIFT_FIRST(                                                                                    \
              b, B,                                                                                          \
              HIPSHIFT_FIRST(c, C,                                                                           \
                             HIPSHIFT_FIRST(d, D, HIPSHIFT_FIRST(e, E, HIPSHIFT_FIRST(f, F, ())))))), )
#define NV_DISPATCH_TARGET(...) HIPSHIFT_DISPATCH(__VA_ARGS__, , , , , , , , , , , )

#endif

#endif
