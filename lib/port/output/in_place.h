#pragma once

#include "lib/port/output/changes.h"
#include "lib/support/descriptor.h"

#include <string_view>
#include <vector>

namespace hipshift {

/// A source tree that is ported where it stands, by one process at a time.
///
/// A run first writes all originals and all new files to `partial/` in the originals' folder, and renames
/// that to `unfinished/`. It then moves the new files into the tree, and gives the folder the run's number.
/// So wherever a run stops, the tree is either untouched or can be put back without any free space.
class InPlaceTree {
public:
  static constexpr std::string_view originalsFolder = ".hipshift-originals";

  /// `source` is the tree, or a file at its root.
  explicit InPlaceTree(const fs::path &source);

  /// Throws if a run stopped while it was changing the tree at or around `source`.
  static void refuseHalfPorted(const fs::path &source);

  /// Takes back what an interrupted run changed. Returns whether there was one.
  bool recover() const;
  /// Makes all the changes or none. Returns the folder of the originals.
  fs::path apply(const std::vector<Change> &changes) const;
  /// Takes back the latest run, unless one of its files has changed since. Returns how many it had.
  std::size_t undo() const;

private:
  [[nodiscard]] unsigned latestRun() const;
  void stage(const std::vector<Change> &changes, const fs::path &run) const;
  void requireUnchangedSince(const fs::path &run) const;
  void discard(const fs::path &run) const;

  fs::path root_;
  fs::path runs_;
  Descriptor lock_;
};

} // namespace hipshift
