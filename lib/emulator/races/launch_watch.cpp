#include "lib/emulator/races/launch_watch.h"

#include "lib/emulator/engine/simd_choice.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/observed.h"
#include "lib/emulator/protocol/poison.h"
#include "lib/emulator/races/access_flags.h"
#include "lib/emulator/races/effort.h"
#include "lib/emulator/races/stream_order.h"

#include <fmt/format.h>

#include <cstring>

namespace hipshift::emulator {
namespace {

constexpr std::size_t wordBytes = Shadow::wordBytes;
/// What a page of cells counts for, which bounds their memory too.
constexpr std::int64_t effortOfPage = 128;
/// Groups that have begun may go so many times past the allowance, since races often lie at a kernel's end.
constexpr std::int64_t overdraft = 3;

/// Whether the program may make these two in any order.
bool goTogether(const Touch &first, const Touch &second) {
  const unsigned both = first.flags & second.flags;
  const unsigned either = first.flags | second.flags;
  if ((first.flags & access::strong) == 0 || (second.flags & access::strong) == 0)
    return false;
  if ((either & access::WithinGroup) != 0 && first.group != second.group)
    return false;
  // A volatile flag is meant to be set while it is polled, or read atomically.
  const auto onlyLooks = [](const Touch &touch) {
    return (touch.flags & (access::Atomic | access::Writes)) == access::Atomic;
  };
  return (both & access::Atomic) != 0 || (either & access::Polls) != 0 || onlyLooks(first) ||
         onlyLooks(second);
}

bool isFresh(const std::byte *start, std::size_t bytes) {
  const std::byte *word = start - reinterpret_cast<std::uintptr_t>(start) % wordBytes;
  for (; word < start + bytes; word += wordBytes)
    if (std::memcmp(word, &poisonWord, wordBytes) != 0)
      return false;
  return true;
}

/// The emulator's own memory, such as the buffer of printf, has protocols that the host takes part in.
bool belongsToProgram(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is only looked up.
  const auto *place = reinterpret_cast<const void *>(address);
  const std::optional<Allocation> allocation = Memory::instance().find(place);
  return allocation && !allocation->isInternal;
}

} // namespace

class LaunchWatch::Group final : public GroupObserver {
public:
  Group(LaunchWatch &launch, const Context &context)
      : launch_(launch), context_(context), order_(launch.handovers_, launch.groupIds_.size(),
                                                   volume(context.groupSize), context.launch->waveWidth) {
    // Cells that an earlier group left are known by its number.
    if (!launch.spareSharedCells_.empty()) {
      shared_ = std::move(launch.spareSharedCells_.back());
      launch.spareSharedCells_.pop_back();
    }
    shared_.resize((context.frames - context.shared) / wordBytes);
  }
  Group(const Group &) = delete;
  Group &operator=(const Group &) = delete;
  ~Group() override { launch_.spareSharedCells_.push_back(std::move(shared_)); }

  void passBarrier(std::uint64_t waves) override {
    if (launch_.isWatching_)
      order_.passBarrier(waves);
  }
  void meet(unsigned wave, std::uint64_t lanes) override { order_.meet(wave, lanes); }

  static void onFence(GroupObserver *observer, std::uint32_t flags, std::uint32_t item) {
    if (auto &group = static_cast<Group &>(*observer); group.launch_.isWatching_)
      group.order_.fence(item, flags);
  }

  static void onAccess(GroupObserver *observer, const std::byte *start, std::uint64_t bytes,
                       std::uint64_t value, std::uint32_t flags, std::uint32_t item, const char *location) {
    auto &group = static_cast<Group &>(*observer);
    if (!group.launch_.isWatching_.load(std::memory_order_relaxed) || bytes == 0 || group.isPrivate(start))
      return;
    if ((flags & access::HasValue) != 0) {
      const bool isThere = std::memcmp(start, &value, bytes) == 0;
      if ((flags & access::Compares) == 0)
        flags |= isThere ? access::Silent : 0U;
      else if (!isThere)
        flags &= ~access::Writes;
    }
    group.access(start, bytes, flags, item, location);
  }

private:
  [[nodiscard]] bool isPrivate(const std::byte *address) const {
    const std::span<const std::byte> data = context_.launch->data;
    return (address >= context_.frames && address < context_.framesEnd) ||
           (address >= context_.stackStart && address < context_.stackEnd) ||
           (address >= data.data() && address < data.data() + data.size());
  }

  void access(const std::byte *start, std::uint64_t bytes, std::uint32_t flags, std::uint16_t item,
              const char *location) {
    if (launch_.firstLocation_ == nullptr)
      launch_.firstLocation_ = location;
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    const bool isShared = start >= context_.shared && start < context_.frames;
    const Moment now = order_.now(item);
    Touch touch{now.group, now.time,
                item,      static_cast<std::uint8_t>(flags),
                0,         static_cast<std::int32_t>(location - launch_.firstLocation_)};
    if ((flags & (access::Reads | access::MayBeFresh | access::InLibrary)) == access::Reads &&
        isFresh(start, bytes))
      launch_.report(Hazard::Kind::Uninitialised, isShared, address, touch, touch);
    if ((flags & access::strong) != 0) {
      order_.takeOver(item, address, flags);
      launch_.signals_ |= !isShared && ((flags & access::Polls) != 0 ||
                                        (flags & (access::Reads | access::Writes)) == access::Writes);
    }
    for (std::uintptr_t word = address / wordBytes * wordBytes; word < address + bytes; word += wordBytes) {
      const std::uintptr_t from = std::max(word, address) - word;
      const std::uintptr_t to = std::min(word + wordBytes, address + bytes) - word;
      touch.bytes = (1U << to) - (1U << from);
      check(cellOf(word, isShared, flags), touch, isShared, word);
      ++launch_.effort_;
    }
    if ((flags & access::strong) != 0)
      order_.handOver(item, address, flags);
    if (launch_.effort_ + effortOfPage * std::ssize(launch_.shadow_.pages) >
        overdraft * launch_.effortAllowed_)
      launch_.isWatching_ = false;
  }

  Cell &cellOf(std::uintptr_t word, bool isShared, std::uint32_t flags) {
    if (isShared)
      return shared_[(word - reinterpret_cast<std::uintptr_t>(context_.shared)) / wordBytes];
    Shadow::Page &page = launch_.shadow_.pageOf(word);
    page.storedTypes |= flags & access::storedTypes;
    return page.cells[word / wordBytes % Shadow::pageWords];
  }

  void check(Cell &cell, const Touch &touch, bool isShared, std::uintptr_t word) {
    const auto isSettled = [&](const Touch &earlier) {
      return earlier.group == 0 || (isShared && earlier.group != touch.group) ||
             order_.plainlyPrecedes(earlier.moment(), touch.item);
    };
    const auto against = [&](const Touch &earlier) {
      if (isSettled(earlier) || (earlier.bytes & touch.bytes) == 0 || goTogether(earlier, touch) ||
          (earlier.flags & touch.flags & access::InLibrary) != 0 ||
          order_.precedes(earlier.moment(), touch.item))
        return;
      const Touch &write = (touch.flags & access::Writes) != 0 ? touch : earlier;
      launch_.report((write.flags & access::Silent) != 0 ? Hazard::Kind::SameValue : Hazard::Kind::Race,
                     isShared, word, earlier, touch);
    };
    against(cell.write);
    against(cell.update);
    if ((touch.flags & access::Writes) == 0) {
      cell.reads[isSettled(cell.reads[0]) ? 0 : 1] = touch;
      return;
    }
    against(cell.reads[0]);
    against(cell.reads[1]);
    if ((touch.flags & access::Atomic) != 0) {
      if (isSettled(cell.update) || (touch.flags & access::Polls) != 0)
        cell.update = touch;
      // A write of the same value must not hide the one that changed it.
    } else if ((touch.flags & access::Silent) == 0 || isSettled(cell.write) ||
               order_.precedes(cell.write.moment(), touch.item)) {
      cell.write = touch;
    }
  }

  LaunchWatch &launch_;
  const Context &context_;
  ThreadOrder order_;
  std::vector<Cell> shared_;
};

LaunchWatch::LaunchWatch(const Launch &launch)
    : launch_(launch), effortAllowed_(effortAllowedFor(launch.kernelName)), isWatching_(effortAllowed_ > 0) {}

std::unique_ptr<GroupObserver> LaunchWatch::watch(const Context &context) {
  if (!isWatching_)
    return nullptr;
  if (effort_ + effortOfPage * std::ssize(shadow_.pages) > effortAllowed_) {
    isWatching_ = false;
    return nullptr;
  }
  effort_ += static_cast<std::int64_t>(volume(context.groupSize)) / 8;
  groupIds_.push_back(context.groupId);
  return std::make_unique<Group>(*this, context);
}

Party LaunchWatch::partyOf(const Touch &touch) const {
  const Dim3 thread = coordinatesOf(touch.item, launch_.groupSize);
  const Dim3 &block = groupIds_[touch.group - 1];
  const bool writes = (touch.flags & access::Writes) != 0;
  return {writes ? (touch.flags & access::Reads) != 0 ? "atomic update" : "write" : "read",
          std::string(launch_.kernelName), firstLocation_ + touch.location,
          fmt::format("thread ({}, {}, {}) of block ({}, {}, {})", thread[0], thread[1], thread[2], block[0],
                      block[1], block[2])};
}

void LaunchWatch::report(Hazard::Kind kind, bool isShared, std::uintptr_t address, const Touch &first,
                         const Touch &second) {
  if (kind == Hazard::Kind::Race)
    raceWasSeen = true;
  if (!reported_.emplace(kind, isShared, first.location, second.location).second ||
      (!isShared && !belongsToProgram(address)))
    return;
  noteObservation([&](Observations &observations) {
    observations.add({kind, isShared ? "shared" : "global", partyOf(first),
                      kind == Hazard::Kind::Uninitialised ? Party() : partyOf(second)});
  });
}

Footprint LaunchWatch::footprint() const {
  Footprint footprint;
  std::map<std::pair<std::int32_t, bool>, std::size_t> parties;
  const auto add = [&](const Touch &touch, std::uintptr_t word) {
    if (touch.group == 0 || (touch.flags & access::Volatile) != 0)
      return;
    const bool writes = (touch.flags & access::Writes) != 0;
    const auto [party, isNew] = parties.try_emplace({touch.location, writes}, footprint.parties.size());
    // The spans of many threads are joined.
    if (isNew)
      footprint.parties.emplace_back(partyOf(touch)).actor.clear();
    footprint.add(writes, {word + std::countr_zero(touch.bytes), word + std::bit_width(touch.bytes),
                           party->second, (touch.flags & access::Atomic) != 0});
  };
  for (const auto &[number, page] : shadow_.pages)
    if (belongsToProgram(number * Shadow::pageBytes))
      for (std::uintptr_t word = number * Shadow::pageBytes; const Cell &cell : page.cells) {
        add(cell.write.group != 0 ? cell.write : cell.update, word);
        add(cell.reads[0], word);
        word += wordBytes;
      }
  return footprint;
}

void LaunchWatch::noteStoredTypes() const {
  constexpr std::size_t mostAllocations = 4096;
  std::optional<Allocation> allocation;
  std::map<std::uint64_t, std::uint32_t> stored;
  for (const auto &[number, page] : shadow_.pages) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is only looked up.
    const auto *start = reinterpret_cast<const void *>(number * Shadow::pageBytes);
    if (page.storedTypes != 0 && (!allocation || !allocation->holds(start, 1)))
      allocation = Memory::instance().find(start);
    if (page.storedTypes != 0 && allocation)
      stored[reinterpret_cast<std::uintptr_t>(allocation->start)] |= page.storedTypes;
  }
  noteObservation([&](Observations &observations) {
    for (const auto &[address, types] : stored) {
      const std::string name = types == access::StoresFloat    ? "float"
                               : types == access::StoresDouble ? "double"
                               : types == access::StoresHalf   ? "half"
                                                               : "";
      if (const auto known = observations.storedTypes.find(address); known != observations.storedTypes.end())
        known->second = known->second == name ? name : "";
      else if (observations.storedTypes.size() < mostAllocations)
        observations.storedTypes[address] = name;
    }
  });
}

void LaunchWatch::finish() {
  noteObservation([&](Observations &observations) {
    ++observations.launches;
    observations.launchesWatched += isWatching_ ? 1 : 0;
    observations.handedOver |= handovers_.wasAcquired;
  });
  if (effortAllowed_ == 0)
    return;
  spendEffort(launch_.kernelName, effort_ + effortOfPage * std::ssize(shadow_.pages));
  noteStoredTypes();
  if (!signals_ && needsFootprints())
    checkAgainstOtherWork(footprint());
}

HostFunctions LaunchWatch::hostFunctions() {
  return {{"emu.watch_access", addressOf(Group::onAccess)}, {"emu.watch_fence", addressOf(Group::onFence)}};
}

} // namespace hipshift::emulator
