#pragma once

#include "lib/buildfile/read/make/reading.h"
#include "lib/support/process.h"

namespace hipshift::buildfile::make {

/// One command of a recipe, as it runs for one target.
struct Step {
  /// Empty for a built-in rule, and for one that `$(eval ...)` made.
  fs::path file;
  Place rule;
  /// The command as written, from the program's word on, and what each of these words expands to.
  Words words{};
  std::vector<Arguments> expansions{};
  /// A plain `make` runs it.
  bool isDefault = false;

  [[nodiscard]] Arguments arguments() const;
  /// The program's file name, without its folder.
  [[nodiscard]] std::string program() const;
  [[nodiscard]] bool has(std::string_view argument) const;
  /// The C, C++, CUDA and HIP files that it names.
  [[nodiscard]] Arguments sources() const;
};

/// A prerequisite that no rule makes.
struct Input {
  std::string name;
  Place rule;
  bool isDefault = false;
};

/// What `make -n` would show for the default goal, and then for every other target.
struct Plan {
  std::vector<Step> steps;
  std::vector<Input> inputs;
};

/// The plan points into `reading`.
Plan planOf(const Reading &reading);

} // namespace hipshift::buildfile::make
