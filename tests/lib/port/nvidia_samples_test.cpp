#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class NvidiaSamples : public Workspace {
protected:
  void SetUp() override {
    if (nvidiaSamples().empty())
      GTEST_SKIP() << "NVIDIA's samples are not here; set HIPSHIFT_CUDA_SAMPLES and run tools/setup";
  }

  /// Ports the sample to port/, and leaves a bundle named for each target.
  void portAndBuild(const fs::path &sample) {
    const fs::path original = nvidiaSamples() / "Samples" / sample;
    ASSERT_TRUE(ends(hipshift({"port", original, "-o", "port", "--check", "--arch", "gfx90a,gfx1100"}), 0));
    ASSERT_TRUE(ends(hipshift({"run", original, "--on", "cuda", "--bundle", "cuda"}), 0));
    ASSERT_TRUE(ends(hipshift({"run", "port", "--on", "hip-nvidia", "--bundle", "hip-nvidia"}), 0));
    ASSERT_TRUE(ends(hipshift({"run", "port", "--on", "hip-amd:gfx942", "--bundle", "hip-amd"}), 0));
    environment["LD_LIBRARY_PATH"] = path("hip-amd/lib");
  }
};

TEST_F(NvidiaSamples, BandwidthTestBuildsEverywhereAndKeepsItsWriteCombinedOption) {
  ASSERT_NO_FATAL_FAILURE(portAndBuild("1_Utilities/bandwidthTest"));
  EXPECT_TRUE(has(read("port/bandwidthTest.cu"), "#include <helper_cuda.h>"));
  // The help text needs no GPU, and lists the option only if its guard held.
  const fs::path starter = toolchain::starterOf(toolchain::Rocm::find().root);
  for (const char *target : {"cuda", "hip-nvidia", "hip-amd"})
    EXPECT_TRUE(has(run({starter.empty() ? "env" : starter, path(target) / "program", "--help"}).out, "--wc"))
        << target;

  environment.clear();
  EXPECT_TRUE(
      ends(hipshift({"verify", nvidiaSamples() / "Samples/1_Utilities/bandwidthTest", "--on", "hip-emu",
                     "--repeat", "1", "--reference", testData() / "records/bandwidth-cuda.json"}),
           0, "results match"));
}

TEST_F(NvidiaSamples, P2pBuildsEverywhereAndKeepsItsHostFlagCoherent) {
  ASSERT_NO_FATAL_FAILURE(portAndBuild("5_Domain_Specific/p2pBandwidthLatencyTest"));
  const std::string port = read("port/p2pBandwidthLatencyTest.cu");
  EXPECT_TRUE(has(port, "hipHostMallocPortable | hipHostMallocCoherent)"));
  EXPECT_FALSE(contains(port, "hipHostMallocPortable)"));
  EXPECT_TRUE(has(read("hip-amd/program"), "libamdhip64.so."));

  environment.clear();
  const ProcessResult result =
      hipshift({"run", "port", "--on", "hip-emu", "--devices", "3", "--", "--sm_copy", "--numElems=400000"});
  EXPECT_TRUE(ends(result, 0, "Device=2 CAN Access Peer Device=1"));
  EXPECT_TRUE(has(result.out, "P2P=Enabled Latency"));
}

} // namespace
} // namespace hipshift::test
