#include "tests/support/workspace.h"

#include "lib/support/text.h"

namespace hipshift::test {

std::vector<std::string> dataFolders(const fs::path &relative) {
  std::vector<std::string> names;
  for (const fs::directory_entry &entry : fs::directory_iterator(testData() / relative))
    if (entry.is_directory())
      names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

std::string testName(const testing::TestParamInfo<std::string> &info) {
  return replaceAll(info.param, "-", "_");
}

testing::AssertionResult has(std::string_view text, std::string_view part) {
  return testing::AssertionResult(contains(text, part)) << "looked for \"" << part << "\" in:\n" << text;
}

testing::AssertionResult ends(const ProcessResult &result, int status, std::string_view part) {
  if (result.status != status)
    return testing::AssertionFailure()
           << "expected status " << status << ", but it " << result.describeEnding() << ":\n"
           << result.out << result.err;
  return has(result.out + result.err, part);
}

void Workspace::expectOnBothWidths(const fs::path &program, const std::string &output) {
  for (const char *target : {"hip-emu:gfx942", "hip-emu:gfx1100"}) {
    // Left alone, the emulator would run these small grids lane by lane.
    environment["HIPSHIFT_EMU_SIMD"] = std::string_view(target).ends_with("gfx942") ? "2" : "1";
    const ProcessResult result = hipshift({"run", program, "--on", target});
    EXPECT_TRUE(ends(result, 0)) << target;
    EXPECT_EQ(result.out, output) << target;
  }
}

ProcessResult Workspace::run(const Arguments &arguments) {
  return runProcess({.arguments = arguments, .folder = path(), .environment = environment});
}

} // namespace hipshift::test
