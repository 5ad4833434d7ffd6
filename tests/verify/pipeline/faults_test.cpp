// Wrong ports that must not pass, and right ones that must. Each program of tests/data/faults stands for a
// kind.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

struct Case {
  std::string name;
  int status;
  std::string says;
  /// What makes the port wrong; nothing for a right one.
  std::string from{};
  std::string to{};
};

const std::vector<Case> cases = {
    {"alarm-device-banner", 0, "the device's description or addresses in 6 lines"},
    {"alarm-file-macro", 0, "[main.cu:9] copied"},
    {"alarm-line-macro", 0, "results match"},
    {"alarm-step-limit", 0, "60000  same"},
    {"all-nan-passes", 3, "reads device memory that it never set", "2.f *", "5.f *"},
    {"atomic-dropped", 1, "has a race in global memory", "atomicAdd(&bins[threadIdx.x % 4], 1)",
     "bins[threadIdx.x % 4] += 1"},
    {"barrier-dropped-broadcast", 1, "has a race in shared memory", "__syncthreads();", ""},
    {"file-outside", 1, "result.txt at line 17", "i < 32", "i < 16"},
    {"ints-guessed-float", 1, "1000000099 against the reference's 1000000000", "1000000000", "1000000099"},
    {"kernel-never-run", 0, "never run:    times", "threadIdx.x * 2", "threadIdx.x * 3"},
    {"only-timing-printed", 3, "no result was compared", "2.f *", "3.f *"},
    {"result-in-ms", 1, "10.3 against the reference's 22.0", "(current - v)", "(current + v)"},
    {"skipped-run-passes", 1, "at [1]: 3 against the reference's 2", "2 * threadIdx", "3 * threadIdx"},
    {"small-column-hidden", 1, "at [3]: -0.0009 against the reference's 1.8e-05", "1.8e-5f", "-9e-4f"},
    {"stderr-failure", 1, "1 of 1 line of standard error", "i < 32", "i < 16"},
    {"stdin-dropped", 1, "10 against the reference's 25", "x * x", "x + x"},
    {"stream-wait-dropped", 1, "write by a copy of 1024 bytes, in stream 1",
     "hipStreamWaitEvent(work, uploaded, 0);", ""},
};

class Faults : public Workspace, public testing::WithParamInterface<Case> {};

TEST_P(Faults, GetTheirVerdict) {
  const Case &fault = GetParam();
  const fs::path program = testData() / "faults" / fault.name;
  ASSERT_TRUE(ends(hipshift({"port", program, "-o", "port"}), 0));
  if (!fault.from.empty()) {
    ASSERT_TRUE(has(read("port/main.cu"), fault.from));
    write("port/main.cu", replaceAll(read("port/main.cu"), fault.from, fault.to));
  }
  write("result.txt", "mine");
  const Arguments arguments =
      fault.name == "file-outside" ? Arguments{"--", path("result.txt")} : Arguments();
  EXPECT_TRUE(ends(run(Arguments{"sh", "-c", "echo 3 4 5 | \"$@\"", "sh", installedPath("bin/hipshift"),
                                 "verify", program, "--hip", "port", "--on", "cuda-emu,hip-emu"} +
                       arguments),
                   fault.status, fault.says));
  EXPECT_EQ(read("result.txt"), "mine");
}

INSTANTIATE_TEST_SUITE_P(, Faults, testing::ValuesIn(cases), [](const testing::TestParamInfo<Case> &info) {
  return testName({info.param.name, info.index});
});

using Scale = Workspace;

// At the square of their sizes, neither would end within the test's limit.
TEST_F(Scale, OneLongLineIsCompared) {
  write("app/main.cu",
        replaceAll(readFile(testData() / "faults/long-line-quadratic/main.cu"), "20000", "400000"));
  ASSERT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu", "--record", "a.json"}), 0));
  write("b.json", replaceAll(read("a.json"), " 111000.0000,", " 111500.0000,"));
  EXPECT_TRUE(
      ends(hipshift({"compare", "a.json", "b.json"}), 1, "111500.0000 against the reference's 111000.0000"));
}

TEST_F(Scale, ManyManagedArraysAreEachRecorded) {
  const std::string source = readFile(testData() / "faults/managed-launches-quadratic/main.cu");
  write("app/main.cu",
        replaceAll(source, "step<<<1, 1>>>(p);", "step<<<1, 1>>>(p), cudaDeviceSynchronize();"));
  environment["N"] = "10000";
  ASSERT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu", "--record", "a.json"}), 0));
  EXPECT_TRUE(ends(hipshift({"compare", "a.json", "a.json"}), 0, "10000 buffers and the exit status agree"));
}

} // namespace
} // namespace hipshift::test
