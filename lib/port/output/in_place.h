#pragma once

#include "lib/port/output/journal.h"
#include "lib/project/sources.h"
#include "lib/support/descriptor.h"

#include <string_view>
#include <vector>

namespace hipshift::port {

/// A source tree that is ported where it stands, by one process at a time.
///
/// A run first writes all originals and all new files to `partial/` in the originals' folder, and renames
/// that to `unfinished/`. It then moves the new files into the tree, and gives the folder the run's number.
/// So wherever a run stops, the tree is either untouched or can be put back without any free space.
class InPlaceTree {
public:
  static constexpr std::string_view originalsFolder = ".hipshift-originals";

  struct Undone {
    std::size_t files = 0;
    /// Files that the port wrote and that stay, since nothing shows that it added them.
    std::vector<fs::path> kept{};
  };

  /// The source is the tree, or a file at its root.
  explicit InPlaceTree(const project::SourceOptions &input);

  /// Throws if a run stopped while it was changing the tree at or around `source`.
  static void refuseHalfPorted(const fs::path &source);

  /// Takes back what an interrupted run changed. Nothing if there was none.
  std::optional<Undone> recover() const;
  /// Makes all the changes or none. Returns the folder of the originals.
  fs::path apply(const std::vector<Change> &changes) const;
  /// Takes back the latest run, unless one of its files has changed since or has lost its original.
  [[nodiscard]] Undone undo() const;

private:
  [[nodiscard]] unsigned latestRun() const;
  void requireUndoable(const Journal &journal, const fs::path &run) const;
  void removeAdded(const Journal &journal, const fs::path &relative) const;
  [[nodiscard]] std::vector<fs::path> copiesOfOutsideHeaders(const std::vector<fs::path> &files) const;
  void discard(const fs::path &run) const;

  const project::SourceOptions &input_;
  fs::path root_;
  fs::path runs_;
  Descriptor lock_;
};

} // namespace hipshift::port
