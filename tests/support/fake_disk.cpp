// Preloaded into hipshift: kills it, or reports a full disk, at the renaming that the environment numbers.

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

bool isNumbered(const char *variable, long number) {
  const char *value = std::getenv(variable);
  return value != nullptr && std::strtol(value, nullptr, 10) == number;
}

} // namespace

extern "C" int rename(const char *from, const char *to) noexcept {
  static long count = 0;
  ++count;
  if (isNumbered("KILL_AT_RENAME", count))
    std::raise(SIGKILL);
  if (isNumbered("FULL_AT_RENAME", count)) {
    errno = ENOSPC;
    return -1;
  }
  return static_cast<int>(::syscall(SYS_renameat, AT_FDCWD, from, AT_FDCWD, to));
}
