#include "verify/run/tracer/summary.h"

#include "verify/run/tracer/call.h"
#include "verify/run/tracer/kernels.h"

#include <fstream>

namespace hipshift::run::tracer {
namespace {

/// With the gaps between neighbours, where memory may have been that is freed by now.
std::vector<std::array<std::uint64_t, 2>> mappings() {
  std::vector<std::array<std::uint64_t, 2>> ranges;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    char *dash = nullptr;
    const std::uint64_t start = std::strtoull(line.c_str(), &dash, 16);
    const std::uint64_t end = std::strtoull(dash + 1, nullptr, 16);
    const std::uint64_t margin = start / 4096;
    if (!ranges.empty() && start - margin <= ranges.back()[1])
      ranges.back()[1] = end + margin;
    else
      ranges.push_back({start - margin, end + margin});
  }
  return ranges;
}

[[gnu::destructor]] void writeSummary() {
  if ((mode() == trace::Mode::Buffers || mode() == trace::Mode::EveryLaunch) && preload::isProgramProcess())
    output().add(trace::Summary{preload::mpiRank().value_or(0), usage.readClock, usage.askedAboutDevice,
                                usage.launches, usage.copies, ownKernels(), mappings()});
}

} // namespace
} // namespace hipshift::run::tracer
