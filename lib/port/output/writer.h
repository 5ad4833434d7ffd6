#pragma once

#include "lib/port/port.h"

#include <vector>

namespace hipshift::port {

/// Where a port goes. Everything that can be known to fail is refused before anything is written.
class Destination {
public:
  /// For a single file, `output` is the ported file, or an existing folder for it.
  Destination(const project::Project &project, const fs::path &output);

  /// The folder that stands for the project's root.
  [[nodiscard]] const fs::path &root() const { return root_; }
  [[nodiscard]] fs::path pathOf(std::size_t source) const;

  /// Writes each file in one step, and removes what an earlier port wrote and this one does not.
  /// Unless `overwrite` is set, a hand edit stays if the file's port is the same as before, and otherwise
  /// stops the run. The findings tell where the tree is not simply the port.
  std::vector<rules::Finding> write(const Port &port, bool overwrite) const;

private:
  const project::Project &project_;
  fs::path root_;
  /// The name of a single file's port.
  fs::path fileName_;
};

} // namespace hipshift::port
