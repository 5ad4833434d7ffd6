// CUDA counts a grid's blocks in 31 bits. AMD's dispatch packet counts its threads in 32.
//   search<<<1 << 23, 1024>>>()

#include "lib/rewrite/semantic/known_values.h"
#include "lib/rewrite/semantic/rules.h"

#include <fmt/format.h>

namespace hipshift::rewrite::semantic {

void gridLimit(const clang::Stmt &statement, Match &match) {
  const LaunchSizes sizes = launchSizesOf(statement, match);
  if (sizes.grid == nullptr)
    return;
  const KnownValues blocks = knownValuesOf(*sizes.grid, match);
  const KnownValues threads = knownValuesOf(*sizes.block, match);
  if (blocks.some.empty() || threads.some.empty() || blocks.isQueried)
    return;
  // The most blocks usually go with the smallest.
  const std::int64_t most =
      std::max(*blocks.some.rbegin() * *threads.some.begin(), *blocks.some.begin() * *threads.some.rbegin());
  if (most > std::numeric_limits<std::uint32_t>::max() &&
      *blocks.some.rbegin() <= std::numeric_limits<std::int32_t>::max())
    match.recorder.report(
        "grid-too-large", sizes.grid->getExprLoc(),
        fmt::format("this grid has {} threads in x, and an AMD GPU takes fewer than 2^32", most));
}

} // namespace hipshift::rewrite::semantic
