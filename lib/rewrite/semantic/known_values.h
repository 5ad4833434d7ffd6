#pragma once

#include "lib/rewrite/semantic/match.h"

namespace hipshift::rewrite::semantic {

/// The values of an integer, followed through variables, counting loops, parameters and results within one
/// unit.
struct KnownValues {
  /// Those that it can have.
  std::set<std::int64_t> some;
  /// It has no others.
  bool areAll = false;
  /// It comes from what the device says of its limits.
  bool isQueried = false;

  void add(const KnownValues &other);
};

/// For a dim3, those of one dimension.
KnownValues knownValuesOf(const clang::Expr &expression, const Match &match, unsigned dimension = 0);

/// The grid, the block and the shared bytes of a launch in any of its forms; null for other statements.
struct LaunchSizes {
  const clang::Expr *grid = nullptr;
  const clang::Expr *block = nullptr;
  const clang::Expr *sharedBytes = nullptr;
};
LaunchSizes launchSizesOf(const clang::Stmt &statement, const Match &match);

} // namespace hipshift::rewrite::semantic
