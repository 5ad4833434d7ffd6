// The benchmarks' results from made-up records: merging, verdicts and health.

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/bench/health.h"
#include "verify/bench/ports.h"
#include "verify/bench/report.h"

#include <random>

namespace hipshift::test {
namespace {

using compare::Verdict;
using record::Device;
using record::Record;

using namespace bench;

Device h100(int slot = 0) {
  return {.name = "H100",
          .architecture = "sm_90",
          .pciAddress = fmt::format("0000:A{}:00.0", slot),
          .readings = {.memoryClockKHz = 2619000,
                       .currentMemoryClockKHz = 2619000,
                       .memoryBusBits = 5120,
                       .ecc = 1,
                       .linkGeneration = 5,
                       .linkLanes = 16,
                       .bestLinkGeneration = 5,
                       .bestLinkLanes = 16}};
}

/// What a benchmark prints with one value for each device.
std::string outputOf(const std::string &benchmark, const std::vector<Device> &devices,
                     const std::vector<double> &values) {
  const bool isStream = benchmark == "stream";
  std::string text = fmt::format("hipshift-bench\t1\t{}\tfull\n", benchmark);
  for (std::size_t index = 0; index < values.size(); ++index)
    text += fmt::format("device\t{0}\t{1}\nvalue\t{0}\t{2}\t{3}\tGB/s\t{4}\ncheck\t{0}\tarrays\tpassed\n",
                        index, toLower(devices[index].pciAddress),
                        isStream ? "STREAM in double\ttriad\t\t0" : "Host to device\tpinned\tbytes\t1048576",
                        values[index], isStream ? "memory" : "link");
  return text + "end\n";
}

ProcessResult runThatPrinted(const std::string &text) {
  ProcessResult run;
  run.out = text;
  return run;
}

Record recordOf(const std::string &benchmark, const std::vector<Device> &devices,
                const std::vector<double> &values, const std::string &target = "cuda") {
  Record record;
  record.job.program = benchmark;
  record.job.target = target;
  record.devices = devices;
  record.runs = {runThatPrinted(outputOf(benchmark, devices, values))};
  return record;
}

Results resultsOf(const std::vector<Record> &records) {
  Results results;
  for (const Record &record : records)
    results.add(record, "");
  return results;
}

/// Empty if the GPU is healthy.
std::string problemOf(const std::string &benchmark, const Device &device, double value) {
  const HealthFinding finding = judgeHealth(resultsOf({recordOf(benchmark, {device}, {value})})).at(0);
  return finding.isProblem ? finding.text : "";
}

TEST(BenchHealth, AResultNearThePeakRaisesNoAlarmWhateverAnIdleGpuRead) {
  Device idle = h100();
  idle.readings.currentMemoryClockKHz = 405000;
  idle.readings.linkGeneration = 1;
  EXPECT_EQ(problemOf("stream", idle, 3000), "");
  EXPECT_EQ(problemOf("transfers", idle, 50), "");
}

TEST(BenchHealth, AMemoryClockIsBlamedOnlyIfItExplainsTheResult) {
  Device device = h100();
  device.readings.currentMemoryClockKHz = 1593000;
  const std::string stuck = problemOf("stream", device, 1850);
  EXPECT_TRUE(has(stuck, "55% of the memory's peak of 3352, far below"));
  EXPECT_TRUE(has(stuck, "stuck low: it read 1593 MHz, and is rated at 2619"));
  EXPECT_FALSE(contains(stuck, "ECC"));
  device.readings.currentMemoryClockKHz = 405000;
  EXPECT_TRUE(has(problemOf("stream", device, 1850), "readings show no cause"));
}

TEST(BenchHealth, EccIsBlamedOnMemoryThatPaysForIt) {
  Device device = h100();
  device.readings.memoryBusBits = 384;
  EXPECT_TRUE(has(problemOf("stream", device, 165), "ECC is on"));
  device.readings.ecc = 0;
  EXPECT_TRUE(has(problemOf("stream", device, 165), "readings show no cause"));
}

TEST(BenchHealth, NamesANarrowOrOldLink) {
  const auto onLink = [](std::uint64_t generation, std::uint64_t lanes, double rate) {
    Device device = h100();
    device.readings.linkGeneration = generation;
    device.readings.linkLanes = lanes;
    return problemOf("transfers", device, rate);
  };
  EXPECT_TRUE(has(onLink(5, 4, 13), "narrow: it has 4 of the GPU's 16 lanes"));
  EXPECT_FALSE(contains(onLink(5, 4, 13), "is old"));
  EXPECT_TRUE(has(onLink(3, 16, 12), "old: it runs at generation 3"));
  EXPECT_TRUE(has(onLink(1, 16, 25), "old: the result fits generation 4"));
  EXPECT_TRUE(has(onLink(5, 16, 12), "another NUMA node"));
}

TEST(BenchHealth, Mi300IsHeldAgainstItsTruePeakAndAmdsUsualShare) {
  Device device = h100();
  device.architecture = "gfx942";
  device.readings = {.memoryClockKHz = 1300000, .currentMemoryClockKHz = 1300000, .memoryBusBits = 8192};
  EXPECT_EQ(problemOf("stream", device, 3600), "");
  EXPECT_TRUE(has(problemOf("stream", device, 2600), "49% of the memory's peak of 5325"));
  device.architecture = "gfx1100";
  EXPECT_EQ(problemOf("stream", device, 10), "") << "its peak is not known";
}

TEST(BenchHealth, FindsTheGpuThatLagsItsTwinsByItsAddress) {
  Record record = recordOf("stream", {h100(0), h100(1), h100(2)}, {3100, 2600, 3090});
  record.devices[1].readings.currentMemoryClockKHz = 2200000;
  std::swap(record.devices[0], record.devices[1]);
  const Results results = resultsOf({record});
  const std::vector<HealthFinding> findings = judgeHealth(results);
  ASSERT_EQ(findings.size(), 3U);
  EXPECT_FALSE(findings[0].isProblem || findings[2].isProblem);
  EXPECT_EQ(findings[1].gpu, "GPU 1: H100");
  EXPECT_TRUE(
      has(findings[1].text, "lags its twins, which reach 3095 GB/s. The memory clock seems stuck low"));
  EXPECT_EQ(verdictWithHealth(results), Verdict::Fail);
}

TEST(BenchResults, ASlowPortIsSlowerAndNoFaultOfTheGpu) {
  std::vector<Record> records = {recordOf("stream", {h100()}, {3100}),
                                 recordOf("stream", {h100()}, {1550}, "hip-nvidia")};
  for (const double noise : {0.999, 1.001}) {
    records[0].runs.push_back(runThatPrinted(outputOf("stream", {h100()}, {3100 * noise})));
    records[1].runs.push_back(runThatPrinted(outputOf("stream", {h100()}, {1550 * noise})));
  }
  const Results results = resultsOf(records);
  EXPECT_EQ(comparePorts(results).at(0).summary(), "0.500 to 0.500 of the original's speed: 1 slower");
  EXPECT_EQ(verdictWithHealth(results), Verdict::Pass);
}

TEST(BenchResults, MachinesMergeIntoOneRowAndTheBaselineIsAChoice) {
  Results results;
  results.add(recordOf("stream", {h100()}, {3000}), "east");
  results.add(recordOf("stream", {h100()}, {2850}), "west");
  ASSERT_EQ(results.rows.size(), 1U);
  EXPECT_EQ(results.columns.at(1).name, "H100, cuda in west");
  EXPECT_EQ(formatCell(results, results.rows[0], 1), "2850 (85.0% of peak) x0.950");
  results.chooseBaseline("WEST");
  EXPECT_EQ(formatCell(results, results.rows[0], 0), "3000 (89.5% of peak) x1.053");
  EXPECT_THROW(results.chooseBaseline("10"), Error);
  EXPECT_THROW(results.add(recordOf("stream", {h100()}, {3000}), "east"), Error);
  EXPECT_THROW(results.add(recordOf("heat", {h100()}, {3000}), "north"), Error);
}

TEST(BenchResults, WrongOrEmulatedRunsGiveNoTimings) {
  Record wrong = recordOf("stream", {h100()}, {3000});
  wrong.runs.push_back(runThatPrinted(replaceAll(wrong.runs[0].out, "passed", "failed")));
  Record emulated = recordOf("stream", {h100()}, {3000}, "hip-emu:gfx942");
  emulated.job.platform = record::Platform::EmulatedAmd;
  const Results results = resultsOf({emulated, wrong});
  EXPECT_TRUE(results.rows.empty());
  EXPECT_EQ(results.outcomes.at(0).state, State::Passed);
  EXPECT_EQ(results.outcomes.at(1).reason, "wrong results on GPU 0: arrays");
  EXPECT_EQ(results.verdict(), Verdict::Fail);
}

TEST(BenchResults, OutputCutAnywhereIsInconclusive) {
  Record record = recordOf("stream", {h100()}, {3000});
  const std::string whole = record.runs[0].out;
  for (std::size_t length = 0; length < whole.size(); ++length) {
    record.runs[0].out = whole.substr(0, length);
    record.runs[0].status = length <= whole.find('\n') ? 1 : 0;
    EXPECT_EQ(resultsOf({record}).verdict(), Verdict::Inconclusive) << length;
  }
}

TEST(BenchResults, DamagedOutputIsReadOrRefusedButNeverCrashesAReport) {
  std::mt19937 random(7);
  const std::string_view bytes = "\t\n-09.e\xff";
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    Record record = recordOf("transfers", {h100(0), h100(1)}, {50, 51});
    std::string &text = record.runs[0].out;
    text[random() % text.size()] = bytes[random() % bytes.size()];
    try {
      EXPECT_TRUE(has(formatTable(resultsOf({record})), "Checks"));
    } catch (const Error &error) {
      EXPECT_EQ(error.status(), Status::BadInput);
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_THROW(parseOutput("hipshift-bench\t2\tstream\tfull\tmore\n"), Error);
}

TEST(BenchResults, ADevicesNameStaysTextInCsv) {
  Device device = h100();
  device.name = "=HYPERLINK(\"a\",\"b\")";
  EXPECT_TRUE(has(formatValuesAsCsv(resultsOf({recordOf("stream", {device}, {3000})})),
                  "stream,STREAM in "
                  "double,triad,,,,,cuda,0,\"'=HYPERLINK(\"\"a\"\",\"\"b\"\")\",3000,GB/s,0.894903,1\n"));
}

} // namespace
} // namespace hipshift::test
