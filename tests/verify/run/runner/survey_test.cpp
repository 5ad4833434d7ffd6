#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"
#include "tests/support/workspace.h"
#include "verify/record/record.h"
#include "verify/run/runner/devices.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

class Launcher : public Workspace {
protected:
  /// Starts its arguments with a variable set.
  void addLauncher() {
    writeFile(path("my launcher"), "#!/bin/sh\nexport GREETING=\"$1\"\nshift\nexec \"$@\"\n",
              fs::perms::owner_all);
  }
};

TEST_F(Launcher, StartsEveryRunAndIsNamedInTheRecordAndTheVerdict) {
  addLauncher();
  write("app/main.cu", R"(#include <cstdio>
#include <cstdlib>
__global__ void fill(int *a) { a[threadIdx.x] = threadIdx.x; }
int main() {
  int *d, h[4];
  cudaMalloc(&d, sizeof h);
  fill<<<1, 4>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  return !getenv("GREETING") || puts(getenv("GREETING")) < 0;
})");
  const ProcessResult result = hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--launcher",
                                         "'./my launcher' 'a $b'", "--keep", "kept"});
  EXPECT_TRUE(ends(result, 0, "1 line, 1 buffer and"));
  EXPECT_TRUE(has(result.out, "my launcher' 'a $b'; CPU emulator"));
  const record::Record record = record::readRecord(path("kept/hip-emu-gfx942.json"));
  EXPECT_EQ(record.job.launcher, (Arguments{path("my launcher"), "a $b"}));
  EXPECT_EQ(record.runs.back().out, "a $b\n");
  EXPECT_FALSE(record.simulated);
  for (const char *launcher : {"no-such-launcher", "false", "true"})
    EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu", "--launcher", launcher}), 3, launcher));
}

TEST_F(Launcher, AGpuThatOnlyTheLauncherShowsIsNeverTakenForARealOne) {
  if (!run::surveyNvidia().devices.empty())
    GTEST_SKIP() << "this machine has an NVIDIA GPU";
  write("main.cpp", R"(#include <chrono>
#include <cstdio>
int main() { std::printf("done\nTime: %ld ms\n", std::chrono::steady_clock::now().time_since_epoch().count()); })");
  const std::string simulator =
      shellCommand({"env", "LD_LIBRARY_PATH=" + installedPath("tests/fake-driver").string()});
  ASSERT_TRUE(ends(
      hipshift({"run", "main.cpp", "--on", "cuda", "--record", "simulated.json", "--launcher", simulator}),
      0));
  useFakeNvidiaDriver();
  ASSERT_TRUE(
      ends(hipshift({"run", "main.cpp", "--on", "cuda", "--record", "real.json", "--launcher", "nice"}), 0));
  EXPECT_TRUE(record::readRecord(path("real.json")).ranOnGpu());

  const ProcessResult result =
      hipshift({"compare", "real.json", "simulated.json", "--fail-if-slower", "5", "--report", "report"});
  EXPECT_TRUE(ends(result, 3, "candidate: cuda on 1 x simulated Fake GPU 9000, through env"));
  EXPECT_TRUE(has(result.out, "simulated timing not shown"));
  EXPECT_TRUE(has(read("report/index.html"), "simulated Fake GPU 9000"));
}

/// A bundle for an AMD GPU, on a machine whose ROCm has the emulator for its runtime.
class AmdBundle : public Workspace {
protected:
  void SetUp() override {
    if (!run::surveyAmd().devices.empty())
      GTEST_SKIP() << "this machine has an AMD GPU";
    write("main.hip", R"(#include <hip/hip_runtime.h>
#include <iostream>
int main() {
  hipDeviceProp_t properties;
  const hipError_t error = hipGetDeviceProperties(&properties, 0);
  std::cout << "running on " << properties.name << '\n';
  return error;
})");
    // With a launcher, the runtime is asked even where the driver lists no GPU.
    ASSERT_TRUE(ends(
        hipshift({"run", "main.hip", "--on", "hip-amd:gfx942", "--bundle", "bundle", "--launcher", "env"}),
        0));
    fs::create_directories(path("rocm/core-9.0/lib"));
    environment["ROCM_PATH"] = path("rocm");
  }

  void installRuntime(int major) {
    fs::create_symlink(installedPath(fmt::format("lib/hipshift/emulator/libamdhip64.so.{}", builtFor)),
                       path(fmt::format("rocm/core-9.0/lib/libamdhip64.so.{}", major)));
  }

  const int builtFor = toolchain::Rocm::find().major;
};

TEST_F(AmdBundle, CarriesNoRocmAndTakesTheDevicesNameFromTheMachinesRuntime) {
  for (const fs::path &library : fs::directory_iterator(path("bundle/lib")))
    EXPECT_TRUE(isOneOf(split(library.filename().native(), '.').front(), {"libstdc++", "libgcc_s"}))
        << library;
  installRuntime(builtFor);
  EXPECT_TRUE(ends(run({path("bundle/run"), "r.json"}), 0, "running on Emulated gfx942"));
  const record::Record record = record::readRecord(path("r.json"));
  EXPECT_EQ(record.devices.at(0).name, "Emulated gfx942 (MI300X)");
  EXPECT_TRUE(has(record.driver, fmt::format("HIP runtime {}.", builtFor)));
}

TEST_F(AmdBundle, IsNotRunWithARocmOfAnotherVersion) {
  installRuntime(builtFor + 1);
  EXPECT_TRUE(ends(run({path("bundle/run"), "r.json"}), 3, fmt::format("needs libamdhip64.so.{}", builtFor)));
}

} // namespace
} // namespace hipshift::test
