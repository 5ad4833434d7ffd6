#pragma once

#include "lib/emulator/engine/observer.h"

#include <vector>

namespace hipshift::emulator {

class SimdChoice;

enum class Progress {
  /// A wavefront has one program counter, so lanes that wait hold up the rest.
  Lockstep,
  /// Each lane has its own.
  Independent,
};

/// Everything that one execution of a kernel needs. A front end fills it in.
struct Launch {
  std::string_view kernelName;
  const CompiledKernel *kernel = nullptr;
  SimdChoice *simdChoice = nullptr;
  Dim3 grid{};
  Dim3 groupSize{};
  unsigned waveWidth = 0;
  Progress progress = Progress::Lockstep;
  std::uint32_t sharedBytes = 0;
  /// How many workgroups the chip holds at once. Groups that wait for later ones than these hang.
  std::uint64_t residentGroups = 0;
  /// Keeps the launch on one thread, which begins the workgroups in the order of the grid.
  bool inOrder = false;
  int device = 0;
  /// The arguments, and whatever else the front end's code reads.
  std::span<const std::byte> data{};
  void *const *globals = nullptr;
  const std::uint64_t *accessLimits = nullptr;
  std::span<const CrossLaneOperation> crossLaneOperations{};
  /// Counts the program's launches from 1.
  std::uint64_t number = 0;
  LaunchObserver *observer = nullptr;

  [[nodiscard]] bool takesHelpers() const {
    return !inOrder && (observer == nullptr || !observer->isWatching());
  }
};

/// The indented lines of a report that name the kernel, the source line and the thread.
std::string describeWorkItem(const Context &context, std::uint32_t item, const char *location);

/// What code from the engine calls.
HostFunctions engineHostFunctions();

/// The context that this thread is running, for functions that were not inlined.
extern thread_local Context *currentContext;

} // namespace hipshift::emulator
