#include "lib/support/isolation.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <vector>

namespace hipshift::test {
namespace {

TEST(Isolation, ACrashOrARunawayCostsOneItem) {
  using Ending = IsolatedResult::Ending;
  const auto work = [](std::size_t item) {
    if (item == 1)
      std::raise(SIGSEGV);
    for (volatile bool spins = item == 2; spins;)
      ;
    return std::string(item == 3 ? std::size_t{1} << 32 : item * 100'000, 'x');
  };
  std::vector<IsolatedResult> results(6);
  runIsolated(results.size(), 2, {.seconds = 1, .memoryBytes = 64 << 20}, work,
              [&](std::size_t item, IsolatedResult result) { results[item] = std::move(result); });
  EXPECT_EQ(results[1].ending, Ending::Crashed);
  EXPECT_EQ(results[2].ending, Ending::TimedOut);
  EXPECT_EQ(results[3].ending, Ending::OutOfMemory);
  EXPECT_EQ(results[4].bytes.size(), 400'000U);
  EXPECT_EQ(results[5].bytes.size(), 500'000U);
}

} // namespace
} // namespace hipshift::test
