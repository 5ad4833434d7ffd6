#pragma once

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace hipshift::emulator {

/// A module that has this function is optimised for vectors.
inline constexpr const char *simdStepName = "emu.step_in_simd";

/// Gives a module this machine's triple and data layout.
void retargetToHost(llvm::Module &module);

/// Runs passes, named as LLVM's `opt` names them.
void optimise(llvm::Module &module, std::string_view pipeline);
/// The processor and its features: what an object file from `emitObject` depends on.
std::string describeHostMachine();

} // namespace hipshift::emulator
