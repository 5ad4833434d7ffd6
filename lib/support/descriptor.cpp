#include "lib/support/descriptor.h"

#include "lib/support/error.h"

#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace hipshift {

Descriptor::Descriptor(fs::path path)
    : path_(std::move(path)), number_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (number_ < 0)
    throw badInput("cannot open {}: {}", path_.string(), std::strerror(errno));
}

Descriptor::~Descriptor() { ::close(number_); }

void Descriptor::flush() const {
  // Some file systems have nothing to flush for a folder.
  if (::fsync(number_) != 0 && errno != EINVAL)
    throw badInput("cannot write {}: {}", path_.string(), std::strerror(errno));
}

bool Descriptor::tryLock() const { return ::flock(number_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

} // namespace hipshift
