// `port --in-place` and `port --diff`, which both turn the source tree into its port.

#include "lib/port/output/patch.h"
#include "lib/support/descriptor.h"
#include "lib/support/text.h"
#include "tests/support/trees.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <random>

namespace hipshift::test {
namespace {

using port::Change;

class SourceTree : public Workspace {
protected:
  void SetUp() override {
    write("in/warp.cu",
          "#include \"../outside/o.h\"\n__global__ void k(int *p) { *p = __shfl_sync(~0u, 1, 0); }");
    write("in/caf\xC3\xA9 dir/a b.cu", "\xEF\xBB\xBF// caf\xE9\r\ncudaStream_t s;\r\n");
    writeFile(path("in/z.h"), "cudaEvent_t e;\n", fs::perms::owner_all);
    write("in/notes", "cudaFree");
    write("outside/o.h", "cudaError_t o;\n");
    fs::create_symlink("z.h", path("in/link.h"));
    original = contentsOf(path("in"));
    ASSERT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--no-parse"}), 0));
    ported = contentsOf(path("out"));
  }

  ProcessResult port(const char *mode) { return hipshift({"port", "in", mode, "--no-parse"}); }

  /// Ports in place with `fault` at the `number`th renaming, through which every change goes.
  ProcessResult portWithFault(std::string_view fault, int number) {
    return run({"env", "LD_PRELOAD=" + installedPath("tests/fake-disk.so").string(),
                fmt::format("{}={}", fault, number), installedPath("bin/hipshift"), "port", "in",
                "--in-place", "--no-parse"});
  }

  std::map<std::string, std::string> original;
  std::map<std::string, std::string> ported;
};

TEST_F(SourceTree, InPlaceGivesThePortAndUndoTheOriginal) {
  EXPECT_TRUE(ends(port("--in-place"), 0, "[outside-header]"));
  EXPECT_EQ(contentsOf(path("in")), ported);
  EXPECT_EQ(read("outside/o.h"), "cudaError_t o;\n");
  EXPECT_TRUE(ends(port("--in-place"), 0));
  EXPECT_EQ(contentsOf(path("in")), ported);
  EXPECT_TRUE(ends(port("--undo"), 0));
  EXPECT_EQ(contentsOf(path("in")), original);
  EXPECT_FALSE(fs::exists(path("in/.hipshift-originals")));
}

TEST_F(SourceTree, UndoStopsAtAHandEdit) {
  ASSERT_TRUE(ends(port("--in-place"), 0));
  write("in/z.h", "mended by hand");
  const auto edited = contentsOf(path("in"));
  EXPECT_TRUE(ends(port("--undo"), 2, "z.h has changed"));
  EXPECT_EQ(contentsOf(path("in")), edited);
}

TEST_F(SourceTree, UndoChangesNothingWhenAnOriginalOrAListIsGoneOrEdited) {
  ASSERT_TRUE(ends(port("--in-place"), 0));
  const fs::path run = "in/.hipshift-originals/1";
  for (const auto &[file, message] : {std::pair("warp.cu.orig", "is missing"),
                                      {"z.h.orig", "is missing"},
                                      {".hipshift-port", "would be lost"}}) {
    fs::rename(path(run / file), path("aside"));
    EXPECT_TRUE(ends(port("--undo"), 2, message));
    EXPECT_EQ(contentsOf(path("in")), ported) << file;
    write(run / file, "overwritten");
    EXPECT_TRUE(ends(port("--undo"), 2));
    EXPECT_EQ(contentsOf(path("in")), ported) << file;
    fs::rename(path("aside"), path(run / file));
  }
  EXPECT_TRUE(ends(port("--undo"), 0));
  EXPECT_EQ(contentsOf(path("in")), original);
}

TEST_F(SourceTree, UndoKeepsAnAddedFileThatWasEditedAndAFolderThatWasThere) {
  fs::create_directory(path("in/external"));
  ASSERT_TRUE(ends(port("--in-place"), 0));
  write("in/hipshift/warp.h", "mended by hand");
  EXPECT_TRUE(ends(port("--undo"), 0));
  EXPECT_EQ(read("in/hipshift/warp.h"), "mended by hand");
  EXPECT_TRUE(fs::is_empty(path("in/external")));
}

TEST_F(SourceTree, ARunThatIsKilledAtAnyStepCanBeRepeated) {
  bool sawHalfPorted = false;
  for (int step = 1; portWithFault("KILL_AT_RENAME", step).status == 128 + SIGKILL; ++step) {
    SCOPED_TRACE(step);
    if (const auto left = contentsOf(path("in")); left != original && left != ported) {
      sawHalfPorted = true;
      EXPECT_TRUE(ends(port("--diff"), 2, "interrupted"));
    }
    ASSERT_TRUE(ends(port("--in-place"), 0));
    ASSERT_EQ(contentsOf(path("in")), ported);
    ASSERT_TRUE(ends(port("--undo"), 0));
    ASSERT_EQ(contentsOf(path("in")), original);
  }
  EXPECT_TRUE(sawHalfPorted);
}

TEST_F(SourceTree, AFullDiskAtAnyStepChangesNothing) {
  int step = 1;
  for (; contains(portWithFault("FULL_AT_RENAME", step).err, "No space left"); ++step)
    ASSERT_EQ(contentsOf(path("in")), original) << step;
  EXPECT_GT(step, 10);
  EXPECT_EQ(contentsOf(path("in")), ported);
}

TEST_F(SourceTree, ALinkToOutsideIsReportedAndLeft) {
  write("outside/shared.cu", "cudaError_t shared;\n");
  fs::create_symlink("../outside/shared.cu", path("in/shared.cu"));
  EXPECT_TRUE(ends(port("--in-place"), 1, "[link-not-ported]"));
  EXPECT_TRUE(fs::is_symlink(path("in/shared.cu")));
  EXPECT_EQ(read("outside/shared.cu"), "cudaError_t shared;\n");
}

TEST_F(SourceTree, OnlyOneRunChangesATree) {
  const Descriptor other(path("in"));
  ASSERT_TRUE(other.tryLock());
  EXPECT_TRUE(ends(port("--in-place"), 2, "another hipshift"));
}

TEST_F(SourceTree, TheDiffAppliesInTheTreeAndAnywhereInItsRepository) {
  // Git writes modes from the umask.
  fs::permissions(path("in/z.h"), fs::status(path("in/notes")).permissions());
  ported["z.h"] = replaceAll(contentsOf(path("in"))["z.h"], "cuda", "hip");
  original = contentsOf(path("in"));
  const auto expectToApplyIn = [this](const char *folder) {
    write("patch", port("--diff").out);
    ASSERT_EQ(contentsOf(path("in")), original);
    ASSERT_TRUE(ends(run({"git", "-C", folder, "apply", path("patch")}), 0));
    EXPECT_EQ(contentsOf(path("in")), ported) << folder;
    EXPECT_EQ(port("--diff").out, "");
    ASSERT_TRUE(ends(run({"git", "-C", folder, "apply", "-R", path("patch")}), 0));
  };
  expectToApplyIn("in");
  ASSERT_TRUE(ends(run({"git", "init", "-q"}), 0));
  expectToApplyIn(".");
  expectToApplyIn("in");
}

using Patch = Workspace;

TEST_F(Patch, ShowsOnlyTheLinesThatChange) {
  const Change change{
      .relative = "f", .before = "one\n\nold\n\nold\n", .after = "top\n\none\n\nnew\n\nnew\n"};
  EXPECT_TRUE(
      has(port::formatPatch({change}, ""), "@@ -1,5 +1,7 @@\n+top\n+\n one\n \n-old\n+new\n \n-old\n+new\n"));
}

TEST_F(Patch, GitAppliesAnyChangeExactly) {
  constexpr std::array pieces = {
      "a\n",  "b\n",          "c\r\n", "\n",     "}\n",    "}\n",           "\r",
      "\xE9", "\xEF\xBB\xBF", " \t\n", "-- a\n", "++ b\n", "@@ -1 +1 @@\n", "\\ No newline\n",
      "end"};
  constexpr std::array names = {"plain", "a b",    "caf\xC3\xA9", "caf\xE9 x", "q\"\\",
                                "tab\t", "line\n", "d/e ",        "-"};
  std::mt19937 random(5);
  const auto pick = [&random](const auto &choices) {
    return std::string(choices[random() % choices.size()]);
  };
  std::vector<Change> changes;
  for (int index = 0; index < 400; ++index) {
    Change change{.relative = std::to_string(index) + pick(names), .before = "", .after = ""};
    for (auto count = random() % 6 == 0 ? random() % 2 : random() % 60; count > 0; --count) {
      const std::string piece = pick(pieces);
      *change.before += random() % 12 == 0 ? "" : piece;
      change.after += random() % 12 == 0 ? "" : piece;
    }
    if (change.before == change.after || random() % 10 == 0) {
      change.before.reset();
      change.isExecutable = random() % 2 == 0;
    } else {
      write("tree" / change.relative, *change.before);
    }
    changes.push_back(change);
  }
  write("patch", port::formatPatch(changes, "tree"));
  ASSERT_TRUE(ends(run({"git", "apply", "patch"}), 0));
  for (const Change &change : changes) {
    const fs::path file = path("tree" / change.relative);
    EXPECT_EQ(readFile(file), change.after) << file;
    EXPECT_EQ((fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none,
              change.isExecutable);
  }
}

} // namespace
} // namespace hipshift::test
