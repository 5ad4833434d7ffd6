#pragma once

#include "lib/buildfile/read/compile_flags.h"

#include <memory>
#include <optional>
#include <set>

namespace hipshift::project {

/// What a project's own build did when it ran, in a copy, with compilers that record their calls.
struct AskedBuild {
  /// By canonical path in the project. Of several compilations of one file, the first counts.
  std::map<fs::path, buildfile::CompileFlags> units;
  /// What make or cmake was given, such as GPU=1.
  Arguments arguments;
  /// The project's files that CMake read; nothing if another tool ran.
  std::optional<std::set<fs::path>> cmakeFiles{};
  /// Holds the headers that the build generated.
  std::shared_ptr<const TemporaryFolder> generated;
};

} // namespace hipshift::project
