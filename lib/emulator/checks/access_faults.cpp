#include "lib/emulator/checks/memory_checks.h"
#include "lib/emulator/checks/simd_accesses.h"
#include "lib/emulator/engine/launch.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <cstring>

namespace hipshift::emulator {
namespace {

std::string describeAccess(std::size_t bytes, bool writes) {
  return fmt::format("{} of {} byte{}", writes ? "write" : "read", bytes, bytes == 1 ? "" : "s");
}

std::string describeAllocation(const Allocation &allocation) {
  constexpr std::array kinds = {"device allocation", "variable",           "device malloc",
                                "pinned allocation", "managed allocation", "registered range"};
  return fmt::format("a {} {}of {} bytes", kinds.at(static_cast<std::size_t>(allocation.kind)),
                     allocation.name.empty() ? "" : "'" + allocation.name + "' ", allocation.size);
}

bool within(std::span<const std::byte> range, const std::byte *address, std::size_t bytes) {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(range.data());
  return offset < range.size() && bytes <= range.size() - offset;
}

void outsideVariable(std::int64_t offset, std::uint64_t length, std::uint32_t isShared, std::uint64_t bytes,
                     std::uint32_t writes, const Context *context, std::uint32_t item, const char *location) {
  if (bytes > 0)
    stopAtFault(fmt::format(
        "{} out of bounds: at offset {} of {} bytes of {} memory{}", describeAccess(bytes, writes != 0),
        offset, length, isShared != 0 ? "shared" : "private", describeWorkItem(*context, item, location)));
}

void checkAlignment(std::uintptr_t address, std::uint64_t bytes, std::uint32_t writes, const Context *context,
                    std::uint32_t item, const char *location) {
  if (address % bytes != 0)
    stopAtFault(fmt::format("misaligned {}: the address is {} past a multiple of {}{}",
                            describeAccess(bytes, writes != 0), address % bytes, bytes,
                            describeWorkItem(*context, item, location)));
}

/// Flat pointers also reach memory that the access limits do not list.
void checkAccess(const std::byte *address, std::uint64_t bytes, std::uint32_t writes, const Context *context,
                 std::uint32_t item, const char *location) {
  if (within({context->shared, context->frames}, address, 1)) {
    if (!within({context->shared, context->sharedBytes}, address, bytes))
      outsideVariable(address - context->shared, context->sharedBytes, 1, bytes, writes, context, item,
                      location);
    return;
  }
  if (bytes == 0 || within({context->frames, context->framesEnd}, address, bytes) ||
      within(context->launch->data, address, bytes) ||
      within({context->stackStart, context->stack}, address, bytes))
    return;
  const std::optional<Allocation> allocation = Memory::instance().find(address);
  if (!allocation || allocation->kind != MemoryKind::Registered || !allocation->holds(address, bytes))
    stopAtFault(describeBadAccess(address, bytes, writes != 0, context->launch->device) +
                describeWorkItem(*context, item, location));
  if (allocation->needsDevicePointer)
    stopAtFault(
        fmt::format("{} through the host's pointer to {}. On ROCm the device's address for it can differ "
                    "(canUseHostPointerForRegisteredMem is 0): give the kernel the pointer from "
                    "hipHostGetDevicePointer{}",
                    describeAccess(bytes, writes != 0), describeAllocation(*allocation),
                    describeWorkItem(*context, item, location)));
}

struct LaneAccess {
  const std::uintptr_t *addresses;
  std::byte *values;
  std::uint32_t bytes;
  std::uint32_t flags;
  const Context *context;
  /// The first lane's variable, if the access is to one.
  std::uintptr_t start;
  std::uint64_t length;
  std::uint32_t firstItem;
  const char *location;

  [[nodiscard]] std::uintptr_t stride() const {
    return (flags & lane_access::InPrivate) != 0 ? context->launch->kernel->frameBytes : 0;
  }
  [[nodiscard]] bool isInVariable() const {
    return (flags & (lane_access::InShared | lane_access::InPrivate)) != 0;
  }
  [[nodiscard]] std::uintptr_t limitAt(std::uintptr_t address) const {
    return context->accessLimits[address >> Memory::granuleBits & (Memory::granules - 1)];
  }

  [[gnu::noinline]] void check(unsigned lane) const {
    const std::uintptr_t address = addresses[lane];
    const std::uint32_t writes = flags & lane_access::Writes;
    if ((flags & lane_access::Aligned) != 0)
      checkAlignment(address, bytes, writes, context, firstItem + lane, location);
    if (const std::uint64_t offset = address - start - (lane * stride()); isInVariable()) {
      if (bytes > length || offset > length - bytes)
        outsideVariable(static_cast<std::int64_t>(offset), length, flags & lane_access::InShared, bytes,
                        writes, context, firstItem + lane, location);
    } else if (address + bytes - 1 >= limitAt(address)) {
      checkAccess(std::bit_cast<const std::byte *>(address), bytes, writes, context, firstItem + lane,
                  location);
    }
  }

  /// Whether all lanes are sure to pass `check`. They mostly lie in one variable or allocation.
  [[nodiscard]] bool areAllClear(std::uint64_t mask) const {
    std::uintptr_t lowest = ~std::uintptr_t{0};
    std::uintptr_t highest = 0;
    std::uintptr_t allBits = 0;
    forEach(mask, [&, step = stride()](unsigned lane) {
      const std::uintptr_t address = addresses[lane] - (lane * step);
      lowest = std::min(lowest, address);
      highest = std::max(highest, address);
      allBits |= addresses[lane];
    });
    const std::uintptr_t limit = isInVariable() ? start + length : limitAt(lowest);
    return (!isInVariable() || lowest >= start) && highest < limit && bytes <= limit - highest &&
           ((flags & lane_access::Aligned) == 0 || (allBits & (bytes - 1)) == 0);
  }

  /// A `size` of 0 stands for any.
  template <std::uint32_t size> void move(std::uint64_t mask) const {
    const std::uint64_t count = size != 0 ? size : bytes;
    if ((flags & lane_access::Writes) != 0)
      forEach(mask, [&, to = addresses, from = values](unsigned lane) {
        std::memcpy(std::bit_cast<void *>(to[lane]), from + lane * count, count);
      });
    else
      forEach(mask, [&, to = values, from = addresses](unsigned lane) {
        std::memcpy(to + lane * count, std::bit_cast<const void *>(from[lane]), count);
      });
  }

  /// Faster than `forEachLane` where all lanes run.
  template <class Visit> static void forEach(std::uint64_t mask, Visit visit) {
    constexpr unsigned atOnce = 16;
    constexpr std::uint64_t all = simd::maskOfAll(atOnce);
    unsigned first = 0;
    for (; (mask & all) == all; mask >>= atOnce, first += atOnce)
#pragma GCC unroll atOnce
      for (unsigned lane = 0; lane < atOnce; ++lane)
        visit(first + lane);
    forEachLane(mask, [&](unsigned lane) { visit(first + lane); });
  }
};

void accessLanes(const std::uintptr_t *addresses, std::byte *values, std::uint64_t mask, std::uint32_t bytes,
                 std::uint32_t flags, const Context *context, std::uintptr_t start, std::uint64_t length,
                 std::uint32_t firstItem, const char *location) {
  LaneAccess access{addresses, values, bytes, flags, context, start, length, firstItem, location};
  // These come from the first lane that runs.
  access.start -= std::countr_zero(mask) * access.stride();
  access.firstItem -= std::countr_zero(mask);
  if (!access.areAllClear(mask) && settings().memoryChecks)
    forEachLane(mask, [&](unsigned lane) { access.check(lane); });
  switch (bytes) {
  case 1:
    return access.move<1>(mask);
  case 2:
    return access.move<2>(mask);
  case 4:
    return access.move<4>(mask);
  case 8:
    return access.move<8>(mask);
  case 16:
    return access.move<16>(mask);
  default:
    return access.move<0>(mask);
  }
}

} // namespace

std::string describeBadAccess(const void *address, std::size_t bytes, bool writes, int device) {
  constexpr std::uintptr_t nullReach = 1 << 20;
  const Memory &memory = Memory::instance();
  const std::string access = describeAccess(bytes, writes);
  if (reinterpret_cast<std::uintptr_t>(address) < nullReach)
    return fmt::format("{} through a null pointer, at address {}", access, address);
  const std::optional<Allocation> near =
      memory.isReserved(address) ? memory.nearest(address) : memory.find(address);
  if (!near)
    return fmt::format("{} through a host pointer or a wild one: {} is not memory that the device can reach",
                       access, address);
  if (near->freed)
    return fmt::format("{} after free: in {} that has been freed", access, describeAllocation(*near));
  if (near->holds(address, bytes))
    return fmt::format("{} by device {} in {} on device {}, without peer access", access, device,
                       describeAllocation(*near), near->device);
  return fmt::format("{} out of bounds: at offset {} of {}", access,
                     static_cast<const std::byte *>(address) - near->start, describeAllocation(*near));
}

HostFunctions memoryCheckHostFunctions() {
  return {{"emu.outside_variable", addressOf(outsideVariable)},
          {"emu.check_access", addressOf(checkAccess)},
          {"emu.access_lanes", addressOf(accessLanes)},
          {"emu.check_alignment", addressOf(checkAlignment)}};
}

} // namespace hipshift::emulator
