#pragma once

#include <map>
#include <string>
#include <vector>

namespace hipshift::emulator::nvidia {

/// What the emulator takes from the device code that nvcc puts into an executable. It points into that.
struct FatBinary {
  /// The PTX of each translation unit.
  std::vector<std::string_view> units;
  /// Of each kernel, from the machine code.
  std::map<std::string, unsigned, std::less<>> registers;
};

/// `wrapper` is what the program registers.
FatBinary readFatBinary(const void *wrapper);

/// All of the fat binary or the PTX that a program loads as a module; empty if it is neither.
std::string_view imageAt(const char *start);
FatBinary readImage(std::string_view image);

} // namespace hipshift::emulator::nvidia
