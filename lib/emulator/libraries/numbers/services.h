#pragma once

#include "lib/emulator/protocol/library_services.h"

#include <cstdlib>

namespace hipshift::emulator::libraries {

inline const LibraryServices &runtime() { return *hipshiftLibraryServices(); }

[[noreturn]] inline void fault(std::string_view message) {
  runtime().stopAtFault(message);
  std::abort();
}

[[noreturn]] inline void lack(std::string_view what) {
  runtime().stopAtUnsupported(what);
  std::abort();
}

} // namespace hipshift::emulator::libraries
