#include "lib/support/own_file.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

#include <cerrno>
#include <cstring>

#include <unistd.h>

namespace hipshift {

bool OwnFile::describes(const fs::path &file) const {
  // No report or record comes near this size, and it bounds what is read of somebody else's file.
  constexpr std::uintmax_t largestBytes = std::uintmax_t{1} << 30;
  return fs::is_regular_file(file) && fs::file_size(file) <= largestBytes && contains(readFile(file), mark);
}

void OwnFile::requireReplaceable(const fs::path &file) const {
  fs::path existing = fs::absolute(file).parent_path();
  while (!fs::exists(existing))
    existing = existing.parent_path();
  if (!fs::is_directory(existing))
    throw badInput("cannot write {}: {} is a file, not a folder", file.string(), existing.string());
  if (::access(existing.c_str(), W_OK) != 0)
    throw badInput("cannot write {}: {}", file.string(), std::strerror(errno));
  if (!fs::exists(fs::symlink_status(file)))
    return;
  if (!fs::is_regular_file(file))
    throw badInput("cannot write {}: it is not a regular file", file.string());
  // Scripts make an empty file to reserve a name.
  if (!fs::is_empty(file) && !describes(file))
    throw badInput(
        "{} exists and is not hipshift's {}, so it is not replaced; move it away, or choose another place",
        file.string(), name);
}

ReportFolder::ReportFolder(fs::path folder, std::initializer_list<OwnFile> files)
    : folder_(std::move(folder)) {
  for (const OwnFile &file : files)
    file.requireReplaceable(folder_ / file.name);
}

void ReportFolder::write(const OwnFile &file, std::string_view contents) const {
  writeFile(folder_ / file.name, contents);
}

} // namespace hipshift
