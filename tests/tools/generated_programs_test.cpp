// A few of the programs that tools/measure/generated makes by the thousand.

#include "lib/support/text.h"
#include "tests/support/each_rocm.h"
#include "tools/measure/generated/trial.h"

namespace hipshift::test {
namespace {

using measure::Outcome;

class GeneratedPrograms : public EachRocm {};

TEST_P(GeneratedPrograms, ArePortedRightOrReported) {
  std::vector<measure::Program> programs(50);
  for (std::uint32_t seed = 0; measure::Program &program : programs)
    program.seed = seed++;
  std::map<Outcome, int> counts;
  for (const auto &[seed, outcome] :
       measure::tryPrograms(path(), programs, GetParam() == "found" ? "gfx942" : "gfx90a")) {
    EXPECT_NE(outcome, Outcome::SilentlyWrong) << "seed " << seed;
    ++counts[outcome];
  }
  EXPECT_GE(counts[Outcome::Right], 45);
  // What cuda-emu printed, and a real GPU.
  EXPECT_EQ(read("expected.txt"), readFile(testData() / "generated/first-50-on-h200.txt"));
}

INSTANTIATE_TEST_SUITE_P(Rocm, GeneratedPrograms, EachRocm::versions(), testName);

} // namespace
} // namespace hipshift::test
