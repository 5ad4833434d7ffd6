#include "lib/support/partial_file.h"
#include "tests/support/trees.h"
#include "tests/support/workspace.h"

#include <csignal>

#include <fmt/format.h>

namespace hipshift::test {
namespace {

class UsersFiles : public Workspace {
protected:
  void SetUp() override { write("app/main.cu", "int main() { int *d; return cudaMalloc(&d, 4); }\n"); }

  /// The command must refuse to replace each of the files, change nothing, and then replace its own.
  void expectToSpare(const Arguments &command, const std::vector<fs::path> &files) {
    for (const fs::path &file : files) {
      write(file, "<testsuites name=\"My own\">{\"kind\": \"hipshift-like\"}");
      const auto before = contentsOf(path());
      EXPECT_TRUE(ends(hipshift(command), 2, file.string() + " exists and is not hipshift's"));
      EXPECT_EQ(contentsOf(path()), before);
      fs::remove(path(file));
    }
    for (int round = 0; round < 2; ++round)
      EXPECT_TRUE(ends(hipshift(command), 0));
  }

  const fs::path record = repository() / "samples/records/heat-cuda.json";
};

TEST_F(UsersFiles, NoReportReplacesThem) {
  expectToSpare({"scan", "app", "--no-parse", "--report", "app/docs"},
                {"app/docs/index.html", "app/docs/report.json", "app/docs/report.sarif"});
  expectToSpare({"port", "app", "--in-place", "--no-parse", "--report", "port"}, {"port/index.html"});
  expectToSpare({"compare", record, record, "--report", "compared"},
                {"compared/index.html", "compared/report.json", "compared/junit.xml"});
  expectToSpare({"bench", "--from", repository() / "samples/records/h100-transfers", "--report", "bench"},
                {"bench/index.html", "bench/report.json", "bench/results.csv", "bench/checks.csv"});
}

TEST_F(UsersFiles, NoRecordReplacesThem) {
  expectToSpare({"run", "app", "--on", "cuda-emu", "--record", "r.json"}, {"r.json", "r.json.trace"});
  write("kept/cuda-emu-sm_70.json", "mine");
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--keep", "kept"}), 2,
                   "is not hipshift's"));
  write("reserved.json", "");
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu", "--record", "reserved.json"}), 0));
}

TEST_F(UsersFiles, BenchRemovesOnlyTheRecordsThatItKept) {
  const std::string stream = readFile(repository() / "samples/records/h100/stream.cuda-sm_90.json");
  write("bench/records/stream.cuda-sm_90.json", stream);
  write("bench/records/stream.before-the-upgrade.json", stream);
  write("bench/records/stream.notes.json", "{}");
  ASSERT_TRUE(
      ends(hipshift({"bench", "--on", "hip-emu", "--only", "dgemm", "--report", "bench"}), 0, "1 passed"));
  EXPECT_FALSE(fs::exists(path("bench/records/stream.cuda-sm_90.json")));
  EXPECT_EQ(read("bench/records/stream.before-the-upgrade.json"), stream);
  EXPECT_EQ(read("bench/records/stream.notes.json"), "{}");
}

TEST_F(UsersFiles, StatisticsDoNotReplaceAnInput) {
  const std::string source = read("app/main.cu");
  EXPECT_TRUE(ends(hipshift({"hipify-perl", "-print-stats-csv", "-o-stats=app/main.cu", "app/main.cu"}), 2,
                   "would replace"));
  EXPECT_EQ(read("app/main.cu"), source);
}

TEST_F(UsersFiles, ARepeatLeavesNoPartialFileOfAKilledRun) {
  write("app/data/input.txt", "copied");
  const Arguments port = {
      installedPath("bin/hipshift"), "port", "app", "-o", "out", "--no-parse", "--report", "report"};
  const auto partialFiles = [&] { return run({"find", ".", "-name", ".hipshift-partial*"}).out; };
  const Arguments preload = {"env", "LD_PRELOAD=" + installedPath("tests/fake-disk.so").string()};
  int step = 1;
  for (; run(preload + Arguments{fmt::format("KILL_AT_RENAME={}", step)} + port).status == 128 + SIGKILL;
       ++step) {
    ASSERT_NE(partialFiles(), "") << step;
    ASSERT_TRUE(ends(run(port), 0));
    ASSERT_EQ(partialFiles(), "") << step;
    fs::remove_all(path("out"));
  }
  EXPECT_GT(step, 5);
}

TEST_F(UsersFiles, APartialFileThatIsBeingWrittenStays) {
  fs::create_directory(path("report"));
  write("report/.hipshift-partial-notes", "mine");
  const PartialFile busy(path("report/other"));
  ASSERT_TRUE(ends(hipshift({"scan", "app", "--no-parse", "--report", "report"}), 0));
  EXPECT_TRUE(fs::exists(busy.path()));
  EXPECT_EQ(read("report/.hipshift-partial-notes"), "mine");
}

} // namespace
} // namespace hipshift::test
