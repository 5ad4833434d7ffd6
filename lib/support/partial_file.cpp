#include "lib/support/partial_file.h"

#include "lib/support/error.h"

#include <cerrno>
#include <cstring>
#include <mutex>
#include <random>
#include <set>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hipshift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view partialPrefix = ".hipshift-partial-";

void removeAbandonedOnce(const fs::path &folder) {
  // Never destroyed, since an emulator's threads may write while the program exits.
  static auto &mutex = *new std::mutex;
  static auto &swept = *new std::set<fs::path>;
  if (const std::scoped_lock lock(mutex); !swept.insert(folder).second)
    return;
  std::error_code unreadable;
  for (const fs::path &file : fs::directory_iterator(folder, unreadable)) {
    const int descriptor =
        PartialFile::isOne(file) ? ::open(file.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;
    if (descriptor < 0)
      continue;
    if (::flock(descriptor, LOCK_SH | LOCK_NB) == 0)
      ::unlink(file.c_str());
    ::close(descriptor);
  }
}

} // namespace

PartialFile::PartialFile(fs::path place) : place_(std::move(place)) {
  removeAbandonedOnce(fs::absolute(place_).parent_path());
  // Making one asks the processor what it has, which is slow in a virtual machine.
  thread_local std::random_device random;
  // Another process may take it for abandoned before it is locked.
  for (struct stat status{}; status.st_nlink == 0; ::fstat(descriptor_, &status)) {
    if (descriptor_ >= 0)
      ::close(descriptor_);
    path_ = place_.parent_path() / fmt::format("{}{}", partialPrefix, random());
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0)
      throw badInput("cannot write {}: {}", place_.string(), std::strerror(errno));
    ::flock(descriptor_, LOCK_EX);
  }
}

PartialFile::~PartialFile() {
  if (!path_.empty())
    ::unlink(path_.c_str());
  ::close(descriptor_);
}

bool PartialFile::isOne(const fs::path &file) {
  const std::string name = file.filename();
  // The name without a number is that of an earlier release.
  return name.starts_with(partialPrefix) &&
         (name.find_first_not_of("0123456789", partialPrefix.size()) == std::string::npos ||
          name == ".hipshift-partial-copy");
}

void PartialFile::finish() {
  fs::rename(path_, place_);
  path_.clear();
}

} // namespace hipshift
