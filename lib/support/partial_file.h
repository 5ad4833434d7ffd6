#pragma once

#include <filesystem>

namespace hipshift {

/// A file that is written under a temporary name beside its place, and then takes that place in one step.
///
/// It is locked meanwhile. So one that is not locked was left by a killed process, and the next to write in
/// that folder removes it.
class PartialFile {
public:
  explicit PartialFile(std::filesystem::path place);
  PartialFile(const PartialFile &) = delete;
  PartialFile &operator=(const PartialFile &) = delete;
  ~PartialFile();

  static bool isOne(const std::filesystem::path &file);

  /// It exists, and is empty at first.
  [[nodiscard]] const std::filesystem::path &path() const { return path_; }
  void finish();

private:
  std::filesystem::path place_;
  std::filesystem::path path_;
  int descriptor_ = -1;
};

} // namespace hipshift
