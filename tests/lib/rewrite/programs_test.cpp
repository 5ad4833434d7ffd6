// Each folder of tests/data/programs is a CUDA program, with what it printed on an NVIDIA GPU as
// expected.txt.

#include "tests/support/each_rocm.h"
#include <array>

namespace hipshift::test {
namespace {

class Programs : public Workspace, public testing::WithParamInterface<std::string> {};

TEST_P(Programs, PrintOnBothWavefrontWidthsWhatTheyPrintedOnNvidia) {
  const fs::path program = testData() / "programs" / GetParam();
  ASSERT_TRUE(ends(hipshift({"port", program, "-o", "port"}), 0));
  expectOnBothWidths("port", readFile(program / "expected.txt"));
}

TEST_P(Programs, PrintTheSameWithRocm6) {
  if (oldestRocm().empty())
    GTEST_SKIP() << withoutOldestRocm;
  environment["ROCM_PATH"] = oldestRocm();
  const fs::path program = testData() / "programs" / GetParam();
  ASSERT_TRUE(ends(hipshift({"port", program, "-o", "port"}), 0));
  const ProcessResult result = hipshift({"run", "port", "--on", "hip-emu:gfx942"});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_EQ(result.out, readFile(program / "expected.txt"));
}

/// tools/measure/cases runs every pair of a chip and a ROCm. Here each program takes one of the other chips.
TEST_P(Programs, PrintTheSameWithCudasNamesKeptAndOnAnotherChip) {
  const fs::path program = testData() / "programs" / GetParam();
  const std::string chip = std::array{"gfx90a", "gfx950", "gfx1201"}[GetParam().size() % 3];
  const ProcessResult port =
      hipshift({"port", program, "-o", "port", "--keep-cuda", "--check", "--arch", chip});
  ASSERT_TRUE(ends(port, 0));
  EXPECT_FALSE(has(port.err, "[nvidia-side-"));
  const ProcessResult result = hipshift({"run", "port", "--on", "hip-emu:" + chip});
  EXPECT_TRUE(ends(result, 0)) << chip;
  EXPECT_EQ(result.out, readFile(program / "expected.txt")) << chip;
}

TEST_P(Programs, PrintOnTheNvidiaEmulatorWhatTheyPrintedOnNvidia) {
  const fs::path program = testData() / "programs" / GetParam();
  environment["HIPSHIFT_EMU_SIMD"] = "2";
  // The gpu-* programs try all that the chip which gave their answers has.
  const ProcessResult result =
      hipshift({"run", program, "--on", GetParam().starts_with("gpu-") ? "cuda-emu:sm_90" : "cuda-emu"});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_EQ(result.out, readFile(program / "expected.txt"));
}

INSTANTIATE_TEST_SUITE_P(Ported, Programs, testing::ValuesIn(dataFolders("programs")), testName);

} // namespace
} // namespace hipshift::test
