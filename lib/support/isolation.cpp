#include "lib/support/isolation.h"

#include "lib/support/error.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <list>
#include <new>
#include <utility>
#include <vector>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshift {
namespace {

using Work = std::function<std::string(std::size_t)>;

constexpr int outOfMemoryStatus = 99;

bool receiveAll(int socket, void *data, std::size_t size) {
  for (char *next = static_cast<char *>(data); size > 0;) {
    const ssize_t received = TEMP_FAILURE_RETRY(::recv(socket, next, size, MSG_WAITALL));
    if (received <= 0)
      return false;
    next += received;
    size -= received;
  }
  return true;
}

/// A failure shows at the next read.
void sendAll(int socket, const void *data, std::size_t size) { ::send(socket, data, size, MSG_NOSIGNAL); }

void limitMemory(std::size_t extraBytes) {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit limit{};
  ::getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, pages * ::getpagesize() + extraBytes);
  ::setrlimit(RLIMIT_AS, &limit);
  std::set_new_handler(endWorkerOutOfMemory);
}

[[noreturn]] void serve(int socket, IsolationLimits limits, const Work &work) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit noCoreFile{};
  ::setrlimit(RLIMIT_CORE, &noCoreFile);
  limitMemory(limits.memoryBytes);
  try {
    for (std::size_t item = 0; receiveAll(socket, &item, sizeof item);) {
      const itimerval allowed{.it_interval = {}, .it_value = {.tv_sec = limits.seconds, .tv_usec = 0}};
      ::setitimer(ITIMER_PROF, &allowed, nullptr);
      const std::string bytes = work(item);
      const std::size_t size = bytes.size();
      sendAll(socket, &size, sizeof size);
      sendAll(socket, bytes.data(), size);
    }
  } catch (...) {
    // Unwinding further would run the parent's code a second time.
    ::_exit(1);
  }
  ::_exit(0);
}

class Worker {
public:
  Worker(IsolationLimits limits, const Work &work) {
    int ends[2] = {-1, -1};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0)
      process_ = ::fork();
    if (process_ < 0)
      throw inconclusive("cannot start a worker: {}", std::strerror(errno));
    ::close(ends[process_ == 0 ? 0 : 1]);
    if (process_ == 0)
      serve(ends[1], limits, work);
    socket_ = ends[0];
  }
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker() {
    ::close(socket_);
    if (process_ > 0) {
      ::kill(process_, SIGKILL);
      ::waitpid(process_, nullptr, 0);
    }
  }

  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] std::size_t item() const { return item_; }

  void start(std::size_t item) {
    item_ = item;
    sendAll(socket_, &item, sizeof item);
  }

  IsolatedResult finish() {
    if (std::size_t size = 0; receiveAll(socket_, &size, sizeof size))
      if (std::string bytes(size, '\0'); receiveAll(socket_, bytes.data(), size))
        return {.bytes = std::move(bytes)};
    int status = 0;
    ::waitpid(std::exchange(process_, -1), &status, 0);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
      return {.ending = IsolatedResult::Ending::TimedOut};
    return {.ending = WIFEXITED(status) && WEXITSTATUS(status) == outOfMemoryStatus
                          ? IsolatedResult::Ending::OutOfMemory
                          : IsolatedResult::Ending::Crashed};
  }

private:
  pid_t process_ = -1;
  int socket_ = -1;
  std::size_t item_ = 0;
};

std::list<Worker>::iterator firstToFinish(std::list<Worker> &workers) {
  std::vector<pollfd> sockets;
  sockets.reserve(workers.size());
  for (const Worker &worker : workers)
    sockets.push_back({.fd = worker.socket(), .events = POLLIN, .revents = 0});
  if (TEMP_FAILURE_RETRY(::poll(sockets.data(), sockets.size(), -1)) < 0)
    throw inconclusive("cannot wait for a worker: {}", std::strerror(errno));
  const auto ready = std::ranges::find_if(sockets, [](const pollfd &socket) { return socket.revents != 0; });
  return std::next(workers.begin(), ready - sockets.begin());
}

} // namespace

void endWorkerOutOfMemory() { ::_exit(outOfMemoryStatus); }

void runIsolated(std::size_t count, unsigned jobs, IsolationLimits limits, const Work &work,
                 const std::function<void(std::size_t, IsolatedResult)> &receive) {
  std::list<Worker> workers;
  for (std::size_t next = 0; next < count || !workers.empty();) {
    while (next < count && workers.size() < std::max(jobs, 1U))
      workers.emplace_back(limits, work).start(next++);
    const auto worker = firstToFinish(workers);
    const std::size_t item = worker->item();
    IsolatedResult result = worker->finish();
    if (result.ending == IsolatedResult::Ending::Finished && next < count)
      worker->start(next++);
    else
      workers.erase(worker);
    receive(item, std::move(result));
  }
}

} // namespace hipshift
