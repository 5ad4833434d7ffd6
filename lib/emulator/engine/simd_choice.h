#pragma once

#include "lib/emulator/engine/abi.h"

#include <atomic>
#include <functional>

namespace hipshift::emulator {

/// The order of lanes decides a race, so a program that has one stays with one order.
inline std::atomic<bool> raceWasSeen = false;

enum class SimdVersion {
  /// One lane at a time.
  None,
  /// 16 lanes, which is a row of many a block.
  Narrow,
  /// A whole wavefront, whose shuffles then need no scheduler; or 64 lanes of a kernel without sites.
  Wide,
};

/// Of the kernel, past which this version would take too long to compile.
constexpr std::uint64_t mostInstructionsOf(SimdVersion version) {
  return version == SimdVersion::Wide ? 10'000 : 100'000;
}

/// Chooses, group by group, among a kernel's versions, which give the same results. Each is compiled once the
/// kernel has run for about as long as that takes. Then the fastest gets nearly all the work.
class SimdChoice {
public:
  using Compile = std::function<const CompiledKernel &(SimdVersion)>;

  /// `ready` is the widest version that is in the cache on disk, and so costs little.
  SimdChoice(const CompiledKernel &first, Compile compile, SimdVersion ready);

  /// A version for SIMD, or null for the first.
  const CompiledKernel *choose();
  /// `ticks` are the processor's, as `now` counts them.
  void account(const CompiledKernel *chosen, std::uint64_t items, std::uint64_t ticks);
  static std::uint64_t now() { return __builtin_ia32_rdtsc(); }

private:
  struct Account {
    std::atomic<const CompiledKernel *> kernel = nullptr;
    std::atomic<bool> isAskedFor = false;
    std::atomic<std::uint64_t> ticks = 0;
    std::atomic<std::uint64_t> items = 0;

    [[nodiscard]] double cost() const { return static_cast<double>(ticks) / static_cast<double>(items + 1); }
  };

  /// Null if there is none, or while another thread compiles it.
  const CompiledKernel *compiled(SimdVersion version);

  const CompiledKernel &first_;
  Compile compile_;
  SimdVersion ready_;
  /// Indexed by SimdVersion.
  std::array<Account, 3> accounts_;
  /// What has been taken off the accounts.
  std::atomic<std::uint64_t> ticksForgotten_ = 0;
};

} // namespace hipshift::emulator
