#include "lib/emulator/memory/memory.h"

#include "lib/emulator/protocol/poison.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <utility>

#include <sys/mman.h>
#include <unistd.h>

namespace hipshift::emulator {
namespace {

constexpr std::size_t reservedBytes = std::size_t{8} << 40;
constexpr std::size_t granuleBytes = std::size_t{1} << Memory::granuleBits;
constexpr std::size_t widestGap = std::size_t{1} << 30;
/// Larger allocations are poisoned without being touched, since programs often ask for far more than they
/// use.
constexpr std::size_t poisonFileBytes = std::size_t{32} << 20;
constexpr std::size_t largestEagerPoison = std::size_t{256} << 20;
constexpr std::size_t freedAllocationsRemembered = 100000;

std::size_t wholeGranules(std::size_t bytes) {
  return (bytes + granuleBytes - 1) / granuleBytes * granuleBytes;
}

/// Zeroed address space that costs memory only where it is touched. With `at`, replaces what was there.
void *reserve(std::size_t bytes, void *at = nullptr) {
  void *start = ::mmap(at, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != nullptr ? MAP_FIXED : 0), -1, 0);
  if (start == MAP_FAILED)
    stopAtUnsupported("running with a limit on virtual memory (ulimit -v, or strict overcommit)");
  ::madvise(start, bytes, MADV_NOHUGEPAGE);
  ::madvise(start, bytes, MADV_DONTDUMP);
  return start;
}

int poisonFile() {
  static const int file = [] {
    const int descriptor = ::memfd_create("poison", MFD_CLOEXEC);
    void *contents = ::ftruncate(descriptor, poisonFileBytes) != 0
                         ? MAP_FAILED
                         : ::mmap(nullptr, poisonFileBytes, PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (contents == MAP_FAILED)
      stopAtUnsupported("large allocations on a system without memfd_create");
    poison(contents, poisonFileBytes);
    ::munmap(contents, poisonFileBytes);
    return descriptor;
  }();
  return file;
}

void poisonFresh(std::byte *start, std::size_t size) {
  constexpr std::size_t hugePage = std::size_t{2} << 20;
  if (size <= largestEagerPoison) {
    if (size >= 2 * hugePage)
      ::madvise(start, size, MADV_HUGEPAGE);
    poison(start, size);
    return;
  }
  for (std::size_t offset = 0; offset < size; offset += poisonFileBytes)
    if (::mmap(start + offset, std::min(poisonFileBytes, size - offset), PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, poisonFile(), 0) == MAP_FAILED)
      stopAtUnsupported("this much device memory at once");
}

} // namespace

Memory &Memory::instance() { return immortal<Memory>(); }

Memory::Memory() : bytesOn_(settings().devices) {
  auto *start = static_cast<std::byte *>(reserve(reservedBytes + granuleBytes));
  reserved_ = start + (granuleBytes - reinterpret_cast<std::uintptr_t>(start) % granuleBytes);
  next_ = reserved_ + widestGap;
  for (int device = 0; device < settings().devices; ++device)
    accessLimits_.push_back(static_cast<std::uint64_t *>(reserve(granules * sizeof(std::uint64_t))));
}

std::byte *Memory::findRoom(std::size_t size) {
  const std::size_t gap = std::clamp(wholeGranules(size), 4 * granuleBytes, widestGap);
  const std::size_t span = gap + wholeGranules(size) + gap;
  for (bool wrapped = false;;) {
    if (span > static_cast<std::size_t>(reserved_ + reservedBytes - next_)) {
      if (std::exchange(wrapped, true))
        return nullptr;
      next_ = reserved_ + widestGap;
      continue;
    }
    const auto obstacle = allocations_.lower_bound(next_);
    if (obstacle == allocations_.end() || obstacle->first >= next_ + span)
      return std::exchange(next_, next_ + span) + gap;
    if (obstacle->second.freed)
      allocations_.erase(obstacle);
    else
      next_ = obstacle->second.start + wholeGranules(obstacle->second.size);
  }
}

void Memory::publish(Allocation &allocation) {
  noteNewLayout();
  const auto peers = peers_.find({allocation.device, allocation.pool});
  allocation.devices = allocation.granted.value_or(
      allocation.isOnHost() ? ~0U : 1U << allocation.device | (peers != peers_.end() ? peers->second : 0));
  if (allocation.kind == MemoryKind::Registered)
    return;
  const auto start = reinterpret_cast<std::uintptr_t>(allocation.start);
  for (std::size_t device = 0; device < accessLimits_.size(); ++device)
    std::fill_n(accessLimits_[device] + (start >> granuleBits), wholeGranules(allocation.size) >> granuleBits,
                !allocation.freed && (allocation.devices >> device & 1) != 0 ? start + allocation.size : 0);
}

std::byte *Memory::allocate(Allocation allocation) {
  {
    const std::scoped_lock lock(mutex_);
    allocation.start = allocation.size < reservedBytes ? findRoom(allocation.size) : nullptr;
    if (allocation.start == nullptr)
      return nullptr;
    hasHostMemory_ = hasHostMemory_ || (allocation.isOnHost() && !allocation.isInternal);
    if (!allocation.isOnHost())
      bytesOn_[allocation.device] += allocation.size;
    publish(allocations_[allocation.start] = allocation);
  }
  if (!settings().zeroedMemory)
    poisonFresh(allocation.start, allocation.size);
  return allocation.start;
}

bool Memory::registerHostMemory(Allocation allocation) {
  const std::scoped_lock lock(mutex_);
  const auto after = allocations_.lower_bound(allocation.start + allocation.size);
  if (after != allocations_.begin() &&
      std::prev(after)->first + std::prev(after)->second.size > allocation.start)
    return false;
  const std::byte *start = allocation.start;
  isAllItsOwn_ = false;
  publish(allocations_[start] = std::move(allocation));
  return true;
}

void Memory::release(const void *start) {
  const std::scoped_lock lock(mutex_);
  const auto found = allocations_.find(static_cast<const std::byte *>(start));
  if (found == allocations_.end() || found->second.freed)
    return;
  Allocation &allocation = found->second;
  if (allocation.kind == MemoryKind::Registered) {
    allocations_.erase(found);
    return;
  }
  allocation.freed = true;
  publish(allocation);
  if (!allocation.isOnHost())
    bytesOn_[allocation.device] -= allocation.size;
  reserve(wholeGranules(std::max<std::size_t>(allocation.size, 1)), allocation.start);
  freed_.push_back(allocation.start);
  if (freed_.size() > freedAllocationsRemembered) {
    if (const auto oldest = allocations_.find(freed_.front());
        oldest != allocations_.end() && oldest->second.freed)
      allocations_.erase(oldest);
    freed_.pop_front();
  }
}

std::byte *Memory::setAside(std::size_t size, std::size_t alignment) {
  const std::scoped_lock lock(mutex_);
  std::byte *start = size < reservedBytes && alignment < reservedBytes ? findRoom(size + alignment) : nullptr;
  return start != nullptr ? start + -reinterpret_cast<std::uintptr_t>(start) % alignment : nullptr;
}

void Memory::adopt(const Allocation &allocation) {
  const std::scoped_lock lock(mutex_);
  bytesOn_[allocation.device] += allocation.size;
  publish(allocations_[allocation.start] = allocation);
}

void Memory::disown(const std::byte *start, std::size_t size) {
  const std::scoped_lock lock(mutex_);
  for (auto next = allocations_.lower_bound(start); next != allocations_.end() && next->first < start + size;
       next = allocations_.erase(next)) {
    bytesOn_[next->second.device] -= next->second.size;
    next->second.freed = true;
    publish(next->second);
  }
}

void Memory::back(std::byte *start, std::size_t size, int file) {
  instance().isAllItsOwn_ = false;
  if (file < 0)
    reserve(size, start);
  else if (::mmap(start, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED | MAP_NORESERVE, file, 0) ==
           MAP_FAILED)
    stopAtUnsupported("this much device memory at once");
}

int Memory::freshFile(std::size_t size) {
  const int file = ::memfd_create("device memory", MFD_CLOEXEC);
  if (::ftruncate(file, static_cast<off_t>(size)) != 0)
    return -1;
  const std::size_t poisoned = settings().zeroedMemory ? 0 : std::min(size, largestEagerPoison);
  if (void *contents = ::mmap(nullptr, poisoned, PROT_WRITE, MAP_SHARED, file, 0); contents != MAP_FAILED) {
    poison(contents, poisoned);
    ::munmap(contents, poisoned);
  }
  return file;
}

void Memory::change(const void *address, const std::function<void(Allocation &)> &edit) {
  const std::scoped_lock lock(mutex_);
  const auto after = allocations_.upper_bound(static_cast<const std::byte *>(address));
  if (after == allocations_.begin())
    return;
  if (Allocation &candidate = std::prev(after)->second; !candidate.freed && candidate.holds(address, 0))
    edit(candidate);
}

std::optional<Allocation> Memory::find(const void *address) const {
  const std::scoped_lock lock(mutex_);
  const auto after = allocations_.upper_bound(static_cast<const std::byte *>(address));
  if (after == allocations_.begin())
    return std::nullopt;
  const Allocation &candidate = std::prev(after)->second;
  return !candidate.freed && (candidate.start == address || candidate.holds(address, 0))
             ? std::optional(candidate)
             : std::nullopt;
}

std::optional<Allocation> Memory::nearest(const void *address) const {
  const std::scoped_lock lock(mutex_);
  const auto *byte = static_cast<const std::byte *>(address);
  const auto after = allocations_.upper_bound(byte);
  const Allocation *above =
      after != allocations_.end() && isReserved(after->first) ? &after->second : nullptr;
  const Allocation *below = after != allocations_.begin() && isReserved(std::prev(after)->first)
                                ? &std::prev(after)->second
                                : nullptr;
  if (below != nullptr && (above == nullptr || byte - (below->start + below->size) <= above->start - byte))
    return *below;
  return above != nullptr ? std::optional(*above) : std::nullopt;
}

std::vector<Allocation> Memory::live() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Allocation> found;
  for (const auto &[start, allocation] : allocations_)
    if (!allocation.freed)
      found.push_back(allocation);
  return found;
}

bool Memory::isReserved(const void *address) const {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(reserved_) <
         reservedBytes;
}

std::size_t Memory::bytesOn(int device) const {
  const std::scoped_lock lock(mutex_);
  return bytesOn_[device];
}

void Memory::setAccess(int device, int owner, const void *pool, bool allowed) {
  const std::scoped_lock lock(mutex_);
  std::uint32_t &peers = peers_[{owner, pool}];
  peers = allowed ? peers | 1U << device : peers & ~(1U << device);
  for (auto &[start, allocation] : allocations_)
    if (!allocation.freed && allocation.device == owner && allocation.pool == pool)
      publish(allocation);
}

bool Memory::hasAccess(int device, int owner, const void *pool) const {
  const std::scoped_lock lock(mutex_);
  const auto peers = peers_.find({owner, pool});
  return device == owner || (peers != peers_.end() && (peers->second >> device & 1) != 0);
}

} // namespace hipshift::emulator
