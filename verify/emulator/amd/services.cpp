#include "verify/emulator/amd/services.h"

#include "verify/emulator/amd/device_printf.h"
#include "verify/emulator/executor/launch.h"
#include "verify/emulator/runtime/memory.h"
#include "verify/emulator/settings.h"
#include "verify/emulator/stop.h"

#include <fmt/format.h>

#include <atomic>
#include <chrono>

namespace hipshift::emu {
namespace {

/// The device library's hostcall protocol. A wavefront takes a packet from the free stack, fills one slot for
/// each lane, pushes it on the ready stack, rings the doorbell, and polls until `control` is cleared.
struct HostcallArea {
  static constexpr std::uint64_t packets = 256;

  struct Header {
    std::uint64_t next;
    std::uint64_t activeLanes;
    std::uint32_t service;
    std::atomic<std::uint32_t> control;
  };
  using Slot = std::array<std::uint64_t, 8>;
  using Payload = std::array<Slot, 64>;
  /// An HSA signal. With a mailbox, adding to it makes the wavefront send an interrupt.
  struct Signal {
    std::uint64_t kind;
    std::uint64_t value;
    std::uint64_t *mailbox;
    std::uint64_t eventId;
  };

  Header *headersAddress = nullptr;
  Payload *payloadsAddress = nullptr;
  Signal *doorbellAddress = &doorbell;
  std::uint64_t freeStack = packets - 1;
  std::atomic<std::uint64_t> readyStack = 0;
  /// The bits above the index count a packet's uses, and keep packet 0 from looking like the end of a stack.
  std::uint64_t indexMask = packets - 1;

  Signal doorbell{.kind = 1, .value = 0, .mailbox = &mailbox, .eventId = 1};
  std::uint64_t mailbox = 0;
  std::array<Header, packets> headers{};
  std::array<Payload, packets> payloads{};
};

class HostcallServer {
public:
  HostcallServer()
      : area_(new (Memory::instance().allocate({.size = sizeof(HostcallArea), .kind = MemoryKind::Pinned}))
                  HostcallArea) {
    area_->headersAddress = area_->headers.data();
    area_->payloadsAddress = area_->payloads.data();
    for (std::uint64_t packet = 1; packet < HostcallArea::packets; ++packet)
      area_->headers[packet].next = packet > 1 ? packet - 1 : HostcallArea::packets;
  }

  [[nodiscard]] void *buffer() const { return area_; }

  void serve() {
    constexpr std::uint32_t printfService = 2;
    const std::scoped_lock lock(mutex_);
    for (std::uint64_t packet = area_->readyStack.exchange(0); packet != 0;) {
      HostcallArea::Header &header = area_->headers[packet & area_->indexMask];
      HostcallArea::Payload &payload = area_->payloads[packet & area_->indexMask];
      if (header.service != printfService)
        stopAtUnsupported(fmt::format("the hostcall service {}", header.service));
      for (unsigned lane = 0; lane < payload.size(); ++lane)
        if ((header.activeLanes >> lane & 1) != 0)
          takePiece(payload[lane]);
      packet = header.next;
      header.control &= ~1U;
    }
  }

private:
  /// A message comes in pieces. Each starts with a word of flags, the piece's length and the message's id.
  void takePiece(HostcallArea::Slot &slot) {
    constexpr std::uint64_t begins = 1;
    constexpr std::uint64_t ends = 2;
    if ((slot[0] & begins) != 0)
      slot[0] = (slot[0] & 0xFF & ~begins) | nextMessage_++ << 8;
    const std::uint64_t id = slot[0] >> 8;
    std::vector<std::uint64_t> &message = messages_[id];
    message.insert(message.end(), slot.begin() + 1, slot.begin() + 1 + (slot[0] >> 5 & 7));
    if ((slot[0] & ends) == 0 || message.empty())
      return;
    const std::string text = formatDevicePrintf(std::span(message).subspan(1));
    slot[0] = std::fwrite(text.data(), 1, text.size(), (message.front() & 1) != 0 ? stderr : stdout);
    messages_.erase(id);
  }

  HostcallArea *area_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::vector<std::uint64_t>> messages_;
  std::uint64_t nextMessage_ = 0;
};

void serveHostcalls() { immortal<HostcallServer>().serve(); }

std::uint64_t readClock(std::uint64_t kilohertz) {
  const std::chrono::duration<double, std::milli> now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(now.count() * static_cast<double>(kilohertz));
}

void *allocateOnDevice(std::uint64_t size, const Context *context) {
  return size == 0 ? nullptr
                   : Memory::instance().allocate(
                         {.size = size, .kind = MemoryKind::Heap, .device = context->launch->device});
}

void freeOnDevice(void *start, const Context *context, std::uint32_t item, const char *location) {
  if (start == nullptr)
    return;
  const std::optional<Allocation> allocation = Memory::instance().find(start);
  if (!allocation || allocation->start != start || allocation->kind != MemoryKind::Heap)
    stopAtFault("free of a pointer that a kernel's malloc did not return, or that is freed already" +
                describeWorkItem(*context, item, location));
  Memory::instance().release(start);
}

} // namespace

void *hostcallBuffer() { return immortal<HostcallServer>().buffer(); }

HostFunctions serviceFunctions() {
  return {{"emu.amd.serve_hostcalls", addressOf(serveHostcalls)},
          {"emu.amd.clock", addressOf(readClock)},
          {"emu.amd.malloc", addressOf(allocateOnDevice)},
          {"emu.amd.free", addressOf(freeOnDevice)}};
}

} // namespace hipshift::emu
