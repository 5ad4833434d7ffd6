#pragma once

#include "lib/emulator/engine/compiler.h"
#include "lib/emulator/isa/amdgpu/code_object.h"

namespace llvm {
class CallInst;
} // namespace llvm

namespace hipshift::emulator {

/// Turns one kernel of a code object, with all that it calls, into the engine's IR.
KernelModule translateKernel(const CodeObject &object, const std::string &name, llvm::LLVMContext &context);

// Its stages, in order.

/// Reads the functions that the kernel can reach and drops the rest. Indirect calls become switches.
void isolateKernel(llvm::Function &kernel);
/// Replaces every variable by its address in the launch.
void lowerVariables(llvm::Module &module, std::uint32_t staticSharedBytes);
/// Computes every address and size in bytes under AMD's data layout, so that the host's can replace it.
void lowerLayout(llvm::Function &function);
/// Tells apart the traps that the optimiser merged, and names their causes.
void lowerTraps(llvm::Function &function);
/// Replaces constrained floating-point operations by plain ones.
void lowerConstrainedOperations(llvm::Function &function);
/// Fuses products with sums as AMD's compiler does, and leaves the host's compiler no choice of its own.
void takeOpenChoices(llvm::Function &function);
/// Makes each operation obey the wavefront's mode, and serves the instructions that read and change it.
void applyFloatMode(llvm::Function &function, std::uint32_t initialMode);
/// Converts floating point to narrow and to 64-bit integers as the machine code does, which does not clamp.
void lowerConversionsToIntegers(llvm::Function &function);
/// Gives a division by zero the result of the machine code.
void lowerDivisionByZero(llvm::Function &function);
/// Replaces ldexp and frexp by arithmetic. It comes last, since other stages make them.
void spellOutExponents(llvm::Function &function);

/// The mode of rounding and of subnormals in which the kernel starts.
std::uint32_t initialModeOf(const llvm::Function &kernel);

/// Each replaces the call and returns true, if it is of its kind.
bool lowerCrossLaneIntrinsic(llvm::CallInst *call);
bool lowerMatrixIntrinsic(llvm::CallInst *call);
bool lowerSystemIntrinsic(llvm::CallInst *call);
bool lowerRegisterRead(llvm::CallInst *call);
bool lowerArithmeticIntrinsic(llvm::CallInst *call);
bool lowerInlineAssembly(llvm::CallInst *call);

/// An AMD intrinsic's name without its prefix and its types, as "ds.bpermute"; empty for any other call.
std::string amdIntrinsicName(const llvm::CallInst *call);

} // namespace hipshift::emulator
