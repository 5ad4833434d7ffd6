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

INSTANTIATE_TEST_SUITE_P(Ported, Programs, testing::ValuesIn(dataFolders("programs")), testName);

} // namespace
} // namespace hipshift::test
