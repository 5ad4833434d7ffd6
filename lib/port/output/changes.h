#pragma once

#include "lib/port/port.h"

#include <optional>
#include <string>
#include <vector>

namespace hipshift::port {

struct Change {
  fs::path relative;
  /// Nothing for a file that is added.
  std::optional<std::string> before;
  std::string after;
  bool isExecutable = false;
};

/// What turns the source tree itself into its port. Links stay, and so does everything outside the tree;
/// where that leaves the port incomplete, it gets a finding.
std::vector<Change> changesToSource(const project::Project &project, Port &port);

} // namespace hipshift::port
