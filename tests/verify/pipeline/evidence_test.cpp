#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

class Evidence : public Workspace {
protected:
  /// Verifies a port of the program in which `from` has become `to`.
  ProcessResult verifyChanged(const fs::path &program, std::string_view from, std::string_view to,
                              const Arguments &options = {}) {
    EXPECT_TRUE(ends(hipshift({"port", program, "-o", "port", "--force"}), 0));
    EXPECT_TRUE(has(read("port/main.cu"), from));
    write("port/main.cu", replaceAll(read("port/main.cu"), from, to));
    return hipshift(Arguments{"verify", program, "--hip", "port", "--on", "cuda-emu,hip-emu"} + options);
  }

  const fs::path rounding = testData() / "evidence/rounding";
};

TEST_F(Evidence, TellsResultsFromTimingsDescriptionsAndAddresses) {
  fs::copy(testData() / "evidence/noisy", path("app"));
  ASSERT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--keep", "kept"}), 0));
  ASSERT_TRUE(ends(hipshift({"run", "kept/port/app", "--on", "hip-emu", "--bundle", "bundle"}), 0));
  const std::vector<std::string> findings = {"",
                                             "at [0].value: 1 against the reference's 0",
                                             "DIFFERS: 53",
                                             "22 against the reference's 21",
                                             "23.0 against the reference's 22.0",
                                             "of standard error",
                                             "log.csv at line 1, column 3"};
  // The bundle's first run has real clocks, as a run on a GPU does.
  for (std::size_t planted = 0; planted < findings.size(); ++planted) {
    environment["PLANTED"] = std::to_string(planted);
    run({path("bundle/run"), "r.json"});
    EXPECT_TRUE(ends(hipshift({"compare", "kept/cuda-emu-sm_70.json", "r.json"}), planted == 0 ? 0 : 1,
                     findings[planted]))
        << planted;
  }
}

TEST_F(Evidence, AGuessAloneIsInconclusiveAndNamesItsRule) {
  write("app/main.cu", R"(#include <cstdio>
int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  std::printf("SM count: %d\n", device.multiProcessorCount);
})");
  const Arguments verify = {"verify", "app", "--on", "cuda-emu,hip-emu"};
  EXPECT_TRUE(ends(hipshift(verify), 0, "the program has none"));
  EXPECT_TRUE(ends(hipshift(verify + Arguments{"--no-trace"}), 3, "if that is so, pass --ignore"));
}

TEST_F(Evidence, FusingAloneIsNamedAndPasses) {
  EXPECT_TRUE(
      ends(verifyChanged(rounding, "out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]",
                         "volatile float kept = in[threadIdx.x] * in[threadIdx.x]; out[threadIdx.x] = kept"),
           0, "fused multiply-adds are the only cause"));
}

TEST_F(Evidence, FusingThatTheOriginalForbidsDoesNot) {
  write("app/main.cu", replaceAll(readFile(rounding / "main.cu"), "in[threadIdx.x] * in[threadIdx.x]",
                                  "__fmul_rn(in[threadIdx.x], in[threadIdx.x])"));
  ASSERT_TRUE(ends(hipshift({"port", rounding, "-o", "port"}), 0));
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--hip", "port", "--on", "cuda-emu,hip-emu"}), 1,
                   "keeps apart on purpose"));
}

TEST_F(Evidence, TheFirstWrongLaunchIsFoundUnasked) {
  const ProcessResult result =
      verifyChanged(rounding, "- in[32 +", "- 0.999f * in[32 +", {"--report", "report"});
  EXPECT_TRUE(ends(result, 1, "first wrong launch: kernel leftover (launch 1"));
  EXPECT_TRUE(has(result.out, "after kernel twice"));
  const nlohmann::json basis =
      nlohmann::json::parse(read("report/report.json"))["programs"][0]["comparisons"][0]["basis"];
  EXPECT_EQ(basis["kernels_run"], nlohmann::json({"leftover", "twice"}));
  EXPECT_EQ(basis["coverage"]["ported_lines"], 1);
  EXPECT_TRUE(has(read("report/index.html"), "the port changes 1 line of device code; all ran"));
}

TEST_F(Evidence, OtherInputsAreNotBlamedOnAKernel) {
  const ProcessResult result = verifyChanged(rounding, "= values[index] * values[index]", "= values[index]");
  EXPECT_TRUE(ends(result, 1, "the two versions upload different data to buffer #1 (in)"));
  EXPECT_FALSE(contains(result.out, "after kernel"));
}

TEST_F(Evidence, AProgramThatOnlyDescribesTheDevicePasses) {
  write("query/main.cu", R"(#include <cstdio>
int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  std::printf("%d deep, %d lanes, %d units\n", device.maxThreadsDim[2], device.warpSize, device.multiProcessorCount);
})");
  EXPECT_TRUE(ends(hipshift({"verify", "query", "--on", "cuda-emu,hip-emu"}), 0, "the program has none"));
}

TEST_F(Evidence, ASkippedRunIsInconclusive) {
  write("app/main.cu", replaceAll(readFile(rounding / "main.cu"), "  cudaMalloc(&in",
                                  "  return std::puts(\"skipped\") < 0;\n  cudaMalloc(&in"));
  EXPECT_TRUE(
      ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu"}), 3, "none of the program's kernels ran"));
}

TEST_F(Evidence, AFailureShowsItsErrorsAndMayBeExpected) {
  write("app/main.cu", replaceAll(readFile(rounding / "main.cu"), "std::puts(\"done\");",
                                  "return std::fputs(\"too small\\n\", stderr), 7;"));
  EXPECT_TRUE(
      ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--keep", "kept", "--atol", "1e-5"}), 3,
           "pass --expect-status 7\nstandard error of cuda-emu:sm_70:\n  too small"));
  EXPECT_TRUE(ends(hipshift({"compare", "kept/cuda-emu-sm_70.json", "kept/hip-emu-gfx942.json",
                             "--expect-status", "7", "--atol", "1e-5"}),
                   0));
}

TEST_F(Evidence, RanksAreMatchedWhicheverStartsFirst) {
  write("app/main.cu", R"(#include <cstdio>
#include <cstdlib>
__global__ void fill(int *out, int rank) { *out = 10 * rank; }
int main() {
  int *out, value;
  cudaMalloc(&out, sizeof value);
  fill<<<1, 1>>>(out, std::atoi(std::getenv("PMI_RANK")));
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  std::printf("%d\n", value);
})");
  // It starts the ranks in the other order each time.
  write("launch.sh", "order=$(cat \"$0.order\" || echo 0 1)\necho \"$order\" | rev >\"$0.order\"\n"
                     "for rank in $order; do PMI_RANK=$rank \"$@\" || exit; done\n");
  write("launch.sh.order", "0 1\n");
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--launcher",
                             "sh " + path("launch.sh").string()}),
                   0, "2 lines, 2 buffers and the exit status agree"));
}

TEST_F(Evidence, FilesElsewhereAreComparedAndLeftAsTheyWere) {
  write("app/main.cpp", R"(#include <cstdio>
#include <fstream>
#include <string>
#include <sys/stat.h>
int main(int, char **words) {
  const std::string folder = words[1];
  std::ofstream(folder + "/log", std::ios::app) << "new\n";
  mkdir((folder + "/made").c_str(), 0777);
  std::ofstream(folder + "/made/draft") << "1\n";
  std::rename((folder + "/made/draft").c_str(), (folder + "/made/final").c_str());
  std::remove((folder + "/old").c_str());
  std::string first, second;
  std::ifstream(folder + "/log") >> first >> second;
  std::printf("%s %s %d\n", first.c_str(), second.c_str(), std::ifstream(folder + "/old").good());
})");
  write("data/log", "mine\n");
  write("data/old", "mine\n");
  const ProcessResult result = hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--", path("data")});
  EXPECT_TRUE(ends(result, 0, "1 line, 2 files and the exit status agree"));
  EXPECT_TRUE(has(result.out, "mine new 0"));
  EXPECT_EQ(read("data/log") + read("data/old"), "mine\nmine\n");
  EXPECT_FALSE(fs::exists(path("data/made")));
}

TEST_F(Evidence, InputThatNoRunReadsIsLeftForTheShell) {
  write("app/main.cpp", "#include <cstdio>\nint main() { std::puts(\"done\"); }");
  EXPECT_TRUE(ends(run({"sh", "-c", "echo next | { \"$0\" verify app --on cuda-emu,hip-emu && cat; }",
                        installedPath("bin/hipshift")}),
                   0, "agree\nnext\n"));
}

TEST_F(Evidence, RecordsOfOtherArgumentsOrProgramsAreInconclusive) {
  ASSERT_TRUE(ends(hipshift({"run", rounding, "--on", "cuda-emu", "--record", "a.json"}), 0));
  ASSERT_TRUE(ends(
      hipshift({"run", testData() / "faults/ints-guessed-float", "--on", "cuda-emu", "--record", "b.json"}),
      0));
  EXPECT_TRUE(ends(hipshift({"compare", "a.json", "b.json"}), 3, "no kernel in common"));
  write("c.json", replaceAll(read("a.json"), "\"arguments\": []", "\"arguments\": [\"9\"]"));
  EXPECT_TRUE(ends(hipshift({"compare", "a.json", "c.json"}), 3, "different arguments: [] and [9]"));
}

using FreshMemory = Workspace;

TEST_F(FreshMemory, AProgramThatCountsOnZerosIsVerifiedOnlyIfAsked) {
  write("app/main.cu", R"(__global__ void add(float *sums) { sums[threadIdx.x] += threadIdx.x; }
int main() {
  float *sums, back[32];
  cudaMalloc(&sums, sizeof back);
  add<<<1, 32>>>(sums);
  return cudaMemcpy(back, sums, sizeof back, cudaMemcpyDeviceToHost);
})");
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu"}), 3, "try --zeroed-memory"));
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--zeroed-memory"}), 0,
                   "fresh memory was zero"));
}

} // namespace
} // namespace hipshift::test
