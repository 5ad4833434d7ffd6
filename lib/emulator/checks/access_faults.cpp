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

  [[gnu::noinline]] void check(unsigned lane) const {
    const std::uintptr_t address = addresses[lane];
    const std::uint32_t writes = flags & lane_access::Writes;
    if (!settings().memoryChecks)
      return;
    if ((flags & lane_access::Aligned) != 0)
      checkAlignment(address, bytes, writes, context, firstItem + lane, location);
    if (const std::uint64_t offset = address - start - (lane * stride()); !isInVariable())
      checkAccess(std::bit_cast<const std::byte *>(address), bytes, writes, context, firstItem + lane,
                  location);
    else if (bytes > length || offset > length - bytes)
      outsideVariable(static_cast<std::int64_t>(offset), length, flags & lane_access::InShared, bytes, writes,
                      context, firstItem + lane, location);
  }

  /// A `size` of 0 stands for any.
  template <std::uint32_t size> void run(std::uint64_t mask) const {
    const std::uint64_t count = size != 0 ? size : bytes;
    const std::uint64_t oddBits = (flags & lane_access::Aligned) != 0 ? count - 1 : 0;
    const LaneAccess self = *this;
    const std::uintptr_t step = stride();
    const std::uint64_t *limits = context->accessLimits;
    forEachLane(mask, [&](unsigned lane) {
      const std::uintptr_t address = self.addresses[lane];
      const std::uint64_t offset = address - self.start - (lane * step);
      const bool isClear =
          self.isInVariable()
              ? offset < self.length && offset + count <= self.length
              : address + count - 1 < limits[address >> Memory::granuleBits & (Memory::granules - 1)];
      if (!isClear || (address & oddBits) != 0) [[unlikely]]
        check(lane);
      if ((self.flags & lane_access::Writes) != 0)
        std::memcpy(std::bit_cast<void *>(address), self.values + lane * count, count);
      else
        std::memcpy(self.values + lane * count, std::bit_cast<const void *>(address), count);
    });
  }
};

void accessLanes(const std::uintptr_t *addresses, std::byte *values, std::uint64_t mask, std::uint32_t bytes,
                 std::uint32_t flags, const Context *context, std::uintptr_t start, std::uint64_t length,
                 std::uint32_t firstItem, const char *location) {
  LaneAccess access{addresses, values, bytes, flags, context, start, length, firstItem, location};
  // These come from the first lane that runs.
  access.start -= std::countr_zero(mask) * access.stride();
  access.firstItem -= std::countr_zero(mask);
  switch (bytes) {
  case 1:
    return access.run<1>(mask);
  case 2:
    return access.run<2>(mask);
  case 4:
    return access.run<4>(mask);
  case 8:
    return access.run<8>(mask);
  case 16:
    return access.run<16>(mask);
  default:
    return access.run<0>(mask);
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
