#pragma once

#include "verify/bench/results.h"
#include "verify/compare/speed/statistics.h"

#include <utility>

namespace hipshift::bench {

/// A benchmark's port against its CUDA original on the same GPU, over its headline rows.
struct PortComparison {
  const Benchmark *benchmark = nullptr;
  std::size_t original = 0;
  std::size_t port = 0;
  std::vector<std::pair<const Row *, compare::Ratio>> ratios{};

  /// As in "0.998 to 1.004 of the original's speed: 9 same, 1 too noisy".
  [[nodiscard]] std::string summary() const;
};

std::vector<PortComparison> comparePorts(const Results &results);

} // namespace hipshift::bench
