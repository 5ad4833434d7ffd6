// The references were recorded on an NVIDIA H100 or H200; the candidates are ports on the emulator.

#include "tests/support/workspace.h"
#include "verify/record/record.h"

namespace hipshift::test {
namespace {

fs::path recorded(const std::string &name) { return testData() / "traced/records" / (name + ".json"); }

class Tracing : public Workspace {
protected:
  /// Each of `findings` is what must be said of the fault with its number, from 1.
  void expectFaultsFound(const std::string &program, const std::string &reference,
                         const std::vector<std::string> &findings, const Arguments &options = {}) {
    ASSERT_TRUE(ends(hipshift({"port", testData() / "traced" / program, "-o", "port"}), 0));
    ASSERT_TRUE(
        ends(hipshift(Arguments{"run", "port", "--on", "hip-emu", "--bundle", "a $bundle:1"} + options), 0));
    for (std::size_t number = 0; number <= findings.size(); ++number) {
      environment["PLANTED"] = std::to_string(number);
      ASSERT_EQ(run({path("a $bundle:1/run"), "r.json"}).out, "done\n") << number;
      EXPECT_TRUE(ends(hipshift({"compare", recorded(reference), "r.json"}), number == 0 ? 0 : 1,
                       number == 0 ? "results match" : "results DIFFER: " + findings[number - 1]))
          << "fault " << number;
    }
  }
};

TEST_F(Tracing, FaultsInFloatingPointFieldsAreLocated) {
  expectFaultsFound(
      "fields", "fields-cuda",
      {"buffer #1 (signal) at [999]: uninitialised against",
       "buffer #1 (signal) at [1]:", "buffer #2 (smoothed) at [0]:", "buffer #2 (smoothed) at [0]:",
       "buffer #3 (terms) at [0]: 0.3333333432674408 against the reference's 0.3333333333333333",
       "buffer #3 (terms) at [700]:", "buffer energy at [3]:",
       "buffer #4 (image) at [row 7, column 36]: 0 against the reference's 46.5, after kernel plane",
       "buffer #5 (volume) at [row 38, column 4]: 20204 against the reference's 30204",
       "buffer #6 (halves) at [0]:", "buffer #7 (quads) at [0].z:",
       "buffer #2 (smoothed) at [768]: uninitialised against"});
}

TEST_F(Tracing, FaultsInStructuresSharedMemoryStreamsAndGraphsAreLocated) {
  expectFaultsFound(
      "particles", "particles-cuda",
      {"buffer #1 (swarm.members) at [3].species: 3 against the reference's 0, after kernel scatter",
       "buffer #1 (swarm.members) at [90].velocity[2]:", "buffer #1 (swarm.members) at [0].next:",
       "buffer #2 (positions) at [0]: 0.75 against the reference's 0.5, after kernel advance",
       "buffer collisions at [0]: 28 against the reference's 27, after kernel collide",
       "buffer #4 (mapped) at [1]: 4 against the reference's 2, after kernel report",
       "buffer #5 (labels) at [133]: 1006 against the reference's 1005",
       "buffer #6 (labels) at [5]: 5006 against the reference's 5005",
       "buffer #9 (labels) at [5]: 206 against the reference's 205"});
  EXPECT_TRUE(ends(hipshift({"compare", recorded("particles-cuda"), recorded("particles-hip-nvidia")}), 0,
                   "left out: it holds readings of the device's clock"));
}

TEST_F(Tracing, FaultsInIntegersOnTheHostAndInFilesAreLocated) {
  expectFaultsFound("counts", "counts-deep",
                    {"buffer #1 (pixels) at [777777]: 50 against the reference's 49, after kernel stripes",
                     "buffer #2 (masks) at [32]:", "buffer #3 (counts) at [0]: 18 against the reference's 64",
                     "buffer #4 (wide) at [64]: 0 against the reference's 4294967296",
                     "buffer #7 (curve) at [9]:", "buffer #2 (masks): copy 1 of 1 takes 1020 bytes",
                     "buffer #3 (counts) at [0]:", "buffer #4 (wide): the candidate does not make copy 1",
                     "buffer #6 (to) at [0]: 1 against the reference's 3",
                     "buffer #5 (from) at [0]: 3 against the reference's 4, after kernel increment",
                     "file values.txt at line 3, column 8:", "file values.csv at line 25, column 2:",
                     "file values.bin at [23]:", "file values.npy at [2, 7]:"},
                    {"--every-launch"});
}

TEST_F(Tracing, TheSamplesTracesAreThoseOfARealGpu) {
  const std::map<std::string, std::vector<fs::path>> references = {
      {"square", {recorded("samples/square-cuda"), recorded("samples/square-hip-nvidia")}},
      {"heat", {repository() / "samples/records/heat-cuda.json", recorded("samples/heat-hip-nvidia")}},
      {"histogram", {recorded("samples/histogram-cuda"), recorded("samples/histogram-hip-nvidia")}},
      {"particles", {recorded("samples/particles-cuda"), recorded("samples/particles-hip-nvidia")}}};
  for (const auto &[sample, records] : references) {
    ASSERT_TRUE(ends(hipshift({"port", repository() / "samples" / sample, "-o", sample}), 0));
    ASSERT_TRUE(ends(hipshift({"run", sample, "--on", "hip-emu", "--record", "r.json"}), 0));
    for (const fs::path &real : records)
      EXPECT_TRUE(ends(hipshift({"compare", real, "r.json"}), 0, "1 buffer and the exit status agree"));
  }
}

TEST_F(Tracing, IsOffWhileTimingAndStopsAtItsLimit) {
  useFakeNvidiaDriver();
  write("app/main.cpp", R"(#include <cstdio>
#include <cstdlib>
int main() {
  std::puts(std::getenv("HIPSHIFT_TRACE_FILE") ? "traced" : "plain");
  std::fprintf(std::fopen("out.txt", "w"), "%9000d", 1);
})");
  ASSERT_TRUE(ends(hipshift({"run", "app", "--on", "cuda", "--record", "r.json", "--repeat", "2",
                             "--trace-limit", "4KiB"}),
                   0));
  const record::Record record = record::readRecord(path("r.json"));
  EXPECT_EQ(record.runs.at(1).out, "plain\n");
  EXPECT_EQ(record.trace.value().runs.at(0).out, "traced\n");
  EXPECT_TRUE(ends(hipshift({"compare", "r.json", "r.json"}), 3, "reached its limit of 4096 bytes"));
  ASSERT_TRUE(ends(hipshift({"run", "app", "--on", "cuda", "--record", "r.json", "--no-trace"}), 0));
  EXPECT_TRUE(
      ends(hipshift({"compare", "r.json", "r.json"}), 0, "buffers and output files were not compared"));
  EXPECT_TRUE(ends(hipshift({"compare", "r.json", "r.json", "--buffer", "out:loose"}), 2,
                   "'loose' is not a tolerance"));
}

} // namespace
} // namespace hipshift::test
