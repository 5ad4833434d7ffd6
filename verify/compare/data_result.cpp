#include "verify/compare/data_result.h"

#include <array>
#include <fmt/format.h>

namespace hipshift::compare {

std::string_view nameOf(Outcome outcome) {
  constexpr std::array<std::string_view, 5> names = {"same", "left-out", "nondeterministic", "not-compared",
                                                     "differs"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string toleranceCovering(const LargestErrors &largest) {
  constexpr double largestRounding = 1e-2;
  constexpr double room = 2;
  if (largest.relative > 0 && largest.relative < largestRounding)
    return fmt::format("rtol={:.0e}", room * largest.relative);
  return largest.absolute > 0 && largest.absolute < largestRounding
             ? fmt::format("atol={:.0e}", room * largest.absolute)
             : "";
}

} // namespace hipshift::compare
