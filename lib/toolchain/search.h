#pragma once

#include "lib/support/files.h"

#include <vector>

namespace hipshift::toolchain {

struct PrefixSearch {
  /// What is looked for, for messages.
  std::string_view what;
  /// The variable through which a user names a prefix. A wrong value is an error, not a reason to look on.
  const char *variable;
  std::vector<fs::path> candidates;
  /// A prefix has one of these files.
  std::vector<fs::path> markers;
  /// The prefixes that the variable's value may stand for, if there are others than itself.
  std::vector<fs::path> (*meaningsOf)(const fs::path &) = nullptr;
};

fs::path findPrefix(const PrefixSearch &search);

/// The first of `prefix / choice` that exists, or an empty path.
fs::path firstExisting(const fs::path &prefix, const std::vector<fs::path> &choices);

/// The prefix that holds the bin/ of a program on PATH, or an empty path.
fs::path prefixOfProgram(std::string_view name);

/// The value of `#define name <integer>` in a header.
int definedInteger(const fs::path &header, std::string_view name);

} // namespace hipshift::toolchain
