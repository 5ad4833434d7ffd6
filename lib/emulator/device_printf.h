#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hipshift::emulator {

/// The arguments of a kernel's printf, which each vendor packs in its own way.
class PrintfArguments {
public:
  virtual ~PrintfArguments() = default;
  /// Formatting stops where they run out.
  [[nodiscard]] virtual bool isEmpty() const = 0;
  /// The bits of a number that C passes in this many bytes.
  virtual std::uint64_t takeNumber(unsigned bytes) = 0;
  virtual std::string takeString() = 0;
};

std::string formatDevicePrintf(const std::string &format, PrintfArguments &arguments);

/// What kernels print appears when the host has waited for the device, so that it does not race with the
/// host's own lines.
void holdDeviceOutput(std::string_view text);
void releaseDeviceOutput();

} // namespace hipshift::emulator
