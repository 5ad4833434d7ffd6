// Each folder of tests/data/golden holds input/, its port as expected/, and the findings as findings.txt.
// HIPSHIFT_UPDATE_GOLDEN=1 rewrites the last two. The port must print its output.txt on the emulator, or
// else not-run.txt says why it cannot be run.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

/// The files of a port that came from its input.
std::map<fs::path, std::string> portedFiles(const fs::path &root) {
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(root))
    if (const fs::path relative = entry.path().lexically_relative(root);
        entry.is_regular_file() && !contains(relative.string(), "hipshift"))
      files[relative] = readFile(entry.path());
  return files;
}

std::string findingsIn(const ProcessResult &port) {
  std::string findings;
  for (const std::string_view line : splitLines(port.err))
    if (line.starts_with("input/"))
      findings.append(line) += '\n';
  return findings;
}

class Golden : public Workspace, public testing::WithParamInterface<std::string> {};

TEST_P(Golden, Port) {
  const fs::path golden = testData() / "golden" / GetParam();
  fs::copy(golden / "input", path("input"), fs::copy_options::recursive);
  const ProcessResult port = hipshift({"port", "input", "-o", "port"});
  if (!environmentVariable("HIPSHIFT_UPDATE_GOLDEN").empty()) {
    fs::remove_all(golden / "expected");
    for (const auto &[relative, text] : portedFiles(path("port")))
      writeFile(golden / "expected" / relative, text);
    writeFile(golden / "findings.txt", findingsIn(port));
  }
  const std::string findings = readFile(golden / "findings.txt");
  const bool needsPerson = contains(findings, ": error: ");
  ASSERT_TRUE(ends(port, needsPerson ? 1 : 0));
  EXPECT_EQ(findingsIn(port), findings);
  EXPECT_EQ(portedFiles(path("port")), portedFiles(golden / "expected"));

  const bool runs = fs::exists(golden / "output.txt");
  EXPECT_NE(runs, fs::exists(golden / "not-run.txt")) << "give it an output.txt, or say why it cannot be run";
  if (runs)
    expectOnBothWidths("port", readFile(golden / "output.txt"));

  // Porting a port changes nothing, and a port without errors compiles.
  const ProcessResult again =
      hipshift(Arguments{"port", "port", "-o", "again"} + Arguments(needsPerson || runs ? 0 : 1, "--check"));
  EXPECT_LE(again.status, needsPerson ? 1 : 0) << again.err;
  EXPECT_EQ(portedFiles(path("again")), portedFiles(path("port")));
}

TEST_P(Golden, PortWithCudasNamesKept) {
  const fs::path golden = testData() / "golden" / GetParam();
  const bool needsPerson = contains(readFile(golden / "findings.txt"), ": error: ");
  const bool runs = fs::exists(golden / "output.txt");
  ASSERT_TRUE(ends(hipshift(Arguments{"port", golden / "input", "-o", "port", "--keep-cuda"} +
                            Arguments(needsPerson || runs ? 0 : 1, "--check")),
                   needsPerson ? 1 : 0));
  if (runs) {
    EXPECT_EQ(hipshift({"run", "port", "--on", "hip-emu"}).out, readFile(golden / "output.txt"));
  }
  const ProcessResult again = hipshift({"scan", "port", "--fail-if-outdated"});
  EXPECT_TRUE(ends(again, needsPerson ? 1 : 0));
  EXPECT_FALSE(has(again.err, "[port-outdated]"));
}

INSTANTIATE_TEST_SUITE_P(Rewrites, Golden, testing::ValuesIn(dataFolders("golden")), testName);

} // namespace
} // namespace hipshift::test
