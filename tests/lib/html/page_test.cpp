#include "lib/formats/json_file.h"
#include "lib/formats/unicode.h"
#include "lib/port/references.h"
#include "lib/report/coverage.h"
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

#include <random>

namespace hipshift::test {
namespace {

using port::Reference;

TEST(Unicode, KeepsUtf8AndReadsTheRestAsLatin1) {
  EXPECT_EQ(formats::asUtf8("\xC3\xA9 \xE9 \xF0\x9F\x98\x80 \xC3"),
            "\xC3\xA9 \xC3\xA9 \xF0\x9F\x98\x80 \xC3\x83");
  EXPECT_EQ(formats::utf16Length("\xC3\xA9\xE9\xF0\x9F\x98\x80"), 4U);
}

TEST(Unicode, AnyBytesMakeValidJson) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 12, '\0');
    for (char &byte : bytes)
      byte = static_cast<char>(random() | (random() & 0x80));
    const std::string text = formats::asUtf8(bytes);
    EXPECT_EQ(nlohmann::json::parse(formats::formatJson({{bytes, bytes}})).at(text), text);
    EXPECT_EQ(formats::asUtf8(text), text);
    EXPECT_EQ(formats::utf16Length(bytes), formats::utf16Length(text));
  }
}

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
  const rewrite::ProjectView view(project, facts, rules);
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
