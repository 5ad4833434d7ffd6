// Prints what cross-lane operations give in a block of 96 threads: one and a half wavefronts of 64, or three
// of 32. The expected-*.txt files were worked out from the instructions' definitions, not by running this.
#include "../check.h"

using Mask = unsigned long long;
constexpr int threads = 96;

template <class Body> void show(const char *name, std::vector<int> picks, Body body) {
  const auto values = each(threads, body);
  std::printf("%s:", name);
  for (int thread : picks)
    std::printf(sizeof values[0] == 8 ? " %llx" : " %lld", (long long)values[thread]);
  std::printf("\n");
}

__device__ __noinline__ Mask activeInCall() { return __ballot(1); }

struct Voter {
  __device__ virtual Mask vote() const { return __ballot(1); }
};
struct OtherVoter : Voter {
  __device__ Mask vote() const override { return ~__ballot(1); }
};

__device__ __noinline__ int sumDown(int value, int step) {
  return step == 0 ? value : value + sumDown(__shfl_xor(value, step), step / 2) * (step | 1);
}

int main() {
  show("lane", {0, 33, 70}, [](int) { return (int)__lane_id(); });
  show("ballot", {0, 40, 70}, [](int t) { return __ballot(t % 4 == 0); });
  show("ballot in else", {1, 41}, [](int t) { return t % 2 == 0 ? __ballot(t == 0) : __ballot(1); });
  show("all and any", {0, 40, 70}, [](int t) { return __all(t < 50) * 10 + __any(t == 35); });
  show("broadcast", {5, 40, 70}, [](int t) { return __shfl(t, 0); });
  show("down", {15, 16, 48, 80}, [](int t) { return __shfl_down(t, 16); });
  show("up in eights", {8, 9, 39}, [](int t) { return __shfl_up(t, 1, 8); });
  show("wide xor", {1, 32}, [](int t) { return __shfl_xor(Mask(t) << 32 | 7, 3); });
  show("inactive source", {0, 2}, [](int t) { return t % 2 == 0 ? __shfl(t + 100, 1) : -1; });
  show("first lane", {5, 40, 70}, [](int t) { return t > 2 ? __builtin_amdgcn_readfirstlane(t) : -1; });
  show("read lane", {0, 40}, [](int t) { return __builtin_amdgcn_readlane(t, 7); });
  show("forward permute", {0, 1, 32}, [](int t) { return __builtin_amdgcn_ds_permute((t + 1) * 4, t); });
  show("swizzle xor 1", {0, 33}, [](int t) { return __builtin_amdgcn_ds_swizzle(t, 0x041F); });
  show("swizzle quad reverse", {0, 6}, [](int t) { return __builtin_amdgcn_ds_swizzle(t, 0x801B); });
  show("row_shr:1 keeps old", {0, 1, 16}, [](int t) { return __builtin_amdgcn_update_dpp(-1, t, 0x111, 0xF, 0xF, false); });
  show("row_shl:2 bound", {13, 14}, [](int t) { return __builtin_amdgcn_update_dpp(-1, t, 0x102, 0xF, 0xF, true); });
  show("row_ror:1", {0, 17}, [](int t) { return __builtin_amdgcn_update_dpp(-1, t, 0x121, 0xF, 0xF, false); });
  show("mirror, rows 0 and 3, bank 0", {1, 4, 16, 32, 48},
       [](int t) { return __builtin_amdgcn_update_dpp(-1, t, 0x140, 0x9, 0x1, false); });
  show("across rows", {0, 20, 40}, [](int t) {
#if defined(__GFX9__)
    return __builtin_amdgcn_update_dpp(-1, t, 0x142, 0xA, 0xF, false);
#elif defined(__GFX11__) || defined(__GFX12__)
    return (int)__builtin_amdgcn_permlanex16(-1, t, 0x33333333, 0x33333333, false, false);
#else
    return t;
#endif
  });
  // Lane t makes t % 4 rounds, and in each odd lanes vote alone.
  show("if in a loop", {1, 3}, [](int t) {
    Mask seen = 0;
#pragma nounroll
    for (int round = 0; round < t % 4; ++round)
      if ((t + round) % 2 == 1)
        seen += __popcll(__ballot(1)) << round * 8;
    return seen;
  });
  show("after a loop", {0, 70}, [](int t) {
    int rounds = 0;
#pragma nounroll
    while (rounds < t % 5)
      rounds += __any(1);
    return __popcll(__ballot(rounds >= 0));
  });
  show("in a call", {0, 40}, [](int t) { return t % 8 == 0 ? activeInCall() : 0; });
  show("in a virtual call", {0, 1}, [](int t) {
    const Voter plain;
    const OtherVoter other;
    const Voter *volatile chosen = t % 16 == 0 ? &plain : &other;
    return chosen->vote();
  });
  show("in a recursion", {0}, [](int t) { return sumDown(t, 2 + t / 1000); });
  return failures;
}
