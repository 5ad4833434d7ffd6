#include "lib/emulator/reuse/repeated_launches.h"

#include "lib/emulator/memory/memory.h"
#include "lib/emulator/reuse/sole_work.h"
#include "lib/emulator/settings.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

namespace hipshift::emulator {
namespace {

/// A launch is worth the checksums if it takes so many of the processor's ticks, and so many more for each
/// byte of memory.
constexpr std::uint64_t fewestTicks = 300'000;
constexpr std::uint64_t ticksPerByte = 1;
constexpr std::size_t mostLaunches = 4096;
constexpr std::size_t mostBytesKept = std::size_t{1} << 30;

using Checksums = std::vector<llvm::XXH128_hash_t>;

Checksums checksumsOf(const std::vector<Allocation> &allocations) {
  Checksums sums;
  for (const Allocation &allocation : allocations)
    sums.push_back(
        llvm::xxh3_128bits({reinterpret_cast<const std::uint8_t *>(allocation.start), allocation.size}));
  return sums;
}

std::uint64_t ticksOf(const std::function<void()> &work) {
  const std::uint64_t start = __builtin_ia32_rdtsc();
  work();
  return __builtin_ia32_rdtsc() - start;
}

/// The launches of one identity.
struct History {
  /// Of the last one that ran.
  std::uint64_t ticks = 0;
  /// How often in a row there was nothing to reuse. Each doubles the wait for the next try.
  std::uint64_t misses = 0;
  Checksums before;
  /// The allocations that the launch changed, as it left them.
  std::vector<std::pair<std::byte *, std::vector<std::byte>>> after;
};

/// What is known for as long as no memory is allocated, freed or put within other reach.
class Repeats {
public:
  const std::uint64_t layout = Memory::instance().layoutNumber();

  void note(const std::string &identity, std::uint64_t ticks) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = histories_.find(identity); known != histories_.end())
      known->second.ticks = ticks;
    else if (ticks > fewestTicks && histories_.size() < mostLaunches)
      histories_[identity].ticks = ticks;
  }

  /// Null if this launch should simply run.
  History *worthTrying(const std::string &identity) {
    constexpr std::uint64_t missesForgiven = 4;
    const std::scoped_lock lock(mutex_);
    const auto known = histories_.find(identity);
    if (known == histories_.end() || !Memory::instance().isAllItsOwn())
      return nullptr;
    if (allocations_.empty()) {
      allocations_ = Memory::instance().live();
      for (const Allocation &allocation : allocations_)
        bytes_ += allocation.size;
    }
    History &history = known->second;
    ++history.misses;
    const bool isDue = history.misses <= missesForgiven || std::has_single_bit(history.misses);
    return isDue && history.ticks > fewestTicks + ticksPerByte * bytes_ ? &history : nullptr;
  }

  /// The caller works alone.
  void reuseOrRecord(History &history, const std::function<void()> &launch) {
    Checksums before = checksumsOf(allocations_);
    if (before == history.before && !before.empty() && isCurrent()) {
      for (const auto &[start, contents] : history.after)
        std::ranges::copy(contents, start);
      history.misses = 0;
      return;
    }
    forget(history);
    history.ticks = ticksOf(launch);
    if (keepChanges(history, before))
      history.before = std::move(before);
    else
      forget(history);
  }

  [[nodiscard]] bool isCurrent() const { return layout == Memory::instance().layoutNumber(); }

private:
  void forget(History &history) {
    for (const auto &[start, contents] : std::exchange(history.after, {}))
      bytesKept_ -= contents.size();
    history.before.clear();
  }

  bool keepChanges(History &history, const Checksums &before) {
    const Checksums after = checksumsOf(allocations_);
    for (std::size_t index = 0; index < after.size(); ++index) {
      const Allocation &allocation = allocations_[index];
      if (after[index] == before[index])
        continue;
      // The host goes on meanwhile, so a change within its reach may be its own.
      if (allocation.isOnHost() || bytesKept_ + allocation.size > mostBytesKept)
        return false;
      bytesKept_ += allocation.size;
      history.after.emplace_back(allocation.start,
                                 std::vector(allocation.start, allocation.start + allocation.size));
    }
    return true;
  }

  std::mutex mutex_;
  std::map<std::string, History> histories_;
  std::vector<Allocation> allocations_;
  std::size_t bytes_ = 0;
  std::size_t bytesKept_ = 0;
};

std::shared_ptr<Repeats> currentRepeats() {
  struct Current {
    std::mutex mutex;
    std::shared_ptr<Repeats> repeats;
  };
  auto &current = immortal<Current>();
  const std::scoped_lock lock(current.mutex);
  if (!current.repeats || !current.repeats->isCurrent())
    current.repeats = std::make_shared<Repeats>();
  return current.repeats;
}

} // namespace

void runOrReuse(const std::string &identity, const std::function<void()> &launch) {
  const std::shared_ptr<Repeats> repeats = currentRepeats();
  if (History *history = repeats->worthTrying(identity))
    if (const std::unique_lock alone = tryWorkingAlone())
      return repeats->reuseOrRecord(*history, launch);
  repeats->note(identity, ticksOf(launch));
}

} // namespace hipshift::emulator
