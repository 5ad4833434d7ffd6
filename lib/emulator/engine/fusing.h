#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace hipshift::emulator {

enum class Fusing { Always, IfOnlyUse };

/// Fuses each sum that allows it with a product of its block, and leaves the host's compiler no such choice:
/// that would depend on the CPU, on the checks and on SIMD.
void fuseProducts(llvm::Function &function, Fusing fusing);

} // namespace hipshift::emulator
