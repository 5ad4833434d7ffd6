// What the simulator cannot judge: modes, ROCm's inline assembly, and the instructions of gfx950 and gfx1201. The
// expected values are worked out from the instructions' definitions. An argument asks for something that must stop the run.
#include "../../emulator/check.h"

#include <hip/hip_bf16.h>
#include <rocprim/intrinsics/atomic.hpp>
#include <rocprim/thread/thread_load.hpp>
#include <rocprim/thread/thread_store.hpp>

#include <string_view>

/// Through memory, so that the compiler can neither fold nor move anything.
template <class T> __device__ T given(T value) {
  volatile T stored = value;
  return stored;
}

#define ON_DEVICE(Type, ...) each(1, [] __device__(int) -> Type { return __VA_ARGS__; })[0]
#define IN_MODE(mode, Type, ...) ON_DEVICE(Type, inMode(mode, [] { return __VA_ARGS__; }))

/// The low byte of the MODE register.
constexpr int modeByte = 1 | 7 << 11;

template <class Body> __device__ __forceinline__ auto inMode(unsigned mode, Body body) {
  const unsigned before = __builtin_amdgcn_s_getreg(modeByte);
  __builtin_amdgcn_s_setreg(modeByte, mode);
  const auto result = given(body());
  __builtin_amdgcn_s_setreg(modeByte, before);
  return result;
}

__device__ __noinline__ float tripled(float value) { return 3 * value; }

void modes() {
  using Pair = float __attribute__((ext_vector_type(2)));
  EXPECT(ON_DEVICE(unsigned, __builtin_amdgcn_s_getreg(modeByte)) == 0xF0);
  EXPECT(IN_MODE(0xB6, unsigned, __builtin_amdgcn_s_getreg(1 | 2 << 6 | 3 << 11)) == 0xD);
  EXPECT(IN_MODE(0xF1, float, given(1.f) + given(1e-30f)) == 1 + 0x1p-23f);
  EXPECT(IN_MODE(0xF1, double, given(1.) + given(1e-30)) == 1);
  EXPECT(IN_MODE(0xF8, double, given(1.) - given(1e-30)) == 1 - 0x1p-53);
  EXPECT(IN_MODE(0xF3, float, given(given(Pair{1, 3e38f}) * given(Pair{2, 2})).y) == 0x1.fffffep127f);
  // Operands and results are flushed separately, and so are the two precisions.
  EXPECT(IN_MODE(0xD0, float, given(0x1p-140f) * given(0x1p40f)) == 0x1p-100f);
  EXPECT(IN_MODE(0xD0, float, given(0x1p-100f) * given(0x1p-40f)) == 0);
  EXPECT(IN_MODE(0xE0, float, given(0x1p-140f) * given(0x1p40f)) == 0);
  EXPECT(IN_MODE(0xE0, float, given(0x1p-100f) * given(0x1p-40f)) == 0x1p-140f);
  EXPECT(IN_MODE(0x30, double, given(0x1p-1000) * given(0x1p-40)) == 0);
  EXPECT(IN_MODE(0xC0, double, given(0x1p-1000) * given(0x1p-40)) == 0x1p-1040);
}

__device__ double strictly(double x) {
#pragma clang fp exceptions(strict)
  return __builtin_fma(x * x - 1, 2, x + x);
}

__device__ int loadAndWaitInQuotes(const int *cell) {
  int value;
  asm volatile("flat_load_dword %0, %1\n\t\"s_waitcnt\"(%2)" : "=v"(value) : "v"(cell), "I"(0));
  return value;
}

template <class T> void passCaches(T value) {
  T *cells = managed<T>(3);
  EXPECT(each(1, [=](int) {
    rocprim::thread_store<rocprim::store_cg>(cells + 1, value);
    return rocprim::thread_load<rocprim::load_cg>(cells + 1);
  })[0] == value);
  EXPECT(cells[0] == 0 && cells[1] == value && cells[2] == 0);
}

void assembly() {
  passCaches<int8_t>(-3);
  passCaches<uint16_t>(0xFEDC);
  passCaches(2.5f);
  passCaches(-1e100);
  // As hipCUB 6.4 writes it.
  const int *cell = &(*managed<int>(1) = 42);
  EXPECT(each(1, [=](int) { return loadAndWaitInQuotes(cell); })[0] == 42);
  auto *wide = managed<__uint128_t>(1);
  EXPECT(each(1, [=](int) {
    rocprim::detail::atomic_store(wide, __uint128_t(5) << 100 | 7);
    return rocprim::detail::atomic_load(wide);
  })[0] == (__uint128_t(5) << 100 | 7));
}

#ifdef __gfx950__
#define ON_GFX950(...) __VA_ARGS__
#else
#define ON_GFX950(...) 0
#endif
#ifdef __GFX12__
#define ON_GFX12(...) __VA_ARGS__
#else
#define ON_GFX12(...) 0
#endif
#define BY_LANE(threads, ...) each(threads, [] __device__(int t) -> int { return __VA_ARGS__; })

void gfx950() {
  using Pair = short __attribute__((ext_vector_type(2)));
  const auto first = BY_LANE(64, ON_GFX950(__builtin_amdgcn_permlane16_swap(t, t + 100, false, false)[0]));
  const auto second = BY_LANE(64, ON_GFX950(__builtin_amdgcn_permlane32_swap(t, t + 100, false, false)[1]));
  EXPECT(first[3] == 3 && first[19] == 103 && first[35] == 35 && first[51] == 135);
  EXPECT(second[3] == 35 && second[19] == 51 && second[35] == 135);
  EXPECT(BY_LANE(1, ON_GFX950(__builtin_amdgcn_bitop3_b32(given(0xF0), given(0xCC), given(0xAA), 0x6A)))[0] == 0x6A);
  // As bfloat16, these are 2, 3, 5 and 7.
  EXPECT(BY_LANE(1, ON_GFX950(__builtin_amdgcn_fdot2_f32_bf16(given(Pair{0x4000, 0x4040}), given(Pair{0x40A0, 0x40E0}), 100, false)))[0] == 131);
}

void gfx1201() {
  const auto within = BY_LANE(32, ON_GFX12(__builtin_amdgcn_permlane16_var(-1, t, t * 3, false, false)));
  const auto across = BY_LANE(32, ON_GFX12(__builtin_amdgcn_permlanex16_var(-1, t, t * 3, false, false)));
  EXPECT(within[2] == 6 && within[22] == 18 && across[2] == 22 && across[22] == 2);
  // The second row of this wavefront does not exist, so its registers hold anything.
  EXPECT(BY_LANE(16, ON_GFX12(__builtin_amdgcn_permlanex16(-1, t, 0, 0, true, false)))[0] == int(0xFFF5A5A5));
  const auto mirrored = each(96, [] __device__(int t) {
    __shared__ int cells[96];
    cells[t] = t;
    (void)(ON_GFX12(__builtin_amdgcn_s_barrier_signal(-1), __builtin_amdgcn_s_barrier_wait(-1)));
    return cells[95 - t];
  });
  EXPECT(mirrored[0] == 95 && mirrored[95] == 0);
}

int main(int count, char **arguments) {
  if (count > 1)
    return std::string_view(arguments[1]) == "call" ? IN_MODE(0xF1, float, tripled(given(1.f))) : IN_MODE(0xF1, float, given(1.f) / given(3.f));
  modes();
  assembly();
  EXPECT(ON_DEVICE(double, strictly(given(2.25))) == 12.625);
  // A tie goes to the even neighbour, and a subnormal stays.
  EXPECT(ON_DEVICE(float, __bfloat162float(__float2bfloat16(given(1 + 0x3p-8f)))) == 1 + 0x1p-6f);
  EXPECT(ON_DEVICE(float, __high2float(__float22bfloat162_rn(make_float2(given(1.f), given(0x1p-130f))))) == 0x1p-130f);
  hipDeviceProp_t properties;
  OK(hipGetDeviceProperties(&properties, 0));
  const std::string_view chip = properties.gcnArchName;
  if (chip.find("gfx950") == 0) gfx950();
  if (chip.find("gfx1201") == 0) gfx1201();
  return finish();
}
