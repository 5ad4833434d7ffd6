#include "verify/bench/health.h"

#include "lib/support/text.h"
#include "verify/compare/speed/peaks.h"
#include "verify/compare/speed/statistics.h"
#include "verify/report/table.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

namespace hipshift::bench {
namespace {

/// A result is far below what is expected when it is under this share of it.
constexpr double farBelow = 0.8;
/// No HBM is narrower. It has room of its own for ECC; other memory gives up bandwidth for it.
constexpr std::uint64_t narrowestHbmBits = 1024;

/// Empty if the readings show none. `rate` is in bytes a second.
using Causes = std::vector<std::string> (*)(const record::Device &device, double rate);

// A GPU is read before it runs, and an idle one lowers its clock and its link. So a reading is blamed only if
// the result is within the limit that it would set.
std::vector<std::string> memoryCauses(const record::Device &device, double rate) {
  const record::DeviceReadings &readings = device.readings;
  std::vector<std::string> causes;
  const double clockShare =
      static_cast<double>(readings.currentMemoryClockKHz) / static_cast<double>(readings.memoryClockKHz);
  if (clockShare > 0 && clockShare < 0.95 &&
      rate <=
          clockShare * compare::peakMemoryBandwidth(device).value_or(std::numeric_limits<double>::infinity()))
    causes.push_back(fmt::format("The memory clock seems stuck low: it read {} MHz, and is rated at {}. "
                                 "Check the clock settings, the power limit and the cooling.",
                                 readings.currentMemoryClockKHz / 1000, readings.memoryClockKHz / 1000));
  if (readings.ecc != 0 && readings.memoryBusBits < narrowestHbmBits)
    causes.emplace_back("ECC is on, which takes a part of the bandwidth of this kind of memory.");
  return causes;
}

std::vector<std::string> linkCauses(const record::Device &device, double rate) {
  const record::DeviceReadings &readings = device.readings;
  const auto isWithin = [&](std::uint64_t generation) {
    return rate <= compare::pcieBandwidth(generation, readings.linkLanes).value_or(0);
  };
  std::vector<std::string> causes;
  if (readings.linkLanes < readings.bestLinkLanes && isWithin(readings.bestLinkGeneration))
    causes.push_back(fmt::format("The PCIe link is narrow: it has {} of the GPU's {} lanes. Check the slot, "
                                 "any riser and how the card is seated.",
                                 readings.linkLanes, readings.bestLinkLanes));
  std::uint64_t generation = readings.linkGeneration;
  while (generation > 0 && generation < readings.bestLinkGeneration && !isWithin(generation))
    ++generation;
  if (generation < readings.bestLinkGeneration && isWithin(generation) &&
      (causes.empty() || generation == readings.linkGeneration))
    causes.push_back(fmt::format("The PCIe link is old: {} generation {}, and the GPU has generation {}. "
                                 "Check the slot and the firmware's settings.",
                                 generation == readings.linkGeneration ? "it runs at" : "the result fits",
                                 generation, readings.bestLinkGeneration));
  return causes;
}

struct Test {
  std::string_view subject;
  std::string_view series;
  std::string_view peak;
  /// Empty for any.
  std::string_view figure;
  /// The shares of peak that a healthy GPU reaches.
  double onNvidia;
  double onAmd;
  /// A GPU lags when it is under this share of its twins.
  double ofTwins;
  Causes causes;
  std::string_view otherwise;
};

constexpr std::string_view hostCauses = "host memory on another NUMA node, or a busy PCIe switch";

constexpr auto tests = std::to_array<Test>({
    {"STREAM triad", "triad", "memory", "", 0.88, 0.77, 0.9, memoryCauses,
     "other work on the GPU, or a power or heat limit"},
    {"Pinned host to device", "pinned", "link", "Host to device", 0.8, 0.75, 0.8, linkCauses, hostCauses},
    {"Pinned device to host", "pinned", "link", "Device to host", 0.8, 0.75, 0.8, linkCauses, hostCauses},
});

struct Best {
  double rate = 0;
  std::optional<double> peak{};
};

Best bestOf(const Results &results, const Test &test, const Column &gpu) {
  Best best;
  for (const Row &row : results.rows)
    if (row.quantity.series == test.series && (test.figure.empty() || row.quantity.figure == test.figure))
      for (const auto &[column, samples] : row.samples)
        if (results.columns[column].sharesGpuWith(gpu) && row.median(column) > best.rate)
          best = {row.median(column), results.peakOf(row, column)};
  return best;
}

/// The first column of each GPU.
std::vector<Column> gpusOf(const Results &results) {
  std::vector<Column> gpus;
  for (const Column &column : results.columns)
    if (std::ranges::none_of(gpus, [&](const Column &known) { return known.sharesGpuWith(column); }))
      gpus.push_back(column);
  return gpus;
}

/// The median of the other GPUs of its model; NaN if there are none.
double rateOfTwins(const Results &results, const Test &test, const Column &gpu) {
  std::vector<double> rates;
  for (const Column &other : gpusOf(results))
    if (!other.sharesGpuWith(gpu) && other.device.name == gpu.device.name &&
        !gpu.device.architecture.empty() && other.device.computeUnits == gpu.device.computeUnits)
      if (const double rate = bestOf(results, test, other).rate; rate > 0)
        rates.push_back(rate);
  return compare::median(rates);
}

HealthFinding judgeGpu(const Results &results, const Test &test, const Column &gpu, const Best &best) {
  HealthFinding finding{
      .gpu = replaceAll(gpu.name, ", " + gpu.target, ""),
      .text = fmt::format("{} reaches {} GB/s", test.subject, verify_report::formatValue(best.rate))};
  if (best.peak) {
    const double expected = gpu.device.architecture.starts_with("gfx") ? test.onAmd : test.onNvidia;
    finding.isProblem = best.rate / *best.peak < farBelow * expected;
    finding.text += fmt::format(", {:.0f}% of the {}'s peak of {}", 100 * best.rate / *best.peak, test.peak,
                                verify_report::formatValue(*best.peak));
    finding.isJudged = true;
    finding.text += finding.isProblem ? fmt::format(", far below the {:.0f}% that is usual.", 100 * expected)
                                      : fmt::format("; about {:.0f}% is usual.", 100 * expected);
  } else {
    finding.text += fmt::format("; the {}'s peak is not known.", test.peak);
  }
  if (const double twins = rateOfTwins(results, test, gpu); best.rate < test.ofTwins * twins) {
    finding.isProblem = true;
    finding.text +=
        fmt::format(" It lags its twins, which reach {} GB/s.", verify_report::formatValue(twins));
  }
  if (finding.isProblem) {
    const std::vector<std::string> causes = test.causes(gpu.device, best.rate * 1e9);
    finding.text +=
        " " + (causes.empty() ? fmt::format("The GPU's readings show no cause. Look for {}.", test.otherwise)
                              : join(causes, " "));
  }
  return finding;
}

} // namespace

std::vector<HealthFinding> judgeHealth(const Results &results) {
  std::vector<HealthFinding> findings;
  for (const Column &gpu : gpusOf(results))
    for (const Test &test : tests)
      if (const Best best = bestOf(results, test, gpu); best.rate > 0)
        findings.push_back(judgeGpu(results, test, gpu, best));
  return findings;
}

compare::Verdict verdictWithHealth(const Results &results) {
  return std::ranges::any_of(judgeHealth(results), &HealthFinding::isProblem) ? compare::Verdict::Fail
                                                                              : results.verdict();
}

} // namespace hipshift::bench
