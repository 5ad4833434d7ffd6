#include "lib/source/amd_sides.h"

#include "lib/support/text.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace hipshift::source {
namespace {

std::string nvidiaSideOf(const std::string &text, const SwitchSyntax &syntax) {
  return applyEdits(text, AmdSides::of(text, syntax).written).text;
}

TEST(AmdSides, TakingThemOutOfAnyTextLeavesNvidiasSide) {
  constexpr std::array<std::string_view, 9> lines = {
      "",         "int x;", "#else", "#endif", "else", "endif()", "// hipshift", "#if A || B /* hipshift",
      "\tcc \xe9"};
  std::mt19937 random(20);
  for (std::size_t round = 0; round < 300; ++round) {
    const SwitchSyntax syntax = std::array{sourceSwitch, makeSwitch, cmakeSwitch}[round % 3];
    const std::string_view lineEnd = round % 2 == 0 ? "\n" : "\r\n";
    const auto someLines = [&] {
      std::string text;
      for (std::size_t count = random() % 4; count > 0; --count)
        text.append(lines[random() % lines.size()]).append(lineEnd);
      return text;
    };
    std::string original = round % 5 == 0 ? "\xef\xbb\xbf" : "";
    std::string kept = original;
    for (int part = 0; part < 6; ++part) {
      const std::string nvidia = someLines();
      original += nvidia;
      kept += random() % 2 == 0 ? nvidia : bothSides(syntax, someLines(), nvidia, lineEnd);
    }
    ASSERT_EQ(nvidiaSideOf(kept, syntax), original) << kept;
    ASSERT_TRUE(AmdSides::of(kept, syntax).changedByHand.empty()) << kept;
  }
}

TEST(AmdSides, ConditionsComeBackAsTheyWere) {
  EXPECT_EQ(nvidiaSideOf("#if " + conditionForAmd("B > 1 || C") + "A > 1 || C\n", sourceSwitch),
            "#if A > 1 || C\n");
  EXPECT_EQ(nvidiaSideOf("#if defined(A)" + furtherTest("B", false) + " // why\n", sourceSwitch),
            "#if defined(A) // why\n");
  EXPECT_EQ(nvidiaSideOf("#elif !defined(A)" + furtherTest("B", true), sourceSwitch), "#elif !defined(A)");
}

TEST(AmdSides, FormattingIsNoHandEditAndAnotherValueIs) {
  const std::string kept = bothSides(sourceSwitch, "f(a, 32);\n", "f(a);\n", "\n");
  EXPECT_EQ(nvidiaSideOf(replaceAll(replaceAll(kept, "a, ", "a,\n  "), "#", "#  "), sourceSwitch), "f(a);\n");
  const std::string edited = replaceAll(kept, "a, 32", "a, 64");
  EXPECT_EQ(nvidiaSideOf(edited, sourceSwitch), edited);
  EXPECT_EQ(AmdSides::of(edited, sourceSwitch).changedByHand.size(), 1U);
}

} // namespace
} // namespace hipshift::source
