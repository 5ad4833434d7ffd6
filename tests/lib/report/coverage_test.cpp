#include "lib/port/references.h"
#include "lib/report/coverage.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

using port::Reference;

TEST(Tally, OnlyFullCoverageShowsAsAHundred) {
  EXPECT_EQ((report::Tally{.converted = 99999, .left = 1}).percent(), 99.9);
  EXPECT_EQ((report::Tally{.converted = 1, .sameInHip = 1}).percent(), 100);
  EXPECT_EQ((report::Tally{.converted = 1, .unchecked = 1}).percent(), 50);
}

using References = Workspace;

TEST_F(References, OnlyAnAppliedEditConverts) {
  write("a.cu", "cudaFree(a); cudaFree(b); cudaFree(c);");
  const rules::RuleSet rules = rules::RuleSet::builtIn();
  const project::Project project = project::Project::scan(path("a.cu"), {}, rules);
  frontend::ProjectFacts facts;
  facts.files.resize(1);
  const rewrite::ProjectView view(project, facts, rules, project::defaultLevel);
  const auto names = rewrite::Origins(project, facts, rules).vendorNames(0);
  const rewrite::FileRewrite rewrite(view, 0, names);
  // The second name has two edits that overlap, and the third has none.
  const source::EditedText edited = source::applyEdits(
      rewrite.tokens.text(), {{0, 8, "hipFree"}, {11, 21, "; other"}, {13, 21, "hipFree"}});
  const std::vector<Reference> references = port::listReferences(rewrite, names, edited);
  ASSERT_EQ(references.size(), 3U);
  EXPECT_EQ(references[0].outcome, Reference::Outcome::Converted);
  EXPECT_EQ(references[1].outcome, Reference::Outcome::Left);
  EXPECT_EQ(references[2].outcome, Reference::Outcome::Left);
}

} // namespace
} // namespace hipshift::test
