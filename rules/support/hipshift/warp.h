/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's warp functions for code that was ported to HIP. A warp has 32 lanes on every GPU: on a 64-lane
 * wavefront each half is one warp, with its own lane numbers and 32-bit masks.
 *
 * A wavefront's lanes reach a call together or not at all, so on AMD a member mask only selects the lanes
 * whose votes count. Lanes that a mask names from different branches of an `if` do not wait for each other;
 * hipshift reports such code.
 */
#ifndef HIPSHIFT_WARP_H
#define HIPSHIFT_WARP_H

#include <hip/hip_runtime.h>
#include <new>

namespace hipshift {

constexpr int warp_size = 32;

#ifdef __HIPCC__
#define HIPSHIFT_WARP_FUNCTION __device__ __forceinline__

#ifdef __HIP_PLATFORM_NVIDIA__

HIPSHIFT_WARP_FUNCTION unsigned lane_id() {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}
HIPSHIFT_WARP_FUNCTION unsigned activemask() { return __activemask(); }
HIPSHIFT_WARP_FUNCTION void syncwarp(unsigned mask = ~0u) { __syncwarp(mask); }
HIPSHIFT_WARP_FUNCTION unsigned ballot_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote); }
HIPSHIFT_WARP_FUNCTION int any_sync(unsigned mask, int vote) { return __any_sync(mask, vote); }
HIPSHIFT_WARP_FUNCTION int all_sync(unsigned mask, int vote) { return __all_sync(mask, vote); }
HIPSHIFT_WARP_FUNCTION int uni_sync(unsigned mask, int vote) { return __uni_sync(mask, vote); }

#define HIPSHIFT_SHUFFLE(name, Selector, source, route)                                                      \
  template <class T>                                                                                         \
  HIPSHIFT_WARP_FUNCTION auto name(unsigned mask, T value, Selector selector, int width = warp_size)         \
      -> decltype(__##name(mask, value, selector, width)) {                                                  \
    return __##name(mask, value, selector, width);                                                           \
  }

#else

/* The lane's number in its wavefront. */
HIPSHIFT_WARP_FUNCTION unsigned wave_lane() {
  const unsigned low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
  return __builtin_amdgcn_wavefrontsize() == 32 ? low : __builtin_amdgcn_mbcnt_hi(~0u, low);
}
HIPSHIFT_WARP_FUNCTION unsigned lane_id() { return wave_lane() % warp_size; }

HIPSHIFT_WARP_FUNCTION unsigned ballot_sync(unsigned mask, int vote) {
  const unsigned long long wave = __ballot(vote);
  return mask &
         static_cast<unsigned>(__builtin_amdgcn_wavefrontsize() == 32 ? wave : wave >> (wave_lane() & 32));
}
HIPSHIFT_WARP_FUNCTION unsigned activemask() { return ballot_sync(~0u, 1); }
HIPSHIFT_WARP_FUNCTION int any_sync(unsigned mask, int vote) { return ballot_sync(mask, vote) != 0; }
HIPSHIFT_WARP_FUNCTION int all_sync(unsigned mask, int vote) { return !any_sync(mask, !vote); }
HIPSHIFT_WARP_FUNCTION int uni_sync(unsigned mask, int vote) {
  return all_sync(mask, vote) | all_sync(mask, !vote);
}

/* The lanes are in step already; this keeps memory accesses from moving across it. */
HIPSHIFT_WARP_FUNCTION void syncwarp(unsigned = ~0u) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

/* These need no address, and those with DPP no trip through the unit of shared memory. */
HIPSHIFT_WARP_FUNCTION int read_partner(int word, unsigned bit) {
  return bit == 1   ? __builtin_amdgcn_update_dpp(0, word, 0xB1, 0xF, 0xF, true)  /* quad_perm:[1,0,3,2] */
         : bit == 2 ? __builtin_amdgcn_update_dpp(0, word, 0x4E, 0xF, 0xF, true)  /* quad_perm:[2,3,0,1] */
         : bit == 8 ? __builtin_amdgcn_update_dpp(0, word, 0x128, 0xF, 0xF, true) /* row_ror:8 */
         : bit == 4 ? __builtin_amdgcn_ds_swizzle(word, 0x101F)
                    : __builtin_amdgcn_ds_swizzle(word, 0x401F);
}

/* From the lane that is so much higher or lower, within a row of 16. */
HIPSHIFT_WARP_FUNCTION int read_in_row(int word, unsigned step, bool is_higher) {
#define HIPSHIFT_SHIFT(amount)                                                                               \
  (is_higher ? __builtin_amdgcn_update_dpp(0, word, 0x100 + amount, 0xF, 0xF, true)                          \
             : __builtin_amdgcn_update_dpp(0, word, 0x110 + amount, 0xF, 0xF, true))
  return step == 1 ? HIPSHIFT_SHIFT(1) : step == 2 ? HIPSHIFT_SHIFT(2) : HIPSHIFT_SHIFT(4);
#undef HIPSHIFT_SHIFT
}

/* How `read_wave_lane` finds its lane. All but the first need a constant step that is a power of two. */
enum class lane_route { addressed, flipped, higher, lower };

/* `value` as lane `source` of the wavefront has it. */
template <class T>
HIPSHIFT_WARP_FUNCTION T read_wave_lane(T value, unsigned source, lane_route route = lane_route::addressed,
                                        unsigned step = 0, bool stays = false) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof value);
  for (int &word : words) {
    const int read = route == lane_route::addressed ? __builtin_amdgcn_ds_bpermute(source * 4, word)
                     : route == lane_route::flipped ? read_partner(word, step)
                                                    : read_in_row(word, step, route == lane_route::higher);
    word = route != lane_route::addressed && stays ? word : read;
  }
  __builtin_memcpy(static_cast<void *>(&value), words, sizeof value);
  return value;
}

/* The route for a constant step in groups of `size`. No fixed pattern of every chip shifts across rows. */
HIPSHIFT_WARP_FUNCTION lane_route fixed_route(lane_route wanted, unsigned step, unsigned size) {
  if (wanted == lane_route::addressed || step == 0 || step >= size || (step & (step - 1)) != 0)
    return lane_route::addressed;
  return wanted == lane_route::flipped || 2 * step == size ? lane_route::flipped
         : size <= 16                                      ? wanted
                                                           : lane_route::addressed;
}

/* CUDA has no shuffle for the narrow integers, so they come back as int. */
template <class T> struct shuffled {
  typedef T type;
};
template <> struct shuffled<bool> : shuffled<int> {};
template <> struct shuffled<char> : shuffled<int> {};
template <> struct shuffled<signed char> : shuffled<int> {};
template <> struct shuffled<unsigned char> : shuffled<int> {};
template <> struct shuffled<short> : shuffled<int> {};
template <> struct shuffled<unsigned short> : shuffled<int> {};

/* In `source`, `self` is the caller's lane, `place` its place in its group of `width`, and `step` the
 * selector. As a const, `is_fixed` would be settled before the call is inlined. */
#define HIPSHIFT_SHUFFLE(name, Selector, source, route)                                                      \
  template <class T>                                                                                         \
  HIPSHIFT_WARP_FUNCTION typename shuffled<T>::type name(unsigned, T value, Selector selector,               \
                                                         int width = warp_size) {                            \
    const unsigned self = wave_lane(), size = width, place = self & (size - 1), step = selector & 31;        \
    bool is_fixed = __builtin_constant_p(step) && __builtin_constant_p(size);                                \
    const lane_route wanted = lane_route::route;                                                             \
    return read_wave_lane<typename shuffled<T>::type>(                                                       \
        value, source, fixed_route(is_fixed ? wanted : lane_route::addressed, step, size), step,             \
        wanted != lane_route::flipped && (source) == self);                                                  \
  }

#endif

HIPSHIFT_SHUFFLE(shfl_sync, int, self - place + (step & (size - 1)), addressed)
HIPSHIFT_SHUFFLE(shfl_up_sync, unsigned, place >= step ? self - step : self, lower)
HIPSHIFT_SHUFFLE(shfl_down_sync, unsigned, place + step < size ? self + step : self, higher)
HIPSHIFT_SHUFFLE(shfl_xor_sync, int, (self ^ step) < self - place + size ? self ^ step : self, flipped)
#undef HIPSHIFT_SHUFFLE

#ifdef __HIP_PLATFORM_NVIDIA__
template <class T> HIPSHIFT_WARP_FUNCTION unsigned match_any_sync(unsigned mask, T value) {
  return __match_any_sync(mask, value);
}
#else
/* Values match by their bits. Each round settles the lanes that match the first one left. */
template <class T> HIPSHIFT_WARP_FUNCTION unsigned match_any_sync(unsigned mask, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  unsigned matching = 0;
  for (unsigned long long left = __ballot(1); left != 0;) {
    const unsigned long long same = __ballot(bits == read_wave_lane(bits, __builtin_ctzll(left)));
    if (same >> wave_lane() & 1)
      matching = static_cast<unsigned>(same >> (wave_lane() & 32));
    left &= ~same;
  }
  return matching & mask;
}
#endif

template <class T> HIPSHIFT_WARP_FUNCTION unsigned match_all_sync(unsigned mask, T value, int *all) {
  *all = match_any_sync(mask, value) == ballot_sync(mask, 1);
  return *all ? mask : 0;
}

/* Combines the values of the mask's lanes; each of them gets the result. */
template <class T, class Combine>
HIPSHIFT_WARP_FUNCTION T reduce_lanes(unsigned mask, T value, Combine combine) {
  const unsigned members = ballot_sync(mask, 1);
  if (members == ~0u) {
    for (int step = warp_size / 2; step > 0; step /= 2)
      value = combine(value, shfl_xor_sync(members, value, step));
    return value;
  }
  T total = shfl_sync(members, value, __ffs(members) - 1);
  for (unsigned left = members & (members - 1); left != 0; left &= left - 1)
    total = combine(total, shfl_sync(members, value, __ffs(left) - 1));
  return total;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define HIPSHIFT_REDUCE(name, T, combination)                                                                \
  HIPSHIFT_WARP_FUNCTION T name(unsigned mask, T value) { return __##name(mask, value); }
#else
#define HIPSHIFT_REDUCE(name, T, combination)                                                                \
  HIPSHIFT_WARP_FUNCTION T name(unsigned mask, T value) {                                                    \
    return reduce_lanes(mask, value, [](T a, T b) -> T { return combination; });                             \
  }
#endif
HIPSHIFT_REDUCE(reduce_add_sync, unsigned, a + b)
HIPSHIFT_REDUCE(reduce_min_sync, unsigned, a < b ? a : b)
HIPSHIFT_REDUCE(reduce_max_sync, unsigned, a < b ? b : a)
HIPSHIFT_REDUCE(reduce_add_sync, int, 0u + a + b)
HIPSHIFT_REDUCE(reduce_min_sync, int, a < b ? a : b)
HIPSHIFT_REDUCE(reduce_max_sync, int, a < b ? b : a)
HIPSHIFT_REDUCE(reduce_and_sync, unsigned, a &b)
HIPSHIFT_REDUCE(reduce_or_sync, unsigned, a | b)
HIPSHIFT_REDUCE(reduce_xor_sync, unsigned, a ^ b)
#undef HIPSHIFT_REDUCE

/* The forms from before CUDA 9, which act on whichever lanes are active. */
template <class T, class... Rest> HIPSHIFT_WARP_FUNCTION T shfl(T value, Rest... rest) {
  return shfl_sync(activemask(), value, rest...);
}
template <class T, class... Rest> HIPSHIFT_WARP_FUNCTION T shfl_up(T value, Rest... rest) {
  return shfl_up_sync(activemask(), value, rest...);
}
template <class T, class... Rest> HIPSHIFT_WARP_FUNCTION T shfl_down(T value, Rest... rest) {
  return shfl_down_sync(activemask(), value, rest...);
}
template <class T, class... Rest> HIPSHIFT_WARP_FUNCTION T shfl_xor(T value, Rest... rest) {
  return shfl_xor_sync(activemask(), value, rest...);
}
HIPSHIFT_WARP_FUNCTION unsigned ballot(int vote) { return ballot_sync(activemask(), vote); }
HIPSHIFT_WARP_FUNCTION int any(int vote) { return any_sync(activemask(), vote); }
HIPSHIFT_WARP_FUNCTION int all(int vote) { return all_sync(activemask(), vote); }

/* The statement that follows runs for one lane of the wavefront after another, so that a lane that waits for
 * a lock never keeps its holder from releasing it. NVIDIA's lanes make progress by themselves. */
#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPSHIFT_ONE_LANE_AT_A_TIME
#define HIPSHIFT_ONE_WARP_AT_A_TIME
#define HIPSHIFT_LANES_REJOIN
#else
#define HIPSHIFT_ONE_LANE_AT_A_TIME                                                                          \
  for (unsigned long long hipshift_waiting = __ballot(1); hipshift_waiting != 0;                             \
       hipshift_waiting &= hipshift_waiting - 1, __builtin_amdgcn_wave_barrier())                            \
    if (hipshift::wave_lane() != static_cast<unsigned>(__builtin_ctzll(hipshift_waiting))) {                 \
    } else
/* Likewise for the two warps of a wavefront, where one lane takes a lock for its warp. */
#define HIPSHIFT_ONE_WARP_AT_A_TIME                                                                          \
  for (unsigned long long hipshift_waiting = __ballot(1); hipshift_waiting != 0;                             \
       hipshift_waiting &= ~0ull << 32 << (__builtin_ctzll(hipshift_waiting) & 32),                          \
                          __builtin_amdgcn_wave_barrier())                                                   \
    if ((hipshift::wave_lane() ^ __builtin_ctzll(hipshift_waiting)) & 32) {                                  \
    } else
/* All lanes have finished what comes before this. It keeps the compiler from merging the branches around it.
 */
#define HIPSHIFT_LANES_REJOIN hipshift::syncwarp()
#endif

template <class Result> struct Turns {
  struct Box {
    Result value;
  };
  template <class Rest> static HIPSHIFT_WARP_FUNCTION Result run(Rest rest) {
    alignas(Box) unsigned char place[sizeof(Box)];
    HIPSHIFT_ONE_LANE_AT_A_TIME { new (place) Box{rest()}; }
    return static_cast<Result &&>(reinterpret_cast<Box *>(place)->value);
  }
};
template <> struct Turns<void> {
  template <class Rest> static HIPSHIFT_WARP_FUNCTION void run(Rest rest) {
    HIPSHIFT_ONE_LANE_AT_A_TIME { rest(); }
  }
};

/* The same for the rest of a function that returns while it holds a lock, or returns what it read under it.
 */
template <class Rest> HIPSHIFT_WARP_FUNCTION auto one_lane_at_a_time(Rest rest) -> decltype(rest()) {
  return Turns<decltype(rest())>::run(rest);
}

#endif /* __HIPCC__ */

} // namespace hipshift

#endif
