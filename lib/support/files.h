#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift {

namespace fs = std::filesystem;

std::string readFile(const fs::path &path);

/// Replaces `path` in one step, so that an interruption leaves the old contents or the new, never a part.
/// Creates the folders above it.
void writeFile(const fs::path &path, std::string_view contents, std::optional<fs::perms> permissions = {});

/// Fails early, and by name, where `writeFile(path)` would fail after a long job.
void requireWritableFile(const fs::path &path);

/// Whether `path` is `folder` or lies below it, once links are resolved. Neither has to exist.
bool isWithin(const fs::path &path, const fs::path &folder);

/// The first program of this name on PATH.
std::optional<fs::path> findProgram(std::string_view name);

/// `relative` below the folder that holds bin/, lib/ and share/, in a build tree and once installed.
fs::path installedPath(const fs::path &relative);

/// A fresh folder that is removed with its contents when the object goes.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path &path() const { return path_; }

private:
  fs::path path_;
};

} // namespace hipshift
