#pragma once

#include "lib/emulator/engine/abi.h"

#include <memory>

// How the scheduler tells a checker what orders the work-items. Accesses and fences come from code that the
// checker adds to the kernel.
namespace hipshift::emulator {

/// Follows one workgroup, from its start until it is destroyed.
class GroupObserver {
public:
  virtual ~GroupObserver() = default;

  /// A barrier opens, for these wavefronts or, with all bits set, for the whole group.
  virtual void passBarrier(std::uint64_t waves) = 0;
  /// These lanes of a wavefront, or with all bits set all of them, have waited for each other.
  virtual void meet(unsigned wave, std::uint64_t lanes) = 0;
};

/// A launch stays on one thread for as long as it is watched.
class LaunchObserver {
public:
  virtual ~LaunchObserver() = default;

  /// Null once it has stopped watching.
  virtual std::unique_ptr<GroupObserver> watch(const Context &context) = 0;
  [[nodiscard]] virtual bool isWatching() const = 0;
};

inline constexpr std::uint64_t everyone = ~std::uint64_t{0};

} // namespace hipshift::emulator
