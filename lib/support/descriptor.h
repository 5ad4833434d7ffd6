#pragma once

#include "lib/support/files.h"

namespace hipshift {

/// A file or folder that is open for reading until the object goes.
class Descriptor {
public:
  explicit Descriptor(fs::path path);
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor();

  /// Waits until the contents are on the disk.
  void flush() const;
  /// Takes an advisory lock, which ends with the object or the process. False if another process has it.
  [[nodiscard]] bool tryLock() const;

private:
  fs::path path_;
  int number_;
};

} // namespace hipshift
