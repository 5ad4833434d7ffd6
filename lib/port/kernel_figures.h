#pragma once

#include "lib/source/tokens.h"

#include <optional>
#include <string>

namespace hipshift::port {

/// What a kernel's machine code takes of one chip.
struct KernelCost {
  std::string chip;
  /// For each thread.
  unsigned registers = 0;
  unsigned spilledRegisters = 0;
  /// For each block, without what a launch adds.
  unsigned sharedBytes = 0;
  /// The threads that fit a multiprocessor at once, in percent of its most. Nothing for an unknown chip.
  std::optional<unsigned> occupancy{};
};

struct KernelFigures {
  std::string symbol;
  /// The unit that compiles it, and its place in the port.
  std::size_t unit = 0;
  std::size_t source = 0;
  source::Position position{};
  KernelCost amd;
  /// Of the original.
  std::optional<KernelCost> nvidia{};
  /// The largest block that it is launched with, if all are known.
  std::optional<unsigned> blockThreads{};

  /// Without its parameters.
  [[nodiscard]] std::string name() const;
  /// Its largest block, if it spills although that leaves room for more registers.
  [[nodiscard]] std::optional<unsigned> boundAgainstSpills() const;
};

/// How many kernels a summary shows.
inline constexpr std::size_t kernelsInSummary = 5;

} // namespace hipshift::port
