#pragma once

#include "lib/support/files.h"

namespace hipshift {

/// A kind of file that hipshift writes where users keep theirs. It replaces only a file that it wrote itself,
/// which it knows by a text that every release has put there.
struct OwnFile {
  /// Its name in a report's folder, or else what it is.
  std::string_view name;
  std::string_view mark;

  [[nodiscard]] bool describes(const fs::path &file) const;
  /// Throws if `file` holds something else, or cannot be written. Creates nothing.
  void requireReplaceable(const fs::path &file) const;
};

// Only a key of the outermost object is indented by one space.
inline constexpr OwnFile reportJson = {"report.json", "\n \"kind\": \"hipshift-"};
inline constexpr OwnFile reportPage = {"index.html", "\n<footer>Made by hipshift "};

/// The files of one report, which are all written or all refused.
class ReportFolder {
public:
  /// Throws, as before a long job, unless each can be written without a loss.
  ReportFolder(fs::path folder, std::initializer_list<OwnFile> files);

  void write(const OwnFile &file, std::string_view contents) const;

private:
  fs::path folder_;
};

} // namespace hipshift
