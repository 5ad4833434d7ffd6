#include "verify/run/overlay/overlay.h"

#include "lib/support/paths.h"
#include "lib/support/text.h"
#include "verify/run/preload/callers.h"
#include "verify/trace/trace_events.h"

#include <fmt/format.h>

#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace hipshift::run::overlay {
namespace {

using preload::Caller;

/// Our own calls of the file system come through the hooks too.
thread_local bool isBusy = false;

struct Busy {
  bool wasBusy = std::exchange(isBusy, true);
  int error = errno;
  ~Busy() {
    isBusy = wasBusy;
    errno = error;
  }
};

struct Settings {
  fs::path folder = preload::isProgramProcess() ? environmentVariable(trace::variable::overlay) : "";
  std::vector<fs::path> open = {folder, "/dev", "/proc", "/sys"};

  Settings() {
    const std::string listed = environmentVariable(trace::variable::openFolders);
    for (const std::string_view line : splitLines(listed))
      open.emplace_back(line);
  }
};

/// The launcher would mingle the ranks' lines in another order each time.
[[gnu::constructor]] void keepRanksApart() {
  const std::string folder = environmentVariable(trace::variable::rankOutput);
  const std::optional<unsigned> rank = preload::mpiRank();
  if (folder.empty() || !rank || !preload::isProgramProcess())
    return;
  for (const auto &[stream, name] : {std::pair(STDOUT_FILENO, "out"), {STDERR_FILENO, "err"}})
    if (const int file =
            ::open(fmt::format("{}/{}.{}", folder, *rank, name).c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
        file >= 0) {
      ::dup2(file, stream);
      ::close(file);
    }
}

} // namespace

Place::Place(const char *path, const void *caller) : given_(path) {
  if (isBusy || path == nullptr || *path == '\0')
    return;
  const Busy busy;
  const Settings &settings = preload::immortal<Settings>();
  if (settings.folder.empty() || preload::callerAt(caller) > Caller::Language)
    return;
  std::error_code failure;
  fs::path real = fs::absolute(path, failure).lexically_normal();
  real = real.has_filename() ? real : real.parent_path();
  if (failure || fs::is_other(real, failure) ||
      std::ranges::any_of(settings.open, [&](const fs::path &folder) { return liesIn(real, folder); }))
    return;
  real_ = real;
  written_ = settings.folder / trace::writtenFiles / real.relative_path();
  tombstone_ = settings.folder / "removed" / fmt::to_string(fs::hash_value(real));
}

bool Place::isReplaced() const {
  std::error_code unreachable;
  // A real folder's stand-in only holds the files that were written in it.
  return fs::exists(tombstone_, unreachable) ||
         (fs::exists(written_, unreachable) && !fs::is_directory(real_, unreachable));
}

const char *Place::forReading() {
  const Busy busy;
  return isCovered() && isReplaced() ? written_.c_str() : given_;
}

const char *Place::forWriting(bool keepsContents) {
  const Busy busy;
  if (!isCovered() || isReplaced())
    return forReading();
  std::error_code failure;
  const bool exists = fs::exists(real_, failure);
  if (!exists && fs::exists(written_.parent_path(), failure))
    return written_.c_str();
  // A call that would fail is left to fail.
  if (fs::is_directory(real_, failure) || ::access((exists ? real_ : real_.parent_path()).c_str(), W_OK) != 0)
    return given_;
  fs::create_directories(written_.parent_path(), failure);
  if (exists && keepsContents)
    fs::copy_file(real_, written_, failure);
  return written_.c_str();
}

int Place::remove() {
  std::error_code failure;
  const char *path = forReading();
  if (const Busy busy; fs::exists(path, failure)) {
    fs::remove(written_, failure);
    fs::create_directories(tombstone_, failure);
    fs::create_directories(written_.parent_path(), failure);
    return 0;
  }
  errno = ENOENT;
  return -1;
}

} // namespace hipshift::run::overlay
