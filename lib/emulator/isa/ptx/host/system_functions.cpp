#include "lib/emulator/device_printf.h"
#include "lib/emulator/engine/launch.h"
#include "lib/emulator/isa/ptx/code/variables.h"
#include "lib/emulator/isa/ptx/host/host_functions.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

namespace hipshift::emulator::nvidia {
namespace {

/// Each argument is aligned to its size.
class PackedArguments : public PrintfArguments {
public:
  explicit PackedArguments(const std::byte *start) : start_(start) {}

  [[nodiscard]] bool isEmpty() const override { return start_ == nullptr; }

  std::uint64_t takeNumber(unsigned bytes) override {
    std::uint64_t bits = 0;
    offset_ = (offset_ + bytes - 1) / bytes * bytes;
    std::memcpy(&bits, start_ + offset_, bytes);
    offset_ += bytes;
    ++taken;
    return bits;
  }

  std::string takeString() override {
    const auto *text = std::bit_cast<const char *>(takeNumber(sizeof(void *)));
    return text != nullptr ? text : "(null)";
  }

  int taken = 0;

private:
  const std::byte *start_;
  std::size_t offset_ = 0;
};

/// Returns the number of arguments, unlike C's.
int print(const char *format, const std::byte *packed) {
  if (format == nullptr)
    return -1;
  PackedArguments arguments(packed);
  holdDeviceOutput(formatDevicePrintf(format, arguments));
  return arguments.taken;
}

[[noreturn]] void failAssertion(const char *condition, const Context *context, std::uint32_t item,
                                const char *location) {
  stopAtFault(fmt::format("trap: the assertion `{}' failed{}", condition,
                          describeWorkItem(*context, item, location)));
}

std::uint32_t isConstant(const void *address) {
  const std::optional<Allocation> allocation = Memory::instance().find(address);
  return allocation && allocation->kind == MemoryKind::Variable && allocation->flags == constantVariable ? 1
                                                                                                         : 0;
}

} // namespace

HostFunctions systemFunctions() {
  return {{"emu.ptx.print", addressOf(print)},
          {"emu.ptx.fail_assertion", addressOf(failAssertion)},
          {"emu.ptx.is_constant", addressOf(isConstant)}};
}

} // namespace hipshift::emulator::nvidia
