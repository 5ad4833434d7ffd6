#pragma once

#include "lib/support/files.h"

namespace hipshift::run::overlay {

/// A path that a call names, and the file that stands for it if the program has changed it.
class Place {
public:
  /// `caller` is the address that the call came from.
  Place(const char *path, const void *caller);

  /// These give the path to make the real call with.
  const char *forReading();
  const char *forWriting(bool keepsContents);

  /// Whether the real thing lies outside the folders that the program may change.
  [[nodiscard]] bool isCovered() const { return !real_.empty(); }
  /// Makes a covered file seem gone. Returns what `unlink` would.
  int remove();

private:
  [[nodiscard]] bool isReplaced() const;

  const char *given_;
  fs::path real_;
  fs::path written_;
  /// Exists if the program has removed the real file.
  fs::path tombstone_;
};

} // namespace hipshift::run::overlay
