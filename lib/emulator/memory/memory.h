#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace hipshift::emulator {

enum class MemoryKind {
  Device,
  /// A __device__ or __constant__ variable.
  Variable,
  /// From malloc in a kernel.
  Heap,
  Pinned,
  Managed,
  /// The program's own memory, which it has registered.
  Registered,
};

struct Allocation {
  std::byte *start = nullptr;
  std::size_t size = 0;
  MemoryKind kind = MemoryKind::Device;
  int device = 0;
  /// As the program gave them.
  unsigned flags = 0;
  /// The pool that it came from, whose own access rights then count instead of peer access.
  const void *pool = nullptr;
  std::string name{};
  bool freed = false;
  /// Bit n is set if device n may access it.
  std::uint32_t devices = 0;
  /// In the host's memory and coherent with it, so that a chip may send its atomics over the bus.
  bool isFineGrainedOnHost = false;
  /// Registered memory, whose address on the device may differ, until the program has asked for that.
  bool needsDevicePointer = false;
  /// The emulator's own, such as the buffer of printf.
  bool isInternal = false;
  /// For virtual memory, the devices that the program has given access.
  std::optional<std::uint32_t> granted{};

  [[nodiscard]] bool isOnHost() const { return kind >= MemoryKind::Pinned; }
  [[nodiscard]] bool holds(const void *address, std::size_t bytes) const {
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start);
    return offset < size && bytes <= size - offset;
  }
};

/// All the memory that devices can reach. Allocations lie far apart in one reserved range, and addresses are
/// not used again until the range is spent, so that a stray or stale pointer leads to nothing.
class Memory {
public:
  /// For each 64 KiB of the address space, a device's access limits hold the end of the allocation there that
  /// it may access, or 0. Registered memory is not listed.
  static constexpr unsigned granuleBits = 16;
  static constexpr std::uint64_t granules = std::uint64_t{1} << (47 - granuleBits);

  static Memory &instance();
  Memory();

  /// Fills in `start`, and poisons the contents. Null if the range has no room.
  std::byte *allocate(Allocation allocation);
  /// False if part of the range is known already.
  bool registerHostMemory(Allocation allocation);
  /// `start` is that of a live allocation.
  void release(const void *start);

  /// Addresses that no allocation will get. Null if there is no room.
  std::byte *setAside(std::size_t size, std::size_t alignment);
  /// Makes memory known at `allocation.start`, which was set aside or freed, and leaves its contents.
  void adopt(const Allocation &allocation);
  /// Undoes that for all that starts in the range.
  void disown(const std::byte *start, std::size_t size);
  /// Puts a file that other mappings may share behind the range, or with -1 nothing.
  static void back(std::byte *start, std::size_t size, int file);
  /// A new file of this size, with what fresh memory holds; -1 if there is no room.
  static int freshFile(std::size_t size);

  /// Changes what is noted of the live allocation around an address, if there is one. The edit may only lift
  /// a restriction, so the layout stays the same.
  void change(const void *address, const std::function<void(Allocation &)> &edit);

  /// The live allocation around an address.
  [[nodiscard]] std::optional<Allocation> find(const void *address) const;
  /// The allocation, live or freed, that an address in the reserved range is nearest to.
  [[nodiscard]] std::optional<Allocation> nearest(const void *address) const;
  [[nodiscard]] std::vector<Allocation> live() const;
  [[nodiscard]] bool isReserved(const void *address) const;
  /// Whether the program has ever had pinned or managed memory.
  [[nodiscard]] bool hasHostMemory() const { return hasHostMemory_; }
  [[nodiscard]] std::size_t bytesOn(int device) const;
  /// False once some memory is the program's own, or is mapped twice, here or in another process.
  [[nodiscard]] bool isAllItsOwn() const { return isAllItsOwn_; }
  /// Changes whenever an address or a handle may have come to lead elsewhere, or nowhere.
  [[nodiscard]] std::uint64_t layoutNumber() const { return layoutNumber_; }
  void noteNewLayout() { ++layoutNumber_; }

  /// Lets `device` access what `owner` has and will have, or with `pool` what comes from that pool.
  void setAccess(int device, int owner, const void *pool, bool allowed);
  [[nodiscard]] bool hasAccess(int device, int owner, const void *pool) const;
  [[nodiscard]] const std::uint64_t *accessLimits(int device) const { return accessLimits_[device]; }

private:
  std::byte *findRoom(std::size_t size);
  void publish(Allocation &allocation);

  mutable std::mutex mutex_;
  std::atomic<bool> hasHostMemory_ = false;
  std::atomic<bool> isAllItsOwn_ = true;
  std::atomic<std::uint64_t> layoutNumber_ = 0;
  std::byte *reserved_;
  std::byte *next_;
  std::map<const std::byte *, Allocation> allocations_;
  std::deque<const std::byte *> freed_;
  std::vector<std::uint64_t *> accessLimits_;
  std::vector<std::size_t> bytesOn_;
  /// The further devices that may access each owner's or pool's memory.
  std::map<std::pair<int, const void *>, std::uint32_t> peers_;
};

/// A zeroed object of the emulator's own in device memory, for as long as this lives.
template <class T> class Scratch {
public:
  explicit Scratch(int device)
      : object_(new (Memory::instance().allocate(
            {.size = sizeof(T), .kind = MemoryKind::Variable, .device = device, .isInternal = true})) T{}) {}
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch() { Memory::instance().release(object_); }

  T &operator*() const { return *object_; }

private:
  T *object_;
};

} // namespace hipshift::emulator
