#include "lib/emulator/device/device_services.h"

#include "lib/emulator/engine/launch.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include "lib/emulator/observed.h"
#include "lib/emulator/settings.h"
#include <chrono>

namespace hipshift::emulator {
namespace {

/// Counts the group's own readings, at about the rate of a real clock in a loop that waits on it.
std::uint64_t readSteadyClock() {
  [[maybe_unused]] static const bool isNoted =
      (noteObservation([](Observations &observations) { observations.readClock = true; }), true);
  const bool isChanged = settings().pace == protocol::Pace::Changed;
  // Primes, so that a wait for a round number of cycles overshoots, as a real one does.
  const std::uint64_t step = isChanged ? 173 : 41;
  Context &context = *currentContext;
  return step * (1009 * context.launch->number + context.groupId[0] + ++context.clockReadings);
}

std::uint64_t readClock(std::uint64_t kilohertz) {
  if (settings().pace != protocol::Pace::Real)
    return readSteadyClock();
  const std::chrono::duration<double, std::milli> now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(now.count() * static_cast<double>(kilohertz));
}

std::uint64_t launchNumber(const Context *context) { return context->launch->number; }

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

HostFunctions deviceServices() {
  return {{"emu.clock", addressOf(readClock)},
          {"emu.launch_number", addressOf(launchNumber)},
          {"emu.malloc", addressOf(allocateOnDevice)},
          {"emu.free", addressOf(freeOnDevice)}};
}

} // namespace hipshift::emulator
