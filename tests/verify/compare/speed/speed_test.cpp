#include "tests/support/workspace.h"
#include "verify/compare/speed/peaks.h"
#include "verify/compare/verdict/judgement.h"
#include "verify/run/runner/devices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace hipshift::test {
namespace {

using compare::Better;
using compare::SpeedVerdict;
using compare::Verdict;
using record::Device;
using record::Record;

class Statistics : public testing::Test {
protected:
  std::vector<double> sample(std::size_t count, double typical, double noise) {
    std::lognormal_distribution<double> spread(std::log(typical), noise);
    std::vector<double> values(count);
    std::ranges::generate(values, [&] { return spread(random); });
    return values;
  }

  std::mt19937 random{6};
};

TEST_F(Statistics, IntervalsHoldTheTrueRatioNineteenTimesInTwenty) {
  for (const std::size_t count : {3, 5, 10, 30}) {
    int held = 0;
    for (int round = 0; round < 1000; ++round) {
      const compare::Ratio ratio =
          compare::estimateRatio(sample(count, 50, 0.02), sample(count + 1, 60, 0.05), Better::Higher);
      held += ratio.low <= 1.2 && 1.2 <= ratio.high ? 1 : 0;
    }
    EXPECT_NEAR(held, 950, 30) << count;
  }
}

TEST_F(Statistics, AgreesWithAnIntervalWorkedOutByHand) {
  // Logarithms 1, 2, 3 and 3, 4, 5: a difference of 2, an error of sqrt(2/3), and t = 2.776 for 4 degrees.
  const auto powers = [](double first) {
    return std::vector{std::exp(first), std::exp(first + 1), std::exp(first + 2)};
  };
  const compare::Ratio ratio = compare::estimateRatio(powers(1), powers(3), Better::Lower);
  EXPECT_NEAR(std::log(ratio.value), 2, 1e-9);
  EXPECT_NEAR(std::log(ratio.high), 2 + 2.776 * std::sqrt(2.0 / 3), 1e-3);
  EXPECT_EQ(ratio.verdict, SpeedVerdict::TooNoisy);
}

TEST_F(Statistics, ManyMeasurementsRaiseNoMoreFalseAlarmsThanOne) {
  constexpr std::size_t measurements = 30;
  int alarms = 0;
  for (int round = 0; round < 200; ++round) {
    bool alarm = false;
    for (std::size_t index = 0; index < measurements; ++index)
      alarm |= compare::estimateRatio(sample(10, 1, 0.2), sample(10, 1, 0.2), Better::Lower,
                                      {.comparisons = measurements})
                   .verdict == SpeedVerdict::Slower;
    alarms += alarm ? 1 : 0;
  }
  EXPECT_LE(alarms, 10);
}

TEST_F(Statistics, FindsTenPercentInSpiteOfAStrayRun) {
  for (int round = 0; round < 100; ++round) {
    std::vector<double> reference = sample(10, 100, 0.01);
    reference[round % 10] *= 5;
    ASSERT_EQ(compare::estimateRatio(reference, sample(10, 110, 0.01), Better::Lower).verdict,
              SpeedVerdict::Slower);
    ASSERT_EQ(compare::estimateRatio(reference, sample(10, 110, 0.01), Better::Higher).verdict,
              SpeedVerdict::Faster);
    ASSERT_EQ(compare::estimateRatio(reference, sample(10, 100, 0.01), Better::Lower).verdict,
              SpeedVerdict::Same);
  }
}

TEST_F(Statistics, SwappingTheSidesInvertsTheIntervalAndAChangeOfUnitLeavesIt) {
  for (int round = 0; round < 100; ++round) {
    std::vector<double> first = sample(2 + random() % 20, 3, 0.1);
    std::vector<double> second = sample(2 + random() % 20, 4, 0.3);
    const compare::Ratio ratio = compare::estimateRatio(first, second, Better::Lower);
    ASSERT_NEAR(compare::estimateRatio(second, first, Better::Lower).high * ratio.low, 1, 1e-9);
    for (std::vector<double> *side : {&first, &second})
      for (double &value : *side)
        value *= 1000;
    ASSERT_NEAR(compare::estimateRatio(first, second, Better::Lower).low / ratio.low, 1, 1e-9);
  }
}

TEST_F(Statistics, WhatCannotShowItsNoiseIsTooNoisy) {
  for (const std::vector<double> &values :
       {std::vector<double>{}, {5}, {0, 0}, {5, -5}, {5, NAN}, {5, INFINITY}})
    EXPECT_EQ(compare::estimateRatio({1, 1, 1}, values, Better::Lower).verdict, SpeedVerdict::TooNoisy);
}

const Device h100 = {
    .name = "H100",
    .architecture = "sm_90",
    .pciAddress = {},
    .readings = {
        .memoryClockKHz = 2'619'000, .memoryBusBits = 5120, .bestLinkGeneration = 5, .bestLinkLanes = 16}};
const Device mi300x = {.name = "MI300X",
                       .architecture = "gfx942",
                       .pciAddress = {},
                       .readings = {.memoryClockKHz = 1'300'000, .memoryBusBits = 8192}};

TEST(Peaks, AreTheVendorsFigures) {
  EXPECT_NEAR(compare::peakMemoryBandwidth(h100).value(), 3352e9, 1e9);
  EXPECT_NEAR(compare::peakLinkBandwidth(h100).value(), 63e9, 1e8);
  EXPECT_NEAR(compare::peakMemoryBandwidth(mi300x).value(), 5325e9, 1e9);
  Device other = {.name = {},
                  .architecture = "gfx90a",
                  .pciAddress = {},
                  .readings = {.memoryClockKHz = 1'600'000, .memoryBusBits = 4096}};
  EXPECT_NEAR(compare::peakMemoryBandwidth(other).value(), 1638e9, 1e9);
  other.architecture = "gfx1100";
  EXPECT_FALSE(compare::peakMemoryBandwidth(other));
  EXPECT_FALSE(compare::peakLinkBandwidth(other));
}

using AmdReadings = Workspace;

TEST_F(AmdReadings, ComeFromTheTopologyAndTheCard) {
  const fs::path node = "class/kfd/kfd/topology/nodes/0";
  const fs::path card = "class/drm/renderD128/device";
  write(node / "properties", "simd_count 1216\ngfx_target_version 90402\nmem_banks_count 1\ncaches_count 2\n"
                             "drm_render_minor 128\n");
  write(node / "mem_banks/0/properties", "width 8192\nmem_clk_max 1300\n");
  write(node / "caches/0/properties", "level 3\nsize 262144\n");
  write(node / "caches/1/properties", "level 1\nsize 32\n");
  write(card / "max_link_speed", "32.0 GT/s PCIe\n");
  write(card / "max_link_width", "16\n");
  write(card / "current_link_speed", "Unknown\n");
  write(card / "pp_dpm_mclk", "0: 900Mhz *\n1: 1300Mhz \n");
  write("dev/kfd", "");
  write("dev/dri/renderD128", "");
  const Device device = run::surveyAmd(path(), path("dev")).devices.at(0);
  EXPECT_EQ(compare::peakMemoryBandwidth(device), compare::peakMemoryBandwidth(mi300x));
  EXPECT_EQ(compare::peakLinkBandwidth(device), compare::pcieBandwidth(5, 16));
  EXPECT_EQ(device.readings.linkGeneration, 0U);
  EXPECT_EQ(device.readings.currentMemoryClockKHz, 900'000U);
  EXPECT_EQ(device.readings.cacheBytes, 256U << 20);
}

/// A run for each value, which prints `line` with it.
Record printing(std::string_view line, const std::vector<double> &values, const Device &device = h100) {
  Record record;
  record.devices = {device};
  for (const double value : values)
    record.runs.push_back({.seconds = 1, .out = fmt::format(fmt::runtime(line), value), .err = {}});
  return record;
}

compare::Judgement judged(std::string_view line, const std::vector<double> &reference,
                          const std::vector<double> &candidate, const compare::SpeedOptions &options = {}) {
  return compare::judgeRecords(printing(line, reference), printing(line, candidate), {}, options);
}

const std::vector<double> usual = {100.1, 100.3, 99.8, 100.2, 99.9};
const std::vector<double> higher = {110.1, 110.3, 109.8, 110.2, 109.9};

TEST(Speeds, KnowWhetherHigherOrLowerIsBetter) {
  for (const char *line : {"took {} ms", "latency {} us", "elapsed: {}", "time {} cycles"})
    EXPECT_EQ(judged(line, usual, higher).speed.speeds.at(0).ratio.verdict, SpeedVerdict::Slower) << line;
  for (const char *line : {"copy {} GB/s", "{} GFLOPS", "speedup = {}", "{} fps", "{} Melements/s"})
    EXPECT_EQ(judged(line, usual, higher).speed.speeds.at(0).ratio.verdict, SpeedVerdict::Faster) << line;
}

TEST(Speeds, ALastPrintedDigitIsNoSlowdown) {
  EXPECT_EQ(judged("took {} ms", {0.07, 0.07, 0.07}, {0.08, 0.08, 0.08}).speed.speeds.at(0).ratio.verdict,
            SpeedVerdict::TooNoisy);
  EXPECT_EQ(judged("took {} ms", {0.07, 0.07, 0.07}, {0.14, 0.14, 0.14}).speed.speeds.at(0).ratio.verdict,
            SpeedVerdict::Slower);
}

TEST(Speeds, FailOnlyPastTheUsersLimit) {
  EXPECT_EQ(judged("took {} ms", usual, higher).verdict(), Verdict::Pass);
  EXPECT_EQ(judged("took {} ms", usual, higher, {.allowedSlowdown = 15}).verdict(), Verdict::Pass);
  EXPECT_EQ(judged("took {} ms", higher, usual, {.allowedSlowdown = 0}).verdict(), Verdict::Pass);
  const compare::Judgement slow = judged("copy {} GB/s", higher, usual, {.allowedSlowdown = 5});
  EXPECT_EQ(slow.verdict(), Verdict::Fail);
  EXPECT_TRUE(has(slow.conclusion(), "copy takes 10.0% longer"));
  EXPECT_EQ(judged("took {} ms", usual, {80, 100, 130}, {.allowedSlowdown = 5}).verdict(),
            Verdict::Inconclusive);
  EXPECT_EQ(judged("copy {} GB/s", {100}, {100}, {.allowedSlowdown = 5}).verdict(), Verdict::Inconclusive);
}

TEST(Speeds, AreSharesOfEachGpusOwnPeak) {
  const auto first = [](std::string_view line, double reference, double candidate) {
    return compare::judgeRecords(printing(line, {reference}), printing(line, {candidate}, mi300x), {}, {})
        .speed.speeds.at(0);
  };
  const compare::Speed triad = first("triad {} GB/s", 2970, 4090);
  EXPECT_NEAR(triad.referenceShare.value(), 0.89, 0.005);
  EXPECT_NEAR(triad.candidateShare.value(), 0.77, 0.005);
  const compare::Speed upload = first("Host to device: {} MB/s", 50'400, 50'400);
  EXPECT_NEAR(upload.referenceShare.value(), 0.8, 0.005);
  EXPECT_FALSE(upload.candidateShare);
  for (const char *line : {"peer copy {} GB/s", "CPU copy {} GB/s", "sent {} Gb/s", "took {} ms"})
    EXPECT_FALSE(first(line, 1, 1).referenceShare) << line;
}

TEST(Speeds, ListKernelsLongestFirst) {
  Record reference = printing("done", {1, 1});
  Record candidate = reference;
  reference.kernels = {{"brief", 1, {0.001, 0.001}}, {"lengthy", 9, usual}};
  candidate.kernels = {{"lengthy", 9, higher}};
  const std::vector<compare::Speed> speeds = compare::judgeRecords(reference, candidate, {}, {}).speed.speeds;
  ASSERT_EQ(speeds.size(), 3U);
  EXPECT_EQ(speeds[0].measurement.label, "kernel lengthy");
  EXPECT_EQ(speeds[0].ratio.verdict, SpeedVerdict::Slower);
  EXPECT_TRUE(std::isnan(speeds[1].ratio.candidate));
}

TEST(Speeds, AnEmulatedRunHasNone) {
  Record emulated = printing("took {} ms", higher);
  emulated.job.platform = record::Platform::EmulatedAmd;
  EXPECT_TRUE(compare::judgeRecords(printing("took {} ms", usual), emulated, {}, {}).speed.speeds.empty());
  EXPECT_TRUE(compare::measurementsOf(emulated, {}).empty());
}

} // namespace
} // namespace hipshift::test
