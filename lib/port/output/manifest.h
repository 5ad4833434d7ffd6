#pragma once

#include "lib/support/files.h"

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace hipshift::port {

/// Fingerprints tell whether an entry has changed. They are no defence against forgery.
std::string fingerprintOfText(std::string_view text);
std::string fingerprintOfLink(const fs::path &target);
inline constexpr std::string_view fingerprintOfFolder = "folder";
/// A large file that is only copied is known by its size and time, and never read for this.
std::string fingerprintOfCopy(const fs::path &file);

/// Whether the entry at `path` has a fingerprint, of whichever of the kinds above.
bool hasFingerprint(const fs::path &path, std::string_view fingerprint);

/// What a port wrote, so that a later one can tell that from a hand edit.
struct Manifest {
  static constexpr std::string_view fileName = ".hipshift-port";

  /// By path below the manifest's folder. While a port is being written, a path has its old and its new one.
  std::map<fs::path, std::set<std::string>> fingerprints;

  /// Empty if the folder has none.
  static Manifest read(const fs::path &folder, std::string_view name = fileName);
  void write(const fs::path &folder, std::string_view name = fileName) const;

  /// Whether `root / relative` is as the port left it.
  [[nodiscard]] bool describes(const fs::path &root, const fs::path &relative) const;
};

} // namespace hipshift::port
