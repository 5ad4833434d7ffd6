// Each folder of tests/data/programs is a CUDA program, with what it printed on an NVIDIA GPU as
// expected.txt.

#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class Programs : public Workspace, public testing::WithParamInterface<std::string> {};

TEST_P(Programs, PrintOnBothWavefrontWidthsWhatTheyPrintedOnNvidia) {
  const fs::path program = testData() / "programs" / GetParam();
  ASSERT_TRUE(ends(hipshift({"port", program, "-o", "port"}), 0));
  expectOnBothWidths("port", readFile(program / "expected.txt"));
}

TEST_P(Programs, PrintOnTheNvidiaEmulatorWhatTheyPrintedOnNvidia) {
  const fs::path program = testData() / "programs" / GetParam();
  // The gpu-* programs try all that the chip which gave their answers has.
  const ProcessResult result =
      hipshift({"run", program, "--on", GetParam().starts_with("gpu-") ? "cuda-emu:sm_90" : "cuda-emu"});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_EQ(result.out, readFile(program / "expected.txt"));
}

INSTANTIATE_TEST_SUITE_P(Ported, Programs, testing::ValuesIn(dataFolders("programs")), testName);

} // namespace
} // namespace hipshift::test
