#include "tests/support/each_rocm.h"

namespace hipshift::test {
namespace {

class EmulatorRuntime : public Workspace {
protected:
  ProcessResult emulate(const std::string &program, const std::string &chip, const Arguments &more = {}) {
    return hipshift(Arguments{"run", testData() / "emulator" / program, "--on", "hip-emu:" + chip} + more);
  }

  /// Runs the bundle of `hazards` with one of its mistakes.
  ProcessResult commit(const std::string &mistake, const std::string &chip) {
    environment["HIPSHIFT_EMU_CHIP"] = chip;
    return run({path(chip + "/program"), mistake});
  }
};

TEST_F(EmulatorRuntime, RefusesWhatRocmRefuses) {
  EXPECT_TRUE(ends(emulate("refusals", "gfx942", {"--devices", "2"}), 0, "all checks hold"));
}

TEST_F(EmulatorRuntime, ServesTheCallsOfRocm7) {
  EXPECT_TRUE(ends(emulate("rocm-7-calls", "gfx942"), 0, "all checks hold"));
  EXPECT_TRUE(ends(emulate("rocm-7-calls", "gfx942", {"--", "bytes"}), 134, "Give the width in elements"));
}

TEST_F(EmulatorRuntime, ReportsAHostPointerInAKernelAndASourceThatChangesEarly) {
  ASSERT_TRUE(ends(emulate("hazards", "gfx942", {"--bundle", "gfx942"}), 0));
  EXPECT_TRUE(ends(commit("none", "gfx942"), 0, "all checks hold"));
  EXPECT_TRUE(ends(commit("registered", "gfx942"), 134, "the pointer from hipHostGetDevicePointer"));
  for (const char *mistake : {"changed", "freed"})
    EXPECT_TRUE(ends(commit(mistake, "gfx942"), 134, "was changed or freed before the copy")) << mistake;
  for (const char *harmless : {"managed", "mapped", "double"})
    EXPECT_TRUE(ends(commit(harmless, "gfx942"), 0, "all checks hold")) << harmless;
}

TEST_F(EmulatorRuntime, ReportsAtomicsThatTheChipCanDrop) {
  for (const char *chip : {"gfx90a", "gfx1100"}) {
    ASSERT_TRUE(ends(emulate("hazards", chip, {"--bundle", chip}), 0));
    EXPECT_TRUE(ends(commit("none", chip), 0, "all checks hold")) << chip;
    EXPECT_TRUE(ends(commit("managed", chip), 134, "atomic max on managed memory")) << chip;
    EXPECT_TRUE(ends(commit("mapped", chip), 134, "atomic max on mapped host memory")) << chip;
  }
  EXPECT_TRUE(ends(commit("double", "gfx90a"), 134, "atomic fadd on managed memory"));
  // It has no such instruction, so the compiler makes a loop.
  EXPECT_TRUE(ends(commit("double", "gfx1100"), 0, "all checks hold"));
}

TEST_F(EmulatorRuntime, FollowsTheOldestRocmWhereItDiffers) {
  if (oldestRocm().empty())
    GTEST_SKIP() << withoutOldestRocm;
  environment["ROCM_PATH"] = oldestRocm();
  EXPECT_TRUE(ends(emulate("refusals", "gfx942", {"--devices", "2"}), 0, "all checks hold"));
  EXPECT_TRUE(ends(emulate("hazards", "gfx942", {"--", "changed"}), 0, "all checks hold"));
}

TEST_F(EmulatorRuntime, VerifiesAConfiguredLaunchAndAPeerCopy) {
  write("main.cu", R"(#include <cuda_runtime.h>
__global__ void count(int *out) { out[threadIdx.x] = threadIdx.x; }
int main() {
  int *first, *second, result[8];
  cudaMalloc(&first, sizeof result);
  cudaMalloc(&second, sizeof result);
  cudaLaunchAttribute cooperative{};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  const cudaLaunchConfig_t launch{1, 8, 0, nullptr, &cooperative, 1};
  void *arguments[] = {&first};
  cudaLaunchKernelExC(&launch, (void *)count, arguments);
  cudaMemcpy3DPeerParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(first, 16, 16, 2);
  copy.dstPtr = make_cudaPitchedPtr(second, 16, 16, 2);
  copy.extent = make_cudaExtent(16, 2, 1);
  cudaMemcpy3DPeer(&copy);
  cudaMemcpy(result, second, sizeof result, cudaMemcpyDeviceToHost);
  return result[7] != 7;
})");
  EXPECT_TRUE(ends(hipshift({"verify", "main.cu", "--on", "cuda-emu,hip-emu"}), 0, "results match"));
}

} // namespace
} // namespace hipshift::test
