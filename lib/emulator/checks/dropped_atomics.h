#pragma once

#include "lib/emulator/engine/abi.h"
#include "lib/emulator/protocol/chips.h"

namespace llvm {
class Function;
} // namespace llvm

namespace hipshift::emulator {

/// Some chips send an atomic on fine-grained host memory over PCIe, which carries only integer addition,
/// exchange and compare-and-swap. Puts a test of the address before each atomic that becomes any other
/// instruction on such a chip.
void addDroppedAtomicChecks(llvm::Function &function, const Chip &chip);

/// What those tests call.
HostFunctions droppedAtomicHostFunctions();

} // namespace hipshift::emulator
