#include "lib/support/line_diff.h"
#include "verify/compare/comparison.h"
#include "verify/compare/verdict/records.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace hipshift {
namespace {

using compare::Verdict;
using record::Record;

Record recordOf(const std::vector<std::string> &outputs, const std::string &device = "GPU A100") {
  Record record;
  record.devices.emplace_back().name = device;
  for (const std::string &output : outputs)
    record.runs.emplace_back().out = output;
  return record;
}

Verdict verdict(const std::string &reference, const std::string &candidate,
                const compare::CompareOptions &options = {}) {
  return compare::compareRecords(recordOf({reference}), recordOf({candidate}, "MI300X"), options).verdict;
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST(Compare, AcceptsRoundingTimingsAndDevices) {
  for (const auto &[reference, candidate] : Pairs{
           {"sum 1.0000001\n", "sum   1.0000002\r\n"},
           {"x -0.0 nan", "x 0.0 -nan"},
           {"took 12ms, 3.5 GB/s", "took 900ms, 1e3 GB/s"},
           {"Time (ms): 1.5", "Time (ms): 7"},
           {"Elapsed time 1.5 s", "Elapsed time 2.5 s"},
           {"Device 0: GPU A100", "Device 0: MI300X\nDevice 1: MI300X"},
           {"GPU Device 0: \"Hopper\" with compute capability 9.0",
            "GPU Device 0: \"Volta\" with compute capability 7.0"},
           {"pciBusID: 3b, pciDomainID:0", "pciBusID: c1, pciDomainID:1"},
           {"Function  MB/s  Min (sec)\nCopy 1.5 0.25\nDot 2 3",
            "Function  MB/s  Min (sec)\nCopy 9.5 0.25\nDot 4 3"},
           {"cudaSuccess", "hipSuccess"},
           {"sharedMemPerBlock: 49152, totalConstMem = 65536",
            "sharedMemPerBlock: 65536, totalConstMem = 2147483647"},
           {"Shared memory size per block: 49152", "Shared memory size per block: 65536"},
           {"80 Multiprocessors = 5120 (Cores)", "304 Multiprocessors = 19456 (Cores)"},
           {"[GPU A100] has 108 MP(s) = 6912 (Cores)", "[MI300X] has 304 MP(s) = 19456 (Cores)"},
           {"Texture alignment: 512 bytes\nSupports preemption: Yes",
            "Texture alignment: 256 bytes\nSupports preemption: No"},
       })
    EXPECT_EQ(verdict(reference, candidate), Verdict::Pass) << reference;
}

TEST(Compare, FindsWrongResultsHoweverTheyAreDressed) {
  for (const auto &[reference, candidate] : Pairs{
           {"sum 1.0001", "sum 1.0002"},
           {"9007199254740993", "9007199254740992"},
           {"1e-9", "2e-9"},
           {"1.0", "nan"},
           {"inf", "-inf"},
           {"hash 12e45f7", "hash 12e45f8"},
           {"PASS", "FAIL"},
           {"found 5 cores", "found 6 cores"},
           {"support vectors: 12", "support vectors: 13"},
           {"texture alignment: 512, errors: 0", "texture alignment: 512, errors: 1"},
           {"a\nb", "a"},
           {"a", "a\nb"},
           {"sum on GPU A100 is 5", "sum on MI300X is 6"},
           {"42 errors in 3 ms", "43 errors in 3 ms"},
           {"speed 3.5 m/s after 2 s", "speed 3.6 m/s after 2 s"},
           {"simulated time 2.5 ms", "simulated time 2.6 ms"},
           {"Size  Time (ms)\n100 1.5", "Size  Time (ms)\n101 1.5"},
           {"Latency (us)\n1 2\n3 4", "Latency (us)\n1 2\n3 5"},
           {"Links\nD 0 1\n0 1 1", "Links\nD 0 1\n0 1 0"},
       })
    EXPECT_EQ(verdict(reference, candidate), Verdict::Fail) << reference;
}

TEST(Compare, TakesABareNumberForATimeOnlyIfItIsCalledSoAndVaries) {
  const auto verdictOn = [](const std::vector<std::string> &reference, const std::string &candidate) {
    return compare::compareRecords(recordOf(reference), recordOf({candidate}), {}).verdict;
  };
  EXPECT_EQ(verdictOn({"GPU time: 1.5, sum 7", "GPU time: 1.7, sum 7"}, "GPU time: 9.0, sum 7"),
            Verdict::Pass);
  EXPECT_EQ(verdictOn({"GPU time: 1.5, sum 7", "GPU time: 1.7, sum 7"}, "GPU time: 9.0, sum 8"),
            Verdict::Fail);
  EXPECT_EQ(verdictOn({"time step 2: 1.5 ms", "time step 2: 1.7 ms"}, "time step 2: 9 ms"), Verdict::Pass);
  EXPECT_EQ(verdictOn({"(GB/s) in: 1; out: 2", "(GB/s) in: 3; out: 4"}, "(GB/s) in: 5; out: 6"),
            Verdict::Pass);
  EXPECT_EQ(verdictOn({"N=7 GDOF/s=1 flips per ns: 2", "N=7 GDOF/s=3 flips per ns: 4"},
                      "N=7 GDOF/s=5 flips per ns: 6"),
            Verdict::Pass);
  EXPECT_EQ(verdictOn({"time = 1.5", "time = 1.5"}, "time = 1.6"), Verdict::Fail);
  EXPECT_EQ(verdictOn({"time 2: energy 1.5", "time 2: energy 1.7"}, "time 2: energy 9.0"),
            Verdict::Inconclusive);
}

TEST(Compare, LabelsEachCellOfAMatrix) {
  const compare::Comparison comparison =
      compare::compareRecords(recordOf({"Bandwidth (GB/s)\n D 0 1\n0 10.0 2.0\n1 3.0 40.0\n"}),
                              recordOf({"Bandwidth (GB/s)\n D 0 1\n0 11.0 4.0\n1 9.0 44.0\n"}), {});
  ASSERT_EQ(comparison.measurements.size(), 4U);
  EXPECT_EQ(comparison.measurements[2].label, "Bandwidth (GB/s) D [1,0]");
  EXPECT_EQ(comparison.measurements[2].unit, "GB/s");
  EXPECT_EQ(comparison.measurements[2].candidate, std::vector<double>{9});
}

TEST(Compare, HonoursItsOptions) {
  compare::CompareOptions options;
  options.absolute = 0.2;
  options.ignoredLines = {"^seed"};
  options.resultLines = {"orbit"};
  EXPECT_EQ(verdict("seed 1\n1.0", "seed 2\n1.1", options), Verdict::Pass);
  EXPECT_EQ(verdict("orbit 5 ms", "orbit 6 ms", options), Verdict::Fail);
}

TEST(Compare, ChecksEveryRepeat) {
  EXPECT_EQ(compare::compareRecords(recordOf({"1", "1"}), recordOf({"1", "2"}), {}).verdict, Verdict::Fail);
  EXPECT_EQ(compare::compareRecords(recordOf({"1 7", "2 7"}), recordOf({"3 7"}), {}).verdict,
            Verdict::Inconclusive);
  EXPECT_EQ(compare::compareRecords(recordOf({"1 7", "2 7"}), recordOf({"3 8"}), {}).verdict, Verdict::Fail);
}

TEST(Compare, NeverPassesWhatWasNotChecked) {
  const Record good = recordOf({"ok"});
  Record failed = good;
  failed.runs.front().status = 1;
  Record hung = good;
  hung.runs.front().ending = Ending::TimedOut;
  Record absent;
  absent.notRun = "no GPU";
  EXPECT_EQ(compare::compareRecords(good, failed, {}).verdict, Verdict::Fail);
  EXPECT_EQ(compare::compareRecords(good, hung, {}).verdict, Verdict::Fail);
  EXPECT_EQ(compare::compareRecords(hung, good, {}).verdict, Verdict::Inconclusive);
  EXPECT_EQ(compare::compareRecords(failed, failed, {}).verdict, Verdict::Inconclusive);
  EXPECT_EQ(compare::compareRecords(good, absent, {}).verdict, Verdict::Inconclusive);
  EXPECT_EQ(verdict("", ""), Verdict::Inconclusive);
}

TEST(Compare, RandomOutputMatchesItselfAndNotAChangedResult) {
  const std::vector<std::string> pieces = {" ",  " ",    "\n", "\t",       "1",   "-2.5",   "e3",
                                           "ms", "(",    ")",  "\"",       "0x",  "Device", "0",
                                           ":",  "GB/s", ",",  "pciBusID", "\xFF"};
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    std::string noise;
    for (std::size_t count = random() % 40; count > 0; --count)
      noise += pieces[random() % pieces.size()];
    ASSERT_EQ(verdict(noise + "\nthe total is 7", noise + "\nthe total is 7"), Verdict::Pass) << noise;
    ASSERT_EQ(verdict(noise + "\nthe total is 7", noise + "\nthe total is 8"), Verdict::Fail) << noise;
  }
}

TEST(Compare, WithoutExperimentsAGuessGrantsNoPass) {
  const auto compared = [](const std::vector<std::string> &reference, const std::string &candidate) {
    std::array records = {recordOf(reference), recordOf({candidate})};
    records[0].hasEvidence = records[1].hasEvidence = true;
    return compare::compareRecords(records[0], records[1], {});
  };
  EXPECT_EQ(compared({"sum 1\ntook 3 ms", "sum 1\ntook 4 ms"}, "sum 1\ntook 9 ms").verdict, Verdict::Pass);
  const compare::Comparison guessed =
      compared({"sum 1\nspike at 22.0 ms", "sum 1\nspike at 22.0 ms"}, "sum 1\nspike at 10.3 ms");
  EXPECT_EQ(guessed.verdict, Verdict::Inconclusive);
  EXPECT_TRUE(guessed.reason.ends_with("--ignore 'spike at'")) << guessed.reason;
  EXPECT_EQ(compared({"took 3 ms", "took 4 ms"}, "took 9 ms").verdict, Verdict::Inconclusive);
}

TEST(Compare, OneChangedLineOfALongOutputIsShownWithItsNumber) {
  std::mt19937 random(4);
  for (int round = 0; round < 6; ++round) {
    const std::size_t changed = random() % 9000;
    std::string reference;
    std::string candidate;
    for (std::size_t line = 0; line < 9000; ++line) {
      reference += "step " + std::to_string(line) + "\n";
      candidate += line != changed  ? "step " + std::to_string(line) + "\n"
                   : round % 2 == 0 ? "step -1\n"
                                    : "no such step\n";
    }
    const compare::PrintedLines lines =
        compare::compareRecords(recordOf({reference}), recordOf({candidate}), {}).output;
    ASSERT_EQ(lines.count(compare::RowKind::Differs), 1U);
    EXPECT_EQ(std::ranges::find(lines.rows, compare::RowKind::Differs, &compare::Row::kind)->number,
              changed + 1);
  }
}

TEST(Alignment, UsesEveryLineOnceAndFindsWhatOnlyLostLines) {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    std::vector<std::string> whole(random() % 20);
    std::ranges::generate(whole, [&] { return std::to_string(random() % 4); });
    std::vector<std::string> part = whole;
    std::erase_if(part, [&](const std::string &) { return random() % 3 == 0; });
    std::size_t nextWhole = 0;
    std::size_t nextPart = 0;
    for (const auto &[left, right] : alignLines(whole, part)) {
      ASSERT_EQ(left, nextWhole++);
      if (right) {
        ASSERT_EQ(right, nextPart++);
        ASSERT_EQ(whole[*left], part[*right]);
      }
    }
    ASSERT_EQ(nextWhole, whole.size());
    ASSERT_EQ(nextPart, part.size());
  }
}

} // namespace
} // namespace hipshift
