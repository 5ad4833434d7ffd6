#pragma once

#include "lib/emulator/engine/abi.h"

#include <atomic>
#include <functional>

namespace hipshift::emulator {

/// The order of lanes decides a race, so a program that has one stays with one order.
inline std::atomic<bool> raceWasSeen = false;

/// Chooses, group by group, between a kernel's two versions, which give the same results. The one for SIMD is
/// compiled once the kernel has run for about as long as that takes. Then the faster one gets nearly all the
/// work.
class SimdChoice {
public:
  SimdChoice(const CompiledKernel &first, std::function<const CompiledKernel &()> compile);

  /// The version for SIMD, or null for the first.
  const CompiledKernel *choose();
  /// `ticks` are the processor's, as `now` counts them.
  void account(bool inSimd, std::uint64_t items, std::uint64_t ticks);
  static std::uint64_t now() { return __builtin_ia32_rdtsc(); }

private:
  struct Account {
    std::atomic<std::uint64_t> ticks = 0;
    std::atomic<std::uint64_t> items = 0;

    [[nodiscard]] double cost() const { return static_cast<double>(ticks) / static_cast<double>(items + 1); }
  };

  const CompiledKernel &first_;
  std::function<const CompiledKernel &()> compile_;
  std::atomic<bool> isCompiled_ = false;
  std::atomic<const CompiledKernel *> simd_ = nullptr;
  /// Indexed by whether they are for SIMD.
  std::array<Account, 2> accounts_;
};

} // namespace hipshift::emulator
