#include "lib/emulator/device/late_source.h"

#include "lib/emulator/engine/activity.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <cerrno>
#include <thread>

#include <sys/uio.h>
#include <unistd.h>

namespace hipshift::emulator {
namespace {

void giveHostTime() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  while (activity::hostWaiting == 0 && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(100));
}

/// Reads through the kernel, since freed memory may be unmapped.
bool stillHolds(const Rows &rows, const Extent &extent, const std::vector<std::byte> &before) {
  std::vector<std::byte> now(extent.width);
  for (std::size_t row = 0; row < extent.height * extent.depth; ++row) {
    const iovec to{now.data(), now.size()};
    const iovec from{rows.row(extent, row), now.size()};
    const ssize_t read = ::process_vm_readv(::getpid(), &to, 1, &from, 1, 0);
    // A sandbox may forbid the call.
    if (read < 0)
      return errno != EFAULT;
    if (!std::equal(now.begin(), now.begin() + read, before.data() + row * extent.width))
      return false;
  }
  return true;
}

} // namespace

void watchLateSource(Stream &stream, const Rows &from, const Extent &extent) {
  std::vector<std::byte> before(extent.width * extent.height * extent.depth);
  copyRows({before.data(), extent.width, extent.width * extent.height}, from, extent);
  stream.enqueue([from, extent, before = std::move(before)] {
    giveHostTime();
    if (!stillHolds(from, extent, before))
      stopAtFault(fmt::format(
          "the pageable source of an asynchronous 2D or 3D copy ({} rows of {} bytes) was changed or freed "
          "before the copy had finished. CUDA has read it when the call returns, but ROCm 7 reads it later: "
          "wait for the stream first, or use the synchronous copy",
          extent.height * extent.depth, extent.width));
  });
}

} // namespace hipshift::emulator
