#include "lib/support/files.h"

#include "lib/support/error.h"
#include "lib/support/partial_file.h"
#include "lib/support/text.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

#include <unistd.h>

namespace hipshift {

std::string readFile(const fs::path &path) {
  if (fs::is_directory(path))
    throw badInput("cannot read {}: it is a folder", path.string());
  const std::ifstream stream(path, std::ios::binary);
  if (!stream)
    throw badInput("cannot read {}: {}", path.string(), std::strerror(errno));
  std::ostringstream contents;
  contents << stream.rdbuf();
  return std::move(contents).str();
}

void requireWritableFile(const fs::path &path) {
  if (fs::exists(path) && !fs::is_regular_file(path))
    throw badInput("cannot write {}: it is not a regular file", path.string());
  const fs::path folder = fs::absolute(path).parent_path();
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure || ::access(folder.c_str(), W_OK) != 0)
    throw badInput("cannot write {}: {}", path.string(), failure ? failure.message() : std::strerror(errno));
}

void writeFile(const fs::path &path, std::string_view contents, std::optional<fs::perms> permissions) {
  requireWritableFile(path);
  PartialFile partial(path);
  // Truncating it would make ext4 write it to the disk at once.
  std::ofstream stream(partial.path(), std::ios::binary | std::ios::app);
  stream << contents;
  stream.close();
  if (!stream)
    throw badInput("cannot write {}: {}", path.string(), std::strerror(errno));
  if (permissions)
    fs::permissions(partial.path(), *permissions);
  partial.finish();
}

bool isWithin(const fs::path &path, const fs::path &folder) {
  const fs::path relative =
      fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
  return !relative.empty() && *relative.begin() != "..";
}

std::optional<fs::path> findProgram(std::string_view name) {
  const std::string searchPath = environmentVariable("PATH");
  for (const std::string_view folder : split(searchPath, ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (::access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate))
      return fs::absolute(candidate);
  }
  return std::nullopt;
}

fs::path installedPath(const fs::path &relative) {
  static const fs::path &prefix =
      *new fs::path(fs::read_symlink("/proc/self/exe").parent_path().parent_path());
  return prefix / relative;
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = (fs::temp_directory_path() / "hipshift-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr)
    throw badInput("cannot create a temporary folder {}: {}", pattern, std::strerror(errno));
  path_ = fs::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

} // namespace hipshift
