#pragma once

#include "lib/cache/cache_files.h"
#include "lib/support/process.h"

#include <set>

namespace hipshift::cache {

/// A result that stays in the user's cache for as long as the files that it was made from keep their
/// contents. The temporary folders that the key names may have other names next time. A cache that cannot be
/// read or written only costs time.
class CachedResult {
public:
  /// Make it before the work starts. The key is all else that the result depends on.
  explicit CachedResult(const Arguments &key);

  [[nodiscard]] std::optional<std::string> find() const;
  /// Does nothing if one of the files has changed since the work started. A file that is missing must stay
  /// so.
  void store(std::string_view result, const std::set<std::string> &filesRead) const;

private:
  [[nodiscard]] std::string numbered(std::string text) const;
  [[nodiscard]] std::string named(std::string text) const;

  std::vector<std::string> temporaryNames_;
  fs::path file_;
  fs::file_time_type start_ = fs::file_time_type::clock::now();
};

/// Changes when hipshift or its rules do.
const std::string &ownStamp();

} // namespace hipshift::cache
