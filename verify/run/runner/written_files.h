#pragma once

#include "lib/support/process.h"

namespace hipshift::run {

using Listing = std::map<fs::path, std::pair<std::uintmax_t, fs::file_time_type>>;

/// Leaves out hidden files and folders, which hold caches and version control.
Listing surveyFiles(const fs::path &folder);

/// Loads a library into the command's processes, by its name for the loader.
void preload(Command &command, const std::string &library);

/// Takes in what one run writes outside the folder that it may change, and what its MPI ranks print.
class Overlay {
public:
  /// `openFolder` may be empty.
  Overlay(Command &command, const std::string &library, const fs::path &openFolder, bool hasLauncher);

  /// Adds the output of the ranks, in their order.
  void addRankOutput(ProcessResult &result) const;

  /// The files that stand for those that the program wrote, by the path that it meant.
  [[nodiscard]] std::map<fs::path, fs::path> files() const;

private:
  TemporaryFolder folder_;
};

} // namespace hipshift::run
