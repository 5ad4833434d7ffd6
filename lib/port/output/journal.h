#pragma once

#include "lib/port/output/changes.h"
#include "lib/port/output/manifest.h"

namespace hipshift::port {

/// The folder in which one port in place keeps the originals, and says what it did to the tree.
class Journal {
public:
  enum class Origin {
    Replaced,
    Added,
    /// The first release did not write down what it added, and there is no original to tell.
    Unknown,
  };

  /// Writes the originals and the new files to `folder`, and waits until they are on the disk.
  static void stage(const fs::path &folder, const fs::path &root, const std::vector<Change> &changes);

  /// Throws if the folder holds a file that its lists do not account for, and that would be lost with it.
  explicit Journal(fs::path folder);

  // The suffixes keep these files out of a build's search for sources.
  static fs::path originalIn(const fs::path &folder, const fs::path &relative) {
    return (folder / relative) += ".orig";
  }
  static fs::path stagedIn(const fs::path &folder, const fs::path &relative) {
    return (folder / relative) += ".new";
  }

  [[nodiscard]] const Manifest &written() const { return written_; }
  [[nodiscard]] Origin originOf(const fs::path &relative) const;
  /// Whether a folder of the tree may go once it is empty.
  [[nodiscard]] bool addedFolder(const fs::path &relative) const;
  /// Whether the original is there, with the bytes that it had.
  [[nodiscard]] bool hasOriginal(const fs::path &relative) const;

private:
  fs::path folder_;
  Manifest written_;
  /// What stood at each path before.
  Manifest before_;
};

} // namespace hipshift::port
