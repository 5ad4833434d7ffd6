#pragma once

#include "lib/emulator/device/program.h"

#include <optional>

namespace hipshift::emulator {

struct CodeObject {
  /// The optimised IR from which the machine code was generated. It points into the executable.
  std::string_view bitcode;
  std::map<std::string, KernelMetadata, std::less<>> kernels;
};

/// The code object for `architecture` in an executable's offload bundle, if it has one.
std::optional<CodeObject> readCodeObject(const void *bundle, std::string_view architecture);

} // namespace hipshift::emulator
