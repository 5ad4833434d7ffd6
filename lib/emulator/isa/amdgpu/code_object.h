#pragma once

#include "lib/emulator/device/program.h"

namespace hipshift::emulator {

struct CodeObject {
  /// The optimised IR from which the machine code was generated. It points into the executable.
  std::string_view bitcode;
  std::map<std::string, KernelMetadata, std::less<>> kernels;
};

/// The bytes of the code object for `architecture` in an offload bundle, or of one that stands alone. Empty
/// if there is none.
std::string_view codeObjectIn(const char *image, std::string_view architecture);

CodeObject readCodeObject(std::string_view bytes);

} // namespace hipshift::emulator
