#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hipshift::emu {

struct KernelArgument {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// What the compiler's metadata says of a kernel, and so what the real runtime goes by.
struct KernelMetadata {
  std::vector<KernelArgument> arguments;
  std::uint32_t staticSharedBytes = 0;
  std::uint32_t privateBytes = 0;
  std::uint32_t mostThreads = 0;
  std::uint32_t vectorRegisters = 0;
  bool usesHostcalls = false;
};

struct CodeObject {
  /// The optimised IR from which the machine code was generated. It points into the executable.
  std::string_view bitcode;
  std::map<std::string, KernelMetadata, std::less<>> kernels;
};

/// The code object for `architecture` in an executable's offload bundle, if it has one.
std::optional<CodeObject> readCodeObject(const void *bundle, std::string_view architecture);

} // namespace hipshift::emu
