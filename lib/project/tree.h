#pragma once

#include "lib/project/project.h"

namespace hipshift::project {

/// What a folder holds, by paths relative to it, in name order. Links are not followed.
struct Tree {
  /// Regular files, links and empty folders.
  std::map<fs::path, fs::file_type> entries;
  std::vector<fs::path> buildProducts;
  /// Folders that cannot be listed, and links to sources elsewhere.
  std::vector<SkippedFile> unreachable;

  /// Leaves out version control's and hipshift's own data.
  static Tree list(const fs::path &root);
};

} // namespace hipshift::project
