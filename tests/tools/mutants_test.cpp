#include "tests/support/workspace.h"
#include "tools/measure/mutants/trial.h"

namespace hipshift::test {
namespace {

using Mutants = Workspace;

TEST_F(Mutants, OfEachKindAreCaught) {
  std::set<std::string> caught;
  ASSERT_TRUE(measure::tryMutants(path(), testData() / "faults/barrier-dropped-broadcast", {}, 5,
                                  [&](const measure::TriedMutant &mutant) {
                                    EXPECT_EQ(mutant.outcome, "failed") << mutant.place;
                                    caught.insert(mutant.kind);
                                  }));
  EXPECT_EQ(caught, (std::set<std::string>{"barrier", "constant", "index", "operator", "statement"}));
}

} // namespace
} // namespace hipshift::test
