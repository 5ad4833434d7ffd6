// Memory and events that processes share. An event that may be shared is complete when its recording returns,
// so another process has nothing to wait for.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/memory/open_file.h"

#include <fmt/format.h>

#include <cstring>

#include <fcntl.h>
#include <unistd.h>

namespace hipshift::emulator {
namespace {

/// What a handle holds.
struct SharedMemory {
  pid_t process;
  int file;
  std::size_t size;
};

struct ExportedAllocations {
  std::mutex mutex;
  std::map<const void *, OpenFile> files;
};

} // namespace

extern "C" {

Result GPU(IpcGetMemHandle)(GPU(IpcMemHandle_t) *handle, void *address) {
  return api([&] {
    const Allocation allocation = allocationAround(address);
    require(handle != nullptr && allocation.kind == MemoryKind::Device);
    Stream::synchronize(allocation.device);
    auto &exported = immortal<ExportedAllocations>();
    const std::scoped_lock lock(exported.mutex);
    if (!exported.files.contains(allocation.start)) {
      OpenFile file(Memory::freshFile(allocation.size));
      for (std::size_t done = 0; done < allocation.size;) {
        const ssize_t written = ::write(file.get(), allocation.start + done, allocation.size - done);
        require(written > 0, GPU(ErrorMemoryAllocation));
        done += written;
      }
      Memory::back(allocation.start, allocation.size, file.get());
      exported.files.emplace(allocation.start, std::move(file));
    }
    const SharedMemory shared{::getpid(), exported.files.at(allocation.start).get(), allocation.size};
    *handle = {};
    std::memcpy(handle->reserved, &shared, sizeof shared);
  });
}

Result GPU(IpcOpenMemHandle)(void **start, GPU(IpcMemHandle_t) handle, unsigned) {
  return api([&] {
    SharedMemory shared{};
    std::memcpy(&shared, handle.reserved, sizeof shared);
    // Both vendors refuse a process its own handles, with the driver's status for a wrong context.
    require(shared.process != ::getpid(), static_cast<Result>(201));
    const OpenFile file(
        ::open(fmt::format("/proc/{}/fd/{}", shared.process, shared.file).c_str(), O_RDWR | O_CLOEXEC));
    require(file.get() >= 0, GPU(ErrorInvalidResourceHandle));
    give(start, allocateOnDevice(shared.size, currentDevice()));
    Memory::back(static_cast<std::byte *>(*start), shared.size, file.get());
  });
}

Result GPU(IpcCloseMemHandle)(void *start) { return GPU(Free)(start); }

Result GPU(IpcGetEventHandle)(GPU(IpcEventHandle_t) *handle, GPU(Event_t) event) {
  return api([&] {
    require((Events::get(event)->flags & GPU(EventInterprocess)) != 0);
    give(handle, GPU(IpcEventHandle_t){});
  });
}

Result GPU(IpcOpenEventHandle)(GPU(Event_t) *event, GPU(IpcEventHandle_t)) {
  return GPU(EventCreateWithFlags)(event, GPU(EventInterprocess) | GPU(EventDisableTiming));
}
}

} // namespace hipshift::emulator
