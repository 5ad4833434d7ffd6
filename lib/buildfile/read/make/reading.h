#pragma once

#include "lib/buildfile/read/make/variables.h"

#include <deque>
#include <set>

namespace hipshift::buildfile::make {

/// Texts to read in place of those on disk, by absolute path.
using Texts = std::map<fs::path, std::string>;

/// A piece of a Makefile. Text that `$(eval ...)` or a built-in rule supplies has no file.
struct Place {
  fs::path file{};
  Word word{};
};

struct Rule {
  std::vector<std::string> targets{};
  /// Of a static pattern rule, as in `$(OBJECTS): %.o: %.cu`.
  std::string targetPattern{};
  std::vector<std::string> prerequisites{};
  Place place{};
  std::vector<Place> recipe{};
};

struct TargetVariable {
  std::vector<std::string> targets;
  std::string name;
  std::string operation;
  std::string value;
};

struct Inclusion {
  Place place;
  fs::path included;
  /// False for `-include`, which forgives a missing file.
  bool isRequired = true;
};

/// What Make holds once it has read a Makefile. Its places point into it.
struct Reading {
  /// `inherited` are the variables that come from the environment, and `arguments` those of `make`.
  Reading(const fs::path &makefile, const Texts &texts,
          const std::map<std::string, std::string> &inherited = {},
          const std::vector<std::string> &arguments = {});
  Reading(const Reading &) = delete;
  Reading &operator=(const Reading &) = delete;

  /// The variables that a sub-make gets.
  [[nodiscard]] std::map<std::string, std::string> exported();

  fs::path folder;
  Variables variables;
  /// The Makefile and those that it includes, in any branch.
  Texts files;
  /// Those that the arguments name.
  std::vector<std::string> goals;
  std::vector<Inclusion> inclusions;
  std::vector<Rule> rules;
  std::vector<TargetVariable> targetVariables;
  /// What was assigned under a condition that only a shell could decide.
  std::vector<std::string_view> guessedValues;
  std::set<std::string> exportedNames;
  bool exportsAll = false;
  std::deque<std::string> evaluatedTexts;
};

} // namespace hipshift::buildfile::make
