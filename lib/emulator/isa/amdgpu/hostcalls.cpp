#include "lib/emulator/isa/amdgpu/hostcalls.h"

#include "lib/emulator/device_printf.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <atomic>
#include <cstring>
#include <map>
#include <span>

namespace hipshift::emulator {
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

/// Each argument is one word, but for a string, which ends in NUL and is padded to whole words.
class MessageWords : public PrintfArguments {
public:
  explicit MessageWords(std::span<const std::uint64_t> words) : words_(words) {}

  [[nodiscard]] bool isEmpty() const override { return words_.empty(); }

  std::uint64_t takeNumber(unsigned) override {
    const std::uint64_t word = words_.empty() ? 0 : words_.front();
    words_ = words_.subspan(words_.empty() ? 0 : 1);
    return word;
  }

  std::string takeString() override {
    const char *start = reinterpret_cast<const char *>(words_.data());
    const std::string text(start, words_.empty() ? 0 : ::strnlen(start, words_.size_bytes()));
    words_ = words_.subspan(std::min(text.size() / sizeof(std::uint64_t) + 1, words_.size()));
    return text;
  }

private:
  std::span<const std::uint64_t> words_;
};

class HostcallServer {
public:
  HostcallServer()
      : area_(new (Memory::instance().allocate(
            {.size = sizeof(HostcallArea), .kind = MemoryKind::Pinned, .isInternal = true})) HostcallArea) {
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
    MessageWords words({message.begin() + 1, message.end()});
    const std::string text = formatDevicePrintf(words.takeString(), words);
    if ((message.front() & 1) != 0)
      std::fputs(text.c_str(), stderr);
    else
      holdDeviceOutput(text);
    slot[0] = text.size();
    messages_.erase(id);
  }

  HostcallArea *area_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::vector<std::uint64_t>> messages_;
  std::uint64_t nextMessage_ = 0;
};

} // namespace

void *hostcallBuffer() { return immortal<HostcallServer>().buffer(); }

void serveHostcalls() { immortal<HostcallServer>().serve(); }

} // namespace hipshift::emulator
