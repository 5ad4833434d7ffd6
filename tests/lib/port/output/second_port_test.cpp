// What `port -o` does with a folder that already holds something.

#include "lib/formats/digest.h"
#include "lib/port/output/writer.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class SecondPort : public Workspace {
protected:
  void SetUp() override {
    write("in/a.cu", "cudaStream_t a;\n");
    write("in/sub/b.cu", "cudaStream_t b;\n");
    ASSERT_TRUE(ends(port(), 0));
  }

  ProcessResult port(const Arguments &more = {}) {
    return hipshift(Arguments{"port", "in", "-o", "out", "--no-parse"} + more);
  }
};

TEST_F(SecondPort, KeepsAHandEditAndUpdatesTheRest) {
  write("out/a.cu", "mended by hand");
  write("in/sub/b.cu", "cudaEvent_t b;\n");
  EXPECT_TRUE(ends(port(), 0, "[hand-edit-kept]"));
  EXPECT_EQ(read("out/a.cu"), "mended by hand");
  EXPECT_TRUE(has(read("out/sub/b.cu"), "hipEvent_t"));
}

TEST_F(SecondPort, WritesNothingWhenAnEditedFileHasANewPort) {
  write("out/a.cu", "mended by hand");
  write("in/a.cu", "cudaEvent_t a;\n");
  write("in/sub/b.cu", "cudaEvent_t b;\n");
  EXPECT_TRUE(ends(port(), 2, "--force"));
  EXPECT_EQ(read("out/a.cu"), "mended by hand");
  EXPECT_TRUE(has(read("out/sub/b.cu"), "hipStream_t"));
  EXPECT_TRUE(ends(port({"--force"}), 0));
  EXPECT_TRUE(has(read("out/a.cu"), "hipEvent_t"));
}

TEST_F(SecondPort, RemovesOnlyItsOwnUneditedLeftovers) {
  write("in/c.cu", "int c;\n");
  ASSERT_TRUE(ends(port(), 0));
  write("out/c.cu", "mended by hand");
  write("out/notes", "mine");
  fs::remove(path("in/c.cu"));
  fs::remove_all(path("in/sub"));
  write("in/sub", "a file where the folder was");
  EXPECT_TRUE(ends(port(), 0, "[output-left-over]"));
  EXPECT_EQ(read("out/sub"), read("in/sub"));
  EXPECT_EQ(read("out/c.cu"), "mended by hand");
  EXPECT_EQ(read("out/notes"), "mine");
}

TEST_F(SecondPort, LeavesThePortOfOtherSources) {
  write("other/z.cu", "int z;\n");
  EXPECT_TRUE(ends(hipshift({"port", "other", "-o", "out", "--no-parse"}), 0, "other sources"));
  EXPECT_TRUE(fs::exists(path("out/sub/b.cu")));
}

TEST_F(SecondPort, NeverWritesThroughALink) {
  fs::rename(path("out/sub"), path("elsewhere"));
  fs::create_directory_symlink("../elsewhere", path("out/sub"));
  write("in/sub/b.cu", "cudaEvent_t b;\n");
  EXPECT_TRUE(ends(port(), 2, "out/sub"));
  EXPECT_TRUE(ends(port({"--force"}), 0));
  EXPECT_TRUE(has(read("out/sub/b.cu"), "hipEvent_t"));
  EXPECT_TRUE(has(read("elsewhere/b.cu"), "hipStream_t"));
}

TEST_F(SecondPort, KeepsLinksLeadingWhereTheyDidOrSaysSo) {
  write("data", "");
  fs::create_symlink(path("in/sub/b.cu"), path("in/absolute"));
  fs::create_symlink("../data", path("in/beside"));
  EXPECT_FALSE(contains(port().err, "link-leaves-tree"));
  EXPECT_EQ(fs::read_symlink(path("out/absolute")), "sub/b.cu");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "far/out/", "--no-parse"}), 0, "[link-leaves-tree]"));
}

TEST_F(SecondPort, TellsEditsOfLargeFilesWithoutHashingThem) {
  const std::string large(3 << 20, 'x');
  write("in/data", large);
  ASSERT_TRUE(ends(port(), 0));
  EXPECT_EQ(fs::last_write_time(path("out/data")), fs::last_write_time(path("in/data")));
  write("in/data", large + "1");
  ASSERT_TRUE(ends(port(), 0));
  EXPECT_EQ(fs::file_size(path("out/data")), large.size() + 1);
  write("out/data", large + "22");
  write("in/data", large + "33");
  // Two writes within one tick of the file system's clock.
  fs::last_write_time(path("out/data"), fs::last_write_time(path("in/data")));
  EXPECT_TRUE(ends(port(), 2, "out/data"));
}

TEST_F(SecondPort, ReadsTheFirstManifestFormatAndRefusesALaterOne) {
  write("out/.hipshift-port",
        "hipshift port manifest, format 1\n" + formats::digest(read("out/a.cu")) + " a.cu\n");
  write("in/a.cu", "cudaEvent_t a;\n");
  EXPECT_TRUE(ends(port(), 0));
  EXPECT_TRUE(has(read("out/a.cu"), "hipEvent_t"));
  write("out/.hipshift-port", "hipshift port manifest, format 3\n");
  EXPECT_TRUE(ends(port(), 2, "format 3"));
}

TEST_F(SecondPort, AFileThatCannotBeReadCostsOnlyItselfAndBuildFilesKeepTheirMode) {
  write("in/data", "");
  writeFile(path("in/script"), "old", fs::perms::owner_all);
  const rules::RuleSet rules = rules::RuleSet::builtIn();
  const project::Project project = project::Project::scan(path("in"), {}, rules);
  port::Port ported = port::portProject(project, rules, {.parse = false});
  ported.buildFiles["script"] = "new";
  // No mode would keep root from reading it.
  fs::remove(path("in/data"));
  const std::vector<rules::Finding> findings = port::Destination(project, path("out")).write(ported, false);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings.front().id, "not-copied");
  EXPECT_EQ(read("out/script"), "new");
  EXPECT_EQ(fs::status(path("out/script")).permissions(), fs::perms::owner_all);
}

} // namespace
} // namespace hipshift::test
