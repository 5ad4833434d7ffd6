// The programs of tests/data/library_calls, against what the vendors' own libraries answered.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

#include <sstream>

namespace hipshift::test {
namespace {

fs::path callsFolder() { return testData() / "library_calls"; }

/// The text must be equal. Each "[sum size]" may be off by a small part of its size.
bool agree(std::string_view expected, std::string_view actual) {
  const std::vector<std::string_view> wanted = split(expected, '[');
  const std::vector<std::string_view> found = split(actual, '[');
  const auto isClose = [](std::string_view first, std::string_view second) {
    std::array<double, 4> values{};
    std::istringstream left{std::string(first)};
    std::istringstream right{std::string(second)};
    return left >> values[0] >> values[1] && right >> values[2] >> values[3] &&
           std::max(std::abs(values[0] - values[2]), std::abs(values[1] - values[3])) <=
               3e-4 * values[1] + 1e-6;
  };
  return wanted.front() == found.front() &&
         std::ranges::equal(wanted.begin() + 1, wanted.end(), found.begin() + 1, found.end(), isClose);
}

/// `others` has the lines that replace those with the same label.
void expectAnswers(const std::string &output, const std::string &answers, const std::string &others = {}) {
  const std::vector<std::string_view> lines = splitLines(output);
  const std::vector<std::string_view> expected = splitLines(answers);
  ASSERT_EQ(lines.size(), expected.size()) << output;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string_view wanted = expected[index];
    for (const std::string_view other : splitLines(others))
      wanted = split(other, ':').front() == split(wanted, ':').front() ? other : wanted;
    EXPECT_TRUE(agree(wanted, lines[index])) << "line " << index + 1 << ":\n"
                                             << wanted << "\n"
                                             << lines[index];
  }
}

TEST(LibraryAnswers, AgreeOnlyWithinTheirTolerance) {
  EXPECT_TRUE(agree("a: ok [1 100] [0 0]", "a: ok [1.02 100.01] [0 0]"));
  for (const char *other :
       {"a: ok [1.1 100] [0 0]", "a: ok [1 100]", "b: ok [1 100] [0 0]", "a: ok [nan nan] [0 0]"})
    EXPECT_FALSE(agree("a: ok [1 100] [0 0]", other)) << other;
}

class LibraryCalls : public Workspace, public testing::WithParamInterface<std::string> {
protected:
  void SetUp() override {
    for (const std::string &name : {GetParam() + ".cu", std::string("probe.h")})
      write("app/" + name, readFile(callsFolder() / name));
    if (contains(read("app/" + GetParam() + ".cu"), "blas_status.h"))
      write("app/blas_status.h", readFile(callsFolder() / "blas_status.h"));
  }
  std::string outputOn(const std::string &folder, const std::string &target) {
    const ProcessResult result = hipshift({"run", folder, "--on", target, "--no-trace", "--devices", "3"});
    EXPECT_TRUE(ends(result, 0));
    return result.out;
  }
  [[nodiscard]] std::string answers(const std::string &vendor) const {
    const fs::path file = callsFolder() / fmt::format("{}.{}.txt", GetParam(), vendor);
    return fs::exists(file) ? readFile(file) : "";
  }
};

TEST_P(LibraryCalls, AgreeWithNvidias) { expectAnswers(outputOn("app", "cuda-emu"), answers("nvidia")); }

TEST_P(LibraryCalls, ArePortedAndRefusedAsRocmRefusesThem) {
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "port"}), 0, "0 errors, 0 warnings"));
  expectAnswers(outputOn("port", "hip-emu"), answers("nvidia"), answers("rocm"));
}

INSTANTIATE_TEST_SUITE_P(Emulated, LibraryCalls,
                         testing::Values("blas", "blas_first", "blas_lt", "collectives", "fft", "host_memory",
                                         "random", "solver", "sparse"),
                         testName);

class EmulatedLibraries : public Workspace {
protected:
  void portProduct() {
    write("app/main.cu", readFile(callsFolder() / "product.cu"));
    ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "port"}), 0));
  }
  /// Compares the original's record with a run of the port in which `right` has become `wrong`.
  ProcessResult verifyWith(std::string_view right, std::string_view wrong) {
    const std::string source = read("port/main.cu");
    EXPECT_TRUE(has(source, right));
    write("port/main.cu", replaceAll(source, right, wrong));
    const ProcessResult result = hipshift({"verify", "app", "--hip", "port", "--on", "cuda-emu,hip-emu"});
    write("port/main.cu", source);
    return result;
  }
};

TEST_F(EmulatedLibraries, HipRandsOwnGeneratorsAreRocRands) {
  expectAnswers(hipshift({"run", callsFolder() / "rocm_random.cpp", "--on", "hip-emu", "--no-trace"}).out,
                readFile(callsFolder() / "rocm_random.txt"));
}

TEST_F(EmulatedLibraries, AVerdictSaysWhatWasCheckedAndLocatesAWrongCall) {
  portProduct();
  const ProcessResult right = verifyWith("main", "main");
  EXPECT_TRUE(ends(right, 0, "calls of hipblasSgemm, hipblasSscal"));
  EXPECT_TRUE(has(right.out, "not the vendor's kernels"));
  for (const auto &[from, to] : {std::pair("HIPBLAS_OP_T", "HIPBLAS_OP_N"), {"b, STEP,", "b, N,"}})
    EXPECT_TRUE(ends(verifyWith(from, to), 1, "first wrong launch: kernel hipblasSgemm [library] (launch 2)"))
        << to;
}

TEST_F(EmulatedLibraries, CallsAreCheckedForBoundsAndRaces) {
  portProduct();
  EXPECT_TRUE(ends(verifyWith("c, N)", "c, STEP)"), 1, "in hipblasSgemm, through C"));
  EXPECT_TRUE(ends(verifyWith("&two, c", "a, c"), 1, "hipblasSscal was given device memory for a factor"));
  EXPECT_TRUE(
      ends(verifyWith("hipStreamWaitEvent(second, filled, 0);", ""), 1, "has a race in global memory"));
}

TEST_F(EmulatedLibraries, WhatOnlyRocmForbidsStopsTheRun) {
  ASSERT_TRUE(ends(
      hipshift({"run", callsFolder() / "rocm_contracts.cpp", "--on", "hip-emu", "--bundle", "bundle"}), 0));
  EXPECT_TRUE(ends(run({path("bundle/program"), "handle"}), 134, "a handle of another kind"));
  EXPECT_TRUE(ends(run({path("bundle/program"), "operation"}), 134,
                   "another operation than this matrix was first given"));
  EXPECT_TRUE(ends(run({path("bundle/program"), "buffer"}), 3));
  EXPECT_TRUE(ends(run({path("bundle/program"), "lacking"}), 3, "does not implement hipsparseCreateHybMat"));
}

TEST_F(EmulatedLibraries, PortsForRocm6RunToo) {
  environment["ROCM_PATH"] = environmentVariable("HIPSHIFT_OLDEST_ROCM");
  if (environment["ROCM_PATH"].empty())
    GTEST_SKIP() << "tools/test has not fetched ROCm 6.4";
  for (const char *name : {"blas_first", "random"}) {
    for (const std::string &file : {std::string(name) + ".cu", std::string("probe.h")})
      write(fs::path(name) / file, readFile(callsFolder() / file));
    write("blas_first/blas_status.h", readFile(callsFolder() / "blas_status.h"));
    ASSERT_TRUE(ends(hipshift({"port", name, "-o", "port"}), 0));
    expectAnswers(hipshift({"run", "port", "--on", "hip-emu", "--no-trace"}).out,
                  readFile(callsFolder() / fmt::format("{}.nvidia.txt", name)));
    fs::remove_all(path("port"));
  }
}

} // namespace
} // namespace hipshift::test
