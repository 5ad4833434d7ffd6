#include "lib/emulator/checks/memory_checks.h"
#include "lib/emulator/engine/launch.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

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
          {"emu.check_alignment", addressOf(checkAlignment)}};
}

} // namespace hipshift::emulator
