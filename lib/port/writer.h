#pragma once

#include "lib/port/port.h"

namespace hipshift {

/// Where a port goes. Everything that can be known to fail is refused before anything is written.
class Destination {
public:
  /// For a single file, `output` is the ported file, or an existing folder for it.
  Destination(const Project &project, const fs::path &output);

  /// The folder that stands for the project's root.
  [[nodiscard]] const fs::path &root() const { return root_; }
  [[nodiscard]] fs::path pathOf(std::size_t source) const;

  /// Writes each file in one step. Unless `overwrite` is set, refuses to replace a file that has other
  /// contents and is not as an earlier port left it.
  void write(const Port &port, bool overwrite) const;

private:
  const Project &project_;
  fs::path root_;
  /// The name of a single file's port.
  fs::path fileName_;
};

} // namespace hipshift
