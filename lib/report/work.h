#pragma once

#include "lib/report/coverage.h"

namespace hipshift::report {

/// Findings that differ only in their place, so that one way of mending serves them all.
struct Task {
  /// Indices into the coverage's findings.
  std::vector<std::size_t> findings;
  /// Uses on lines with no finding that are left for the same cause, as those of a library with no
  /// counterpart.
  std::vector<std::pair<std::string_view, unsigned>> furtherUses{};
  std::set<std::string_view> libraries{};
  std::size_t files = 0;
  double effort = 0;
};

/// The errors and then the warnings, each with the greatest effort first. A task costs its kind's points, and
/// a quarter of them for each further place or use. An error that was lowered to a warning costs a quarter.
std::vector<Task> remainingWork(const Coverage &coverage);

/// The advice for this very finding, or else its kind's.
const std::string &mendOf(const rules::Finding &finding);

} // namespace hipshift::report
