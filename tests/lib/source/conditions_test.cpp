#include "lib/source/conditions.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace hipshift::source {
namespace {

Value valueOf(const std::string &text) {
  const TokenizedText tokens(text);
  return evaluate(tokens, {0, tokens.size()}, [&](TokenRange name) {
    return tokens[name.end - 1] == "level" ? Value(80) : std::nullopt;
  });
}

TEST(Conditions, FollowPrecedenceAndKnowWhatAnUnknownCannotChange) {
  EXPECT_EQ(valueOf("1 + 2 * 3 == 7 && !(level < 80)"), 1);
  EXPECT_EQ(valueOf("(device.level << 4) + 0x10"), 1296);
  EXPECT_EQ(valueOf("defined(OTHER) && level > 80"), 0);
  EXPECT_EQ(valueOf("f(1, 2) || level != 70"), 1);
  for (const char *unknown : {"defined OTHER && level == 80", "level / 0", "level ? 1 : 2", "(1", "1 +", ""})
    EXPECT_EQ(valueOf(unknown), std::nullopt) << unknown;
}

std::pair<std::string, std::int64_t> randomExpression(std::mt19937 &random, int depth) {
  if (const auto number = static_cast<std::int64_t>(random() % 4); depth == 0)
    return {std::to_string(number), number};
  const auto [leftText, left] = randomExpression(random, depth - 1);
  const auto [rightText, right] = randomExpression(random, static_cast<int>(random() % depth));
  const std::vector<std::pair<const char *, std::int64_t>> results = {{"+", left + right},
                                                                      {"-", left - right},
                                                                      {"*", left * right},
                                                                      {"<", left < right},
                                                                      {">", left > right},
                                                                      {"<=", left <= right},
                                                                      {">=", left >= right},
                                                                      {"==", left == right},
                                                                      {"!=", left != right},
                                                                      {"&&", left != 0 && right != 0},
                                                                      {"||", left != 0 || right != 0}};
  const auto &[operation, value] = results[random() % results.size()];
  return {fmt::format("({} {} {})", leftText, operation, rightText), value};
}

TEST(Conditions, AgreeWithTheCompilerOnRandomExpressions) {
  std::mt19937 random(16);
  for (int round = 0; round < 500; ++round) {
    const auto [text, value] = randomExpression(random, 3);
    ASSERT_EQ(valueOf(text), value) << text;
  }
}

} // namespace
} // namespace hipshift::source
