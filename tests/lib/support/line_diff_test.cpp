#include "lib/support/line_diff.h"

#include <gtest/gtest.h>

#include <random>

namespace hipshift::test {
namespace {

using Texts = std::vector<std::string_view>;

std::size_t longestCommonLength(const Texts &left, const Texts &right) {
  std::vector<std::size_t> lengths(right.size() + 1);
  for (const std::string_view line : left) {
    const std::vector<std::size_t> above = lengths;
    for (std::size_t column = 0; column < right.size(); ++column)
      lengths[column + 1] =
          line == right[column] ? above[column] + 1 : std::max(above[column + 1], lengths[column]);
  }
  return lengths.back();
}

Texts randomLines(std::mt19937 &random, std::size_t count) {
  constexpr std::string_view letters = "abcdefg";
  const std::size_t kinds = 1 + random() % letters.size();
  Texts lines(count);
  for (std::string_view &line : lines)
    line = letters.substr(random() % kinds, 1);
  return lines;
}

testing::AssertionResult areEqualLinesInOrder(const std::vector<LineMatch> &matches, const Texts &left,
                                              const Texts &right) {
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const auto [row, column] = matches[index];
    if (left.at(row) != right.at(column) ||
        (index > 0 && (row <= matches[index - 1].first || column <= matches[index - 1].second)))
      return testing::AssertionFailure() << "match " << index << " is " << row << ", " << column;
  }
  return testing::AssertionSuccess();
}

TEST(LineDiff, MatchesAsManyLinesAsCanBe) {
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    const Texts left = randomLines(random, random() % 25);
    const Texts right = randomLines(random, random() % 25);
    const std::vector<LineMatch> matches = matchLines(left, right);
    ASSERT_TRUE(areEqualLinesInOrder(matches, left, right)) << round;
    ASSERT_EQ(matches.size(), longestCommonLength(left, right)) << round;
  }
}

TEST(LineDiff, MissesFewMatchesPastItsLimit) {
  std::mt19937 random(8);
  Texts left(5000);
  Texts right(4000);
  for (Texts *side : {&left, &right})
    for (std::string_view &line : *side)
      line = std::string_view("abcd").substr(random() % 4, 1);
  const std::vector<LineMatch> matches = matchLines(left, right);
  EXPECT_TRUE(areEqualLinesInOrder(matches, left, right));
  EXPECT_GT(matches.size() * 100, longestCommonLength(left, right) * 90);
}

} // namespace

} // namespace hipshift::test
