// Each archive of tests/data/released holds one file of every format, as that release stored it.

#include "lib/support/text.h"
#include "tests/support/trees.h"
#include "tests/support/workspace.h"
#include "verify/record/record.h"

namespace hipshift::test {
namespace {

class Released : public Workspace, public testing::WithParamInterface<std::string> {
protected:
  void SetUp() override {
    ASSERT_TRUE(ends(run({"tar", "-xzf", testData() / "released" / (GetParam() + ".tar.gz")}), 0));
  }
};

TEST_P(Released, RulesApply) {
  EXPECT_TRUE(ends(hipshift({"explain", "houseCudaSync", "--rules", "rules.toml"}), 0, "houseHipSync"));
  EXPECT_TRUE(ends(hipshift({"explain", "house_cuda.h", "--rules", "rules.toml"}), 0, "house_hip.h"));
}

TEST_P(Released, AConfigurationVerifiesAgainstItsRecordAndTraceAndReplacesItsReport) {
  const std::string earlier = read("verification/report.json");
  EXPECT_TRUE(ends(hipshift({"verify", ".", "--report", "verification"}), 0, "1 line, 1 buffer, 1 file and"));
  EXPECT_NE(read("verification/report.json"), earlier);
  write("app/main.cu", replaceAll(read("app/main.cu"), "0.5f *", "(threadIdx.x == 9 ? 1 : 0.5f) *"));
  EXPECT_TRUE(ends(hipshift({"verify", "."}), 1, "at [9]: 81 against the reference's 40.5"));
}

TEST_P(Released, ATracesChecksumsStillFindDamage) {
  ASSERT_TRUE(ends(hipshift({"compare", "record.json", "record.json"}), 0, "1 buffer"));
  write("record.json.trace", replaceAll(read("record.json.trace"), "2.5\n", "2.6\n"));
  EXPECT_TRUE(ends(hipshift({"compare", "record.json", "record.json"}), 2, "checksum"));
}

// Its program belongs to the machine that built it, so that is made again.
TEST_P(Released, ABundlesJobRuns) {
  ASSERT_TRUE(ends(hipshift({"run", "app-hip", "--on", "hip-emu", "--bundle", "bundle"}), 0));
  write("bundle/bundle.json", read("bundle.json"));
  ASSERT_TRUE(ends(run({path("bundle/run"), "new.json"}), 0, "last 480.5"));
  EXPECT_EQ(record::readRecord(path("new.json")).runs.size(), 2U);
  EXPECT_TRUE(ends(hipshift({"compare", "record.json", "new.json"}), 0, "1 buffer, 1 file"));
}

TEST_P(Released, ReportsAreReadAndKnownAsHipshifts) {
  EXPECT_TRUE(ends(hipshift({"bench", "--from", "bench", "--report", "bench"}), 0, "1 passed"));
  EXPECT_TRUE(ends(hipshift({"scan", "app", "--no-parse", "--report", "coverage"}), 0));
}

TEST_P(Released, AManifestTellsAPortFromAHandEdit) {
  write("app/main.cu", read("app/main.cu") + "cudaEvent_t added;\n");
  const std::string ported = read("app-hip/main.cu");
  write("app-hip/main.cu", ported + "// by hand\n");
  EXPECT_TRUE(ends(hipshift({"port", "app", "-o", "app-hip", "--no-parse"}), 2, "by hand"));
  write("app-hip/main.cu", ported);
  EXPECT_TRUE(ends(hipshift({"port", "app", "-o", "app-hip", "--no-parse"}), 0));
  EXPECT_TRUE(has(read("app-hip/main.cu"), "hipEvent_t added"));
}

TEST_P(Released, APortInPlaceIsTakenBackWhole) {
  EXPECT_TRUE(ends(hipshift({"port", "tree/src", "--undo"}), 0));
  EXPECT_EQ(contentsOf(path("tree/src")), contentsOf(path("tree/original")));
  EXPECT_TRUE(ends(run({"diff", "-r", "tree/src", "tree/original"}), 0));
}

TEST_P(Released, APortInPlaceLosesNoFileWhoseOriginalIsGone) {
  const auto ported = contentsOf(path("tree/src"));
  fs::rename(path("tree/src/.hipshift-originals/1/main.cu.orig"), path("main.cu.orig"));
  EXPECT_TRUE(ends(hipshift({"port", "tree/src", "--undo"}), 2, "main.cu.orig is missing"));
  EXPECT_EQ(contentsOf(path("tree/src")), ported);

  fs::rename(path("main.cu.orig"), path("tree/src/.hipshift-originals/1/main.cu.orig"));
  fs::remove(path("tree/src/.hipshift-originals/1/lib/own.h.orig"));
  EXPECT_TRUE(ends(hipshift({"port", "tree/src", "--undo"}), 1, "kept lib/own.h"));
  EXPECT_EQ(read("tree/src/lib/own.h"), "hipEvent_t own;\n");
}

INSTANTIATE_TEST_SUITE_P(Files, Released, testing::Values("25a5218"), testName);

} // namespace
} // namespace hipshift::test
