#include "lib/support/replayed_input.h"

#include "lib/support/error.h"
#include "lib/support/files.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace hipshift {
namespace {

constexpr std::size_t chunkBytes = 65536;
constexpr std::size_t mostBytes = std::size_t{1} << 30;
constexpr const char *ownInput = "/proc/self/fd/0";

/// What has been taken from a pipe or a socket.
struct Spool {
  std::string bytes;
  bool hasEnded = false;
  std::mutex mutex;

  void take(std::size_t most) {
    std::array<char, chunkBytes> chunk{};
    const ssize_t count = ::read(STDIN_FILENO, chunk.data(), most);
    hasEnded = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    bytes.append(chunk.data(), std::max<ssize_t>(count, 0));
    if (bytes.size() > mostBytes)
      throw badInput("the program reads more than 1 GiB from a pipe, which is too much to keep for each run: "
                     "redirect its input from a file");
  }
};

Spool &spool() {
  static Spool taken;
  return taken;
}

fs::file_type typeOfInput() {
  std::error_code closed;
  return fs::status(ownInput, closed).type();
}

bool isStream() { return typeOfInput() == fs::file_type::fifo || typeOfInput() == fs::file_type::socket; }

bool hasMore() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, 0) > 0;
}

} // namespace

ReplayedInput::ReplayedInput() {
  if (typeOfInput() == fs::file_type::regular) {
    readEnd_ = ::open(ownInput, O_RDONLY | O_CLOEXEC);
    ::lseek(readEnd_, ::lseek(STDIN_FILENO, 0, SEEK_CUR), SEEK_SET);
  } else if (std::array<int, 2> ends{}; ::pipe2(ends.data(), O_CLOEXEC) == 0) {
    readEnd_ = ends[0];
    writeEnd_ = ends[1];
    ::fcntl(writeEnd_, F_SETFL, O_NONBLOCK);
    if (!isStream())
      endInput();
  }
  if (readEnd_ < 0)
    throw inconclusive("cannot pass standard input on: {}", std::strerror(errno));
}

ReplayedInput::~ReplayedInput() {
  endInput();
  ::close(readEnd_);
}

void ReplayedInput::endInput() {
  if (writeEnd_ >= 0)
    ::close(std::exchange(writeEnd_, -1));
}

void ReplayedInput::feed() {
  if (writeEnd_ < 0)
    return;
  Spool &taken = spool();
  const std::scoped_lock lock(taken.mutex);
  if (lent_ > 0) {
    int unread = 0;
    ::ioctl(readEnd_, FIONREAD, &unread);
    if (std::cmp_equal(unread, lent_))
      return;
    // Another child may have been lent the same bytes, and have read first.
    if (taken.bytes.size() < lent_)
      taken.take(lent_ - taken.bytes.size());
    given_ = std::exchange(lent_, 0);
  }
  if (given_ == taken.bytes.size() && !taken.hasEnded && hasMore()) {
    const ssize_t lent =
        taken.bytes.empty() ? ::tee(STDIN_FILENO, writeEnd_, chunkBytes, SPLICE_F_NONBLOCK) : 0;
    if (lent > 0)
      lent_ = lent;
    else
      taken.take(chunkBytes);
  }
  if (given_ < taken.bytes.size())
    given_ += std::max<ssize_t>(::write(writeEnd_, &taken.bytes[given_], taken.bytes.size() - given_), 0);
  if (given_ == taken.bytes.size() && taken.hasEnded)
    endInput();
}

std::string ReplayedInput::whole() {
  if (typeOfInput() == fs::file_type::regular)
    return readFile(ownInput).substr(::lseek(STDIN_FILENO, 0, SEEK_CUR));
  while (isStream() && !spool().hasEnded)
    spool().take(chunkBytes);
  return spool().bytes;
}

} // namespace hipshift
