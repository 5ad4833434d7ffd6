#pragma once

#include "lib/buildfile/convert/ported_tree.h"

namespace hipshift::buildfile {

struct PortedBuild {
  /// The new text of the build files that change, and of those that are added, by their path in the port.
  std::map<fs::path, std::string> files;
  std::vector<rules::Finding> findings;
};

/// Converts a project's CMake files and Makefiles so that they build its ported sources.
PortedBuild portBuildFiles(const project::Project &project, const PortedSources &sources);

} // namespace hipshift::buildfile
