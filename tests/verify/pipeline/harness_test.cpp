#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/run/runner/devices.h"

namespace hipshift::test {
namespace {

using Harness = Workspace;

/// Has no kernel, so it runs under the fake driver. Its argument chooses how it ends.
constexpr std::string_view hostProgram = R"(#include <csignal>
#include <cstdio>
#include <string>
#include <unistd.h>
int main(int argc, char **argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  std::printf("[%s] data %d\n", mode.c_str(), access("data.txt", R_OK));
  std::fflush(stdout);
  if (mode == "crash") std::raise(SIGSEGV);
  if (mode == "hang") pause();
  return mode == "fail" ? 7 : 0;
}
)";

TEST_F(Harness, RunPassesOnOutputAndStatusAndNamesCrashesAndHangs) {
  useFakeNvidiaDriver();
  write("app/main.cpp", hostProgram);
  write("app/data.txt", "");
  const ProcessResult failed =
      hipshift({"run", "app", "--on", "cuda", "--record", "r.json", "--repeat", "2", "--", "fail"});
  EXPECT_EQ(failed.status, 7);
  EXPECT_EQ(failed.out, "[fail] data 0\n");
  const record::Record record = record::readRecord(path("r.json"));
  EXPECT_EQ(record.runs.size(), 2U);
  EXPECT_EQ(record.devices.at(0).name, "Fake GPU 9000");
  EXPECT_EQ(record.job.arguments, Arguments{"fail"});
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda", "--", "crash"}), 139, "Segmentation fault"));
  EXPECT_TRUE(
      ends(hipshift({"run", "app", "--on", "cuda", "--timeout", "0.5", "--", "hang"}), 124, "timed out"));
}

TEST_F(Harness, ABundleHoldsNoDebuggingData) {
  write("app/Makefile", "app: main.cpp\n\tg++ -g -o app main.cpp\n");
  write("app/main.cpp", "#include <iostream>\nint main() { std::cout << \"started\"; }\n");
  ASSERT_TRUE(ends(hipshift({"run", "app", "--on", "cuda", "--bundle", "bundle"}), 0));
  for (const char *file : {"bundle/program", "bundle/lib/libstdc++.so.6"})
    EXPECT_FALSE(contains(read(file), ".debug_abbrev")) << file;
  useFakeNvidiaDriver();
  EXPECT_TRUE(ends(run({path("bundle/run"), "r.json"}), 0, "started"));
}

TEST_F(Harness, ABundleRunsElsewhereWithoutItsSources) {
  write("app/main.cpp", hostProgram);
  write("app/data.txt", "");
  ASSERT_TRUE(
      ends(hipshift({"run", "app", "--on", "cuda", "--bundle", "made", "--", "a 'b' $c"}), 0, "not run"));
  fs::remove_all(path("app"));
  fs::rename(path("made"), path("moved"));
  useFakeNvidiaDriver();
  EXPECT_TRUE(ends(run({path("moved/run"), "r.json"}), 0, "[a 'b' $c] data 0"));
  EXPECT_TRUE(ends(hipshift({"compare", "r.json", "r.json"}), 0, "results match"));
}

TEST_F(Harness, VerifyPortsRunsAndCatchesAWrongPort) {
  useFakeNvidiaDriver();
  write("app/main.cpp", "#include <cuda_runtime.h>\n#include <cstdio>\nint main() { std::printf(\"%d\\n\", "
                        "(int)cudaSuccess); }");
  EXPECT_TRUE(
      ends(hipshift({"verify", "app", "--keep", "kept"}), 0, "hip-nvidia against cuda: results match"));
  write("wrong/main.cpp", "#include <cstdio>\nint main() { std::puts(\"1\"); }");
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--hip", "wrong", "--reference", "kept/cuda.json"}), 1,
                   "1 against the reference's 0"));
}

TEST_F(Harness, ATargetWithoutADeviceIsBuiltAndNeverPasses) {
  if (!run::surveyAmd().devices.empty())
    GTEST_SKIP() << "this machine has an AMD GPU";
  const ProcessResult result = hipshift({"verify", repository() / "samples/heat", "--on", "hip-amd",
                                         "--reference", repository() / "samples/records/heat-cuda.json"});
  EXPECT_TRUE(ends(result, 3, "hip-amd:gfx942: built heat"));
  EXPECT_TRUE(has(result.out, "not run: no AMD GPU"));
}

TEST_F(Harness, BadInputNamesItsCause) {
  write("app/main.cpp", "int main() { return missing; }");
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "hip-amd"}), 3, "undeclared identifier 'missing'"));
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "metal"}), 2, "'metal' is not a target"));
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda", "--record", "app"}), 2, "cannot write"));
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda", "--bundle", "app/b"}), 2, "inside"));
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda"}), 2, "needs a reference"));
  EXPECT_TRUE(ends(hipshift({"compare", "a.json", "b.json"}), 2, "cannot read a.json"));
  EXPECT_TRUE(ends(hipshift({"compare", "a", "b", "--ignore", "("}), 2, "not a regular expression"));
  environment["ROCM_PATH"] = path("app");
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "hip-amd"}), 3, "ROCM_PATH is"));
}

TEST_F(Harness, DoctorListsGpusAndReportsAKernelThatFails) {
  useFakeNvidiaDriver();
  const ProcessResult result = hipshift({"doctor", "--on", "cuda"});
  EXPECT_TRUE(ends(result, 1,
                   "GPU 0: Fake GPU 9000, sm_7576, 16 compute units, 10 lanes, 1024 MiB, PCI 0000:3B:00.0"));
  EXPECT_TRUE(has(result.out, "FAILED"));
}

TEST_F(Harness, SetUpSaysPlainlyThatCondaIsMissing) {
  fs::create_directory(path("bin"));
  for (const char *tool : {"bash", "dirname", "mkdir", "flock", "sha256sum", "cut"})
    fs::create_symlink(findProgram(tool).value(), path("bin") / tool);
  environment = {
      {"PATH", path("bin")}, {"HIPSHIFT_CACHE", path("cache")}, {"MAMBA_EXE", ""}, {"CONDA_EXE", ""}};
  EXPECT_TRUE(ends(run({repository() / "tools/setup"}), 2, "micromamba, mamba or conda is needed"));
}

TEST_F(Harness, RecordsFromARealGpuMatchAndPlantedFaultsDoNot) {
  const auto compare = [&](const fs::path &reference, const std::string &candidate) {
    return hipshift({"compare", testData() / "records" / reference, testData() / "records" / candidate});
  };
  const fs::path heat = repository() / "samples/records/heat-cuda.json";
  EXPECT_TRUE(
      ends(compare("bandwidth-cuda.json", "bandwidth-hip-nvidia.json"), 0, "0.998  0.984 to 1.011  same"));
  EXPECT_TRUE(
      ends(compare("p2p-cuda.json", "p2p-hip-nvidia.json"), 0, "P2P=Disabled Latency Matrix (us) CPU [0,0]"));
  EXPECT_TRUE(ends(compare(heat, "heat-hip-nvidia.json"), 0));
  EXPECT_TRUE(ends(compare("bandwidth-cuda.json", "bandwidth-planted.json"), 1,
                   "31000000 against the reference's 32000000"));
  EXPECT_TRUE(ends(compare(heat, "heat-planted.json"), 1, "43.959348 against the reference's 43.088702"));
}

// The records come from tools/measure/speed-verdicts on an H200.
TEST_F(Harness, OnARealGpuNoiseIsNoSlowdownAndTenPercentIs) {
  ASSERT_TRUE(ends(run({"tar", "-xzf", testData() / "records/bandwidth-h200-comparisons.tar.gz"}), 0));
  const auto compare = [&](const std::string &name) {
    return hipshift({"compare", name + "-a.json", name + "-b.json", "--fail-if-slower", "5"});
  };
  int falseAlarms = 0;
  for (int round = 1; round <= 20; ++round) {
    const ProcessResult result = compare("same-" + std::to_string(round));
    ASSERT_TRUE(has(result.out, "  same "));
    falseAlarms += result.status == 1 || contains(result.out, "  slower") ? 1 : 0;
  }
  EXPECT_LE(falseAlarms, 1);
  for (const char *name : {"planted-1", "planted-2", "planted-3"})
    EXPECT_TRUE(ends(compare(name), 1, "% longer, and 2 more"));
  EXPECT_TRUE(has(compare("planted-1").out, "0.909  0.900 to 0.918  slower     66.4% and 60.3%"));
}

TEST_F(Harness, VersionsTakeTurnsAfterAWarmUp) {
  useFakeNvidiaDriver();
  const auto writeVersion = [&](const std::string &name) {
    write(name + "/main.c", "#include <stdio.h>\nint main(int count, char **words) { fputs(\"" + name +
                                "\", fopen(words[1], \"a\")); puts(\"done\"); return 0; }");
  };
  writeVersion("a");
  writeVersion("b");
  EXPECT_TRUE(ends(hipshift({"verify", "a", "--hip", "b", "--on", "cuda,hip-nvidia", "--repeat", "3",
                             "--no-trace", "--keep", "kept", "--", path("order")}),
                   0, "whole run"));
  EXPECT_EQ(read("order"), "abbaabba");
  EXPECT_EQ(record::readRecord(path("kept/cuda.json")).runs.size(), 3U);
}

} // namespace
} // namespace hipshift::test
