#pragma once

namespace llvm {
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

// The stages of a translation that follow once registers have become values.
namespace hipshift::emulator::nvidia {

/// PTX computes addresses as integers. This finds the object that each comes from, so that an access can be
/// checked against that object's bounds, and the host's optimiser can reason about it.
void recoverPointers(llvm::Function &function);

/// Marks the result of single-precision arithmetic, which on NVIDIA has one NaN only.
llvm::Value *withCanonicalNan(llvm::IRBuilderBase &builder, llvm::Value *result);
/// Replaces the marks by code wherever the bits of a NaN can be seen.
void canonicaliseNans(llvm::Function &function);

} // namespace hipshift::emulator::nvidia
