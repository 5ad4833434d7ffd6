// The answers in tests/data/amdgpu were printed under AMD's simulator, rocjitsu. None comes from a GPU.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

using Digests = std::map<std::string, std::string>;

fs::path amdData() { return testData() / "amdgpu"; }

/// The words of each line that is neither empty nor a comment.
std::vector<std::vector<std::string_view>> rowsOf(std::string_view text) {
  std::vector<std::vector<std::string_view>> rows;
  for (const std::string_view line : splitLines(text))
    if (!trim(line).empty() && !line.starts_with('#'))
      rows.push_back(split(trim(line), ' '));
  return rows;
}

Digests digestsIn(std::string_view text) {
  Digests digests;
  for (const std::vector<std::string_view> &row : rowsOf(text))
    EXPECT_TRUE(digests.emplace(row.at(0), row.at(1)).second) << row[0] << " names two forms";
  return digests;
}

/// What hip-emu gives for the forms in which it is known to differ from the simulator.
Digests listedDisagreements(std::string_view program, std::string_view chip) {
  const std::string text = readFile(amdData() / "disagreements.txt");
  Digests digests;
  for (const std::vector<std::string_view> &row : rowsOf(text))
    if (row.at(0) == program && std::ranges::count(split(row.at(1), ','), chip) != 0)
      digests.emplace(row.at(2), row.at(3));
  return digests;
}

/// A program's folder and a chip, with a hyphen between them.
class SimulatedAnswers : public Workspace, public testing::WithParamInterface<std::string> {};

TEST_P(SimulatedAnswers, AreGivenButForTheListedDisagreements) {
  const std::vector<std::string_view> words = split(GetParam(), '-');
  const std::string_view program = words.front();
  const std::string_view chip = words.back();
  Digests expected = digestsIn(readFile(amdData() / program / fmt::format("simulated-{}.txt", chip)));
  for (const auto &[form, digest] : listedDisagreements(program, chip))
    EXPECT_NE(std::exchange(expected[form], digest), digest) << form << " is listed, but agrees";

  environment["HIPSHIFT_EMU_SIMD"] = chip != "gfx942" ? "0" : program == "lanes" ? "3" : "2";
  const ProcessResult result =
      hipshift({"run", amdData() / program, "--on", fmt::format("hip-emu:{}", chip)});
  ASSERT_TRUE(ends(result, 0));
  Digests given = digestsIn(result.out);
  EXPECT_EQ(given.size(), expected.size());
  for (const auto &[form, digest] : expected)
    EXPECT_EQ(given[form], digest) << form;
}

INSTANTIATE_TEST_SUITE_P(AmdInstructions, SimulatedAnswers,
                         testing::Values("arithmetic-gfx942", "arithmetic-gfx1100", "lanes-gfx942",
                                         "lanes-gfx1100", "flushing-gfx942"),
                         testName);

using AmdInstructions = Workspace;

TEST_F(AmdInstructions, FollowTheirDefinitionsWhereTheSimulatorCannotJudge) {
  for (const std::string chip : {"gfx950", "gfx1201"}) {
    ASSERT_TRUE(
        ends(hipshift({"run", amdData() / "definitions", "--on", "hip-emu:" + chip, "--bundle", chip}), 0));
    const fs::path program = path(chip) / "program";
    environment["HIPSHIFT_EMU_CHIP"] = chip;
    EXPECT_TRUE(ends(run({program}), 0, "all checks hold")) << chip;
    EXPECT_TRUE(ends(run({program, "call"}), 3, "while s_setreg has changed the mode"));
    EXPECT_TRUE(ends(run({program, "quotient"}), 3, "directed rounding"));
  }
}

} // namespace
} // namespace hipshift::test
