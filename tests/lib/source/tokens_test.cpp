#include "lib/source/edits.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <gtest/gtest.h>

#include <random>

namespace hipshift {
namespace {

using source::TokenizedText;

source::TokenIndex indexOf(const TokenizedText &tokens, std::string_view text) {
  source::TokenIndex index = 0;
  while (index < tokens.size() && tokens[index] != text)
    ++index;
  return index;
}

std::vector<std::string_view> argumentsOf(const TokenizedText &tokens) {
  const source::Call call = source::callAt(tokens, 0).value();
  std::vector<std::string_view> arguments(call.arguments.size());
  std::ranges::transform(call.arguments, arguments.begin(),
                         [&](source::TokenRange argument) { return tokens.spelling(argument); });
  return arguments;
}

TEST(Tokens, KeepStringsCommentsAndHeaderNamesWhole) {
  const TokenizedText tokens(
      "\xEF\xBB\xBF#include <a//b.h>\r\n/* x */ # define M \\\r\nbody\r\nR\"(\" y)\" // z");
  ASSERT_EQ(tokens.directives().size(), 2U);
  EXPECT_EQ(tokens[2].text, "<a//b.h>");
  EXPECT_EQ(tokens.spelling(tokens.directives()[1].operands()), "M \\\r\nbody");
  EXPECT_EQ(tokens[tokens.size() - 2].text, "body");
  EXPECT_EQ(tokens[tokens.size() - 1].kind, source::TokenKind::String);
  EXPECT_EQ(tokens.position(tokens[0].offset).column, 1U);
  EXPECT_EQ(tokens.lineEnd(), "\r\n");
}

TEST(Tokens, SplitArgumentsAroundTemplatesButNotComparisons) {
  using List = std::vector<std::string_view>;
  EXPECT_EQ(argumentsOf(TokenizedText("f(k<1, v<2, 3>>, g(a, b), {c, d})")),
            (List{"k<1, v<2, 3>>", "g(a, b)", "{c, d}"}));
  EXPECT_EQ(argumentsOf(TokenizedText("f(a < b, c > d)")), (List{"a < b", "c > d"}));
  EXPECT_EQ(argumentsOf(TokenizedText("f()")), List{});
}

TEST(Tokens, KnowWhichBranchesAreForNvidiaOnly) {
  const TokenizedText tokens("#ifdef __HIP_PLATFORM_AMD__\namd\n#else\n#if X\nnvidia\n#endif\n#endif\n"
                             "#if defined(__HIP_PLATFORM_NVIDIA__) || Y\neither\n#endif\n"
                             "#if !defined(__HIP_PLATFORM_AMD__)\nnegated\n#endif\n");
  EXPECT_FALSE(source::isForNvidiaOnly(tokens, indexOf(tokens, "amd")));
  EXPECT_TRUE(source::isForNvidiaOnly(tokens, indexOf(tokens, "nvidia")));
  EXPECT_FALSE(source::isForNvidiaOnly(tokens, indexOf(tokens, "either")));
  EXPECT_TRUE(source::isForNvidiaOnly(tokens, indexOf(tokens, "negated")));
}

TEST(Tokens, TellAnIncludeGuardFromADefault) {
  EXPECT_EQ(source::includeGuardBranch(TokenizedText("#ifndef G\n#define G\nint x;\n#endif\n")), 0);
  EXPECT_EQ(source::includeGuardBranch(TokenizedText("#ifndef N\n#define N 4\n#endif\nint x;\n")), -1);
}

TEST(Tokens, CoverRandomTextInOrderWithNothingLost) {
  const std::vector<std::string_view> pieces = {
      "#", "if", "else", "endif", "include", "define", "\n", "\r\n", " ",   "\\\n", "<",    ">",   "(",
      ")", ",",  "/*",   "*/",    "//",      "\"",     "'",  "x",    "1.5", "R\"(", "\xE9", "<<<", "##"};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (std::size_t count = random() % 30; count > 0; --count)
      text += pieces[random() % pieces.size()];
    const TokenizedText tokens(text);
    std::vector<source::Edit> identities;
    source::Offset end = 0;
    for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
      ASSERT_GE(tokens[index].offset, end) << text;
      end = tokens[index].end();
      identities.push_back({tokens[index].offset, end, std::string(tokens[index].text)});
      if (const std::optional<source::Call> call = source::callAt(tokens, index)) {
        ASSERT_LT(call->close, tokens.size()) << text;
      }
    }
    std::ranges::shuffle(identities, random);
    ASSERT_EQ(source::applyEdits(text, identities).text, text);
  }
}

TEST(Edits, ReportAnOverlapAndCountOnlyWhatWasApplied) {
  const source::EditedText edited =
      source::applyEdits("abcdef", {{1, 4, "X"}, {3, 5, "Y"}, {1, 1, "("}, {4, 4, ")"}});
  EXPECT_EQ(edited.text, "a(X)ef");
  EXPECT_EQ(edited.applied.size(), 3U);
  EXPECT_EQ(edited.conflicts, (std::vector<source::Edit>{{3, 5, "Y"}}));
}

} // namespace
} // namespace hipshift
