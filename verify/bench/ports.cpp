#include "verify/bench/ports.h"

#include "lib/support/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace hipshift::bench {
namespace {

using compare::Better;

constexpr double sameWithin = 0.02;

Better betterFor(const Row &row) {
  return isOneOf(row.quantity.unit, {"ms", "us"}) ? Better::Lower : Better::Higher;
}

/// Connectivity and occupancy are not speeds.
bool isSpeed(const Row &row) { return !isOneOf(row.quantity.unit, {"", "%"}); }

PortComparison compare(const Results &results, PortComparison comparison) {
  for (const Row &row : results.rows)
    if (row.benchmark == comparison.benchmark && isSpeed(row) && row.samples.contains(comparison.original) &&
        row.samples.contains(comparison.port) && results.isHeadline(row))
      comparison.ratios.emplace_back(&row, compare::Ratio());
  for (auto &[row, ratio] : comparison.ratios)
    ratio = compare::estimateRatio(row->samples.at(comparison.original), row->samples.at(comparison.port),
                                   betterFor(*row),
                                   {.comparisons = comparison.ratios.size(), .margin = sameWithin});
  return comparison;
}

} // namespace

std::string PortComparison::summary() const {
  std::vector<double> speeds;
  std::map<compare::SpeedVerdict, std::size_t> counts;
  for (const auto &[row, ratio] : ratios) {
    speeds.push_back(betterFor(*row) == Better::Higher ? ratio.value : 1 / ratio.value);
    ++counts[ratio.verdict];
  }
  std::vector<std::string> verdicts;
  verdicts.reserve(counts.size());
  for (const auto &[verdict, count] : counts)
    verdicts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
  const auto [lowest, highest] = std::ranges::minmax(speeds);
  return fmt::format("{:.3f} to {:.3f} of the original's speed: {}", lowest, highest, join(verdicts, ", "));
}

std::vector<PortComparison> comparePorts(const Results &results) {
  const auto isCuda = [&](std::size_t column) { return results.columns[column].target.starts_with("cuda"); };
  std::vector<PortComparison> comparisons;
  for (std::size_t original = 0; original < results.columns.size(); ++original)
    for (std::size_t port = 0; port < results.columns.size(); ++port)
      if (isCuda(original) && !isCuda(port) && results.columns[original].sharesGpuWith(results.columns[port]))
        for (const Benchmark &benchmark : suite)
          comparisons.push_back(compare(results, {&benchmark, original, port}));
  std::erase_if(comparisons, [](const PortComparison &comparison) { return comparison.ratios.empty(); });
  return comparisons;
}

} // namespace hipshift::bench
