#include "lib/support/process.h"

#include "lib/support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <mutex>
#include <utility>

#include "lib/support/replayed_input.h"
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshift {
namespace {

constexpr int limitStatus = 124;
constexpr int signalStatusBase = 128;

/// The groups now running. Atomics in a fixed array, because a signal handler reads them.
std::array<std::atomic<pid_t>, 1024> runningGroups;

void endGroupsAndDie(int signal) {
  for (const std::atomic<pid_t> &group : runningGroups)
    if (const pid_t leader = group.load(); leader > 0)
      ::kill(-leader, SIGKILL);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Owns a started process: when it goes, the whole group is killed and the leader reaped.
class ProcessGroup {
public:
  explicit ProcessGroup(pid_t leader) : leader_(leader) {
    static std::once_flag installed;
    std::call_once(installed, [] {
      for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE})
        if (std::signal(signal, endGroupsAndDie) == SIG_IGN)
          std::signal(signal, SIG_IGN);
    });
    replaceEntry(0, leader_);
  }
  ProcessGroup(const ProcessGroup &) = delete;
  ProcessGroup &operator=(const ProcessGroup &) = delete;
  ~ProcessGroup() { end(); }

  /// Leaves the leader unreaped, so that its id still names the group when `end` signals it.
  [[nodiscard]] bool leaderHasExited() const {
    siginfo_t info{};
    return ::waitid(P_PID, leader_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Returns the leader's wait status.
  int end() {
    int status = 0;
    if (leader_ != 0) {
      ::kill(-leader_, SIGKILL);
      replaceEntry(leader_, 0);
      ::waitpid(std::exchange(leader_, 0), &status, 0);
    }
    return status;
  }

private:
  static void replaceEntry(pid_t from, pid_t to) {
    for (std::atomic<pid_t> &entry : runningGroups)
      if (pid_t expected = from; entry.compare_exchange_strong(expected, to))
        return;
  }

  pid_t leader_;
};

/// One of the child's output streams.
class Capture {
public:
  Capture(std::string &text, std::FILE *echo) : text_(text), echo_(echo) {
    if (::pipe2(ends_.data(), O_CLOEXEC) != 0)
      throw inconclusive("cannot create a pipe: {}", std::strerror(errno));
    ::fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;
  ~Capture() {
    close(ends_[0]);
    close(ends_[1]);
  }

  [[nodiscard]] int readEnd() const { return ends_[0]; }
  [[nodiscard]] int writeEnd() const { return ends_[1]; }
  void closeWriteEnd() { close(ends_[1]); }

  /// Takes one buffer of what is waiting, and says whether there was any.
  bool take() {
    std::array<char, 65536> buffer{};
    const ssize_t count = ends_[0] < 0 ? -1 : ::read(ends_[0], buffer.data(), buffer.size());
    if (count == 0)
      close(ends_[0]);
    if (count <= 0)
      return false;
    text_.append(buffer.data(), count);
    if (echo_ != nullptr) {
      std::fwrite(buffer.data(), 1, count, echo_);
      std::fflush(echo_);
    }
    return true;
  }

private:
  static void close(int &descriptor) {
    if (descriptor >= 0)
      ::close(std::exchange(descriptor, -1));
  }

  std::array<int, 2> ends_{};
  std::string &text_;
  std::FILE *echo_;
};

std::vector<char *> nullTerminated(Arguments &strings) {
  std::vector<char *> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string &text) { return text.data(); });
  return pointers;
}

Arguments environmentFor(const Command &command) {
  Arguments entries;
  for (char **entry = environ; *entry != nullptr; ++entry)
    if (!command.environment.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  for (const auto &[name, value] : command.environment)
    entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

pid_t spawn(const Command &command, const Capture &out, const Capture &err,
            const std::optional<ReplayedInput> &input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!command.input.empty())
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
  else if (input)
    posix_spawn_file_actions_adddup2(&actions, input->descriptor(), STDIN_FILENO);
  // A background group that reads the terminal would be stopped.
  else if (!command.attached || ::isatty(STDIN_FILENO) != 0)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out.writeEnd(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.writeEnd(), STDERR_FILENO);
  if (!command.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  Arguments arguments = command.arguments;
  Arguments environment = environmentFor(command);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                     nullTerminated(arguments).data(), nullTerminated(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw inconclusive("cannot start {}: {}", arguments.front(), std::strerror(failure));
  return child;
}

} // namespace

std::string ProcessResult::describeEnding() const {
  switch (ending) {
  case Ending::Signalled:
    return fmt::format("crashed with signal {} ({})", status - signalStatusBase,
                       ::strsignal(status - signalStatusBase));
  case Ending::TimedOut:
    return fmt::format("timed out and was ended after {:.1f} s", seconds);
  case Ending::TooMuchOutput:
    return "printed more than the output limit and was ended";
  case Ending::Exited:
    break;
  }
  return fmt::format("exited with status {}", status);
}

ProcessResult runProcess(const Command &command) {
  ProcessResult result;
  Capture out(result.out, command.attached ? stdout : nullptr);
  Capture err(result.err, command.attached ? stderr : nullptr);
  std::optional<ReplayedInput> input;
  if (command.replaysInput && command.input.empty())
    input.emplace().feed();
  const auto start = std::chrono::steady_clock::now();
  ProcessGroup group(spawn(command, out, err, input));
  out.closeWriteEnd();
  err.closeWriteEnd();

  for (bool finished = false; !finished && result.ending == Ending::Exited;) {
    std::array<pollfd, 2> streams{{{out.readEnd(), POLLIN, 0}, {err.readEnd(), POLLIN, 0}}};
    // The pipes' end is no sign of the exit: a child of the program may hold them open.
    const bool exited = group.leaderHasExited();
    ::poll(streams.data(), streams.size(), exited ? 0 : 2);
    if (input)
      input->feed();
    const bool tookOut = out.take();
    const bool tookErr = err.take();
    finished = exited && !tookOut && !tookErr;
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (std::max(result.out.size(), result.err.size()) > command.outputBytesAllowed)
      result.ending = Ending::TooMuchOutput;
    else if (!exited && result.seconds > command.secondsAllowed)
      result.ending = Ending::TimedOut;
  }

  const int status = group.end();
  if (result.ending != Ending::Exited) {
    result.status = limitStatus;
  } else if (WIFSIGNALED(status)) {
    result.ending = Ending::Signalled;
    result.status = signalStatusBase + WTERMSIG(status);
  } else {
    result.status = WEXITSTATUS(status);
  }
  return result;
}

void becomeProcess(Arguments arguments) {
  std::vector<char *> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string &argument) { return argument.data(); });
  ::execvp(pointers.front(), pointers.data());
  throw inconclusive("cannot start {}: {}", arguments.front(), std::strerror(errno));
}

} // namespace hipshift
