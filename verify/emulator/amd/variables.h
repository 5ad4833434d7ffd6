#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace hipshift::emu {

/// One device's copies of a code object's variables.
struct DeviceVariables {
  /// In the order in which compiled kernels index them.
  std::vector<void *> table;
  std::map<std::string, std::span<std::byte>, std::less<>> byName;
};

/// Allocates and initialises them, in AMD's data layout.
DeviceVariables loadVariables(std::string_view bitcode, int device);

} // namespace hipshift::emu
