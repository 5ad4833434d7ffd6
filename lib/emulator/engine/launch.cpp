#include "lib/emulator/engine/launch.h"

#include "lib/emulator/stop.h"

#include <fmt/format.h>

namespace hipshift::emulator {
namespace {

Context *context() { return currentContext; }

[[noreturn]] void stop(StopKind kind, const char *message, const Context *context, std::uint32_t item,
                       const char *location) {
  const std::string report = message + describeWorkItem(*context, item, location);
  if (kind == StopKind::Fault)
    stopAtFault(report);
  stopAtUnsupported(report);
}

} // namespace

thread_local Context *currentContext = nullptr;

std::string describeWorkItem(const Context &context, std::uint32_t item, const char *location) {
  const Dim3 thread = coordinatesOf(item, context.groupSize);
  return fmt::format("\n  in kernel {}\n  at {}\n  by thread ({}, {}, {}) of block ({}, {}, {})",
                     context.launch->kernelName, location != nullptr ? location : "an unknown line",
                     thread[0], thread[1], thread[2], context.groupId[0], context.groupId[1],
                     context.groupId[2]);
}

HostFunctions engineHostFunctions() {
  return {{"emu.current_context", addressOf(context)}, {"emu.stop", addressOf(stop)}};
}

} // namespace hipshift::emulator
