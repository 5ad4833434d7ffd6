// The C library's calls that take a path. They are declared here with our own names, since its headers make
// some of them macros or inline functions.

#include "verify/run/overlay/overlay.h"
#include "verify/run/preload/callers.h"

#include <cstring>

#include <fcntl.h>

namespace hipshift::run::overlay {
namespace {

const char *forOpening(Place &place, int flags) {
  const bool writes = (flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT) != 0;
  // Without O_CREAT the call needs a file to be there.
  const bool keepsContents = (flags & (O_TRUNC | O_CREAT | O_EXCL)) != (O_TRUNC | O_CREAT);
  return writes ? place.forWriting(keepsContents) : place.forReading();
}

const char *forOpening(Place &place, const char *mode) {
  if (mode[0] == 'r' && std::strchr(mode, '+') == nullptr)
    return place.forReading();
  return place.forWriting(mode[0] != 'w' || std::strchr(mode, 'x') != nullptr);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters.

/// Defines the C library's function `name`. The body can use `real`, and `place` for its parameter `path`.
#define HOOK(...) DEFINE_HOOK(__VA_ARGS__)
#define DEFINE_HOOK(Result, name, parameters, ...)                                                           \
  Result hook_##name parameters asm(#name);                                                                  \
  Result hook_##name parameters {                                                                            \
    static auto *const real = preload::hidden<Result parameters>(#name);                                     \
    Place place(path, __builtin_return_address(0));                                                          \
    __VA_ARGS__;                                                                                             \
  }
#define HOOK_BOTH(Result, name, ...) HOOK(Result, name, __VA_ARGS__) HOOK(Result, name##64, __VA_ARGS__)

// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier,misc-use-internal-linkage): the C library's names.
HOOK_BOTH(int, open, (const char *path, int flags, unsigned mode), return real(forOpening(place, flags), flags, mode))
HOOK(int, __open_2, (const char *path, int flags), return real(forOpening(place, flags), flags))
HOOK(int, __open64_2, (const char *path, int flags), return real(forOpening(place, flags), flags))
HOOK_BOTH(int, openat, (int folder, const char *path, int flags, unsigned mode),
          return real(folder, folder == AT_FDCWD || path[0] == '/' ? forOpening(place, flags) : path, flags, mode))
HOOK_BOTH(int, creat, (const char *path, unsigned mode), return real(place.forWriting(false), mode))
HOOK_BOTH(void *, fopen, (const char *path, const char *mode), return real(forOpening(place, mode), mode))
HOOK_BOTH(void *, freopen, (const char *path, const char *mode, void *file), return real(forOpening(place, mode), mode, file))
HOOK_BOTH(int, truncate, (const char *path, long bytes), return real(place.forWriting(true), bytes))
HOOK(int, mkdir, (const char *path, unsigned mode), return real(place.forWriting(true), mode))

#define REMOVES (const char *path), return place.isCovered() ? place.remove() : real(path)
HOOK(int, unlink, REMOVES)
HOOK(int, remove, REMOVES)
HOOK(int, rmdir, REMOVES)
HOOK(int, rename, (const char *path, const char *newPath),
     Place target(newPath, __builtin_return_address(0));
     const int status = real(place.forWriting(true), target.forWriting(false));
     if (status == 0 && place.isCovered()) place.remove();
     return status)

HOOK(int, access, (const char *path, int mode), return real(place.forReading(), mode))
HOOK(int, chdir, (const char *path), return real(place.forReading()))
HOOK(void *, opendir, (const char *path), return real(place.forReading()))
HOOK_BOTH(int, stat, (const char *path, void *status), return real(place.forReading(), status))
HOOK_BOTH(int, lstat, (const char *path, void *status), return real(place.forReading(), status))
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier,misc-use-internal-linkage)
// clang-format on

} // namespace hipshift::run::overlay
