#pragma once

#include "lib/emulator/protocol/chips.h"
#include "verify/build/targets/target.h"

// What the two emulated targets share.
namespace hipshift::build {

/// `chip`, or `byDefault` if that is empty. Refuses one that is not emulated, or is the other vendor's.
std::string_view emulatedChipNamed(std::string_view target, std::string_view chip,
                                   std::string_view byDefault);

/// The folder of a stand-in runtime. Throws if this hipshift was built for another version of the toolchain.
fs::path emulatorFolder(const std::string &library, const std::string &toolchain, std::string_view variable);

/// The last of the linker's options. The program must load the C++ library that the emulator's LLVM was built
/// for, and the stand-in even if LD_LIBRARY_PATH leads to the real runtime.
Arguments emulatorLinkOptions();

/// The one file that stands in for all the maths libraries that the emulator has; empty for another library.
fs::path emulatedLibraryFile(const rules::GpuLibrary &library, Dialect dialect);

} // namespace hipshift::build
