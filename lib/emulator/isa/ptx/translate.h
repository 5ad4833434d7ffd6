#pragma once

#include "verify/emulator/executor/compiler.h"
#include "verify/emulator/nvidia/kernel_plan.h"

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace hipshift::emu::nvidia {

/// Turns a kernel's PTX, with all that it calls, into the executor's IR.
KernelModule translateKernel(const KernelPlan &plan, llvm::LLVMContext &context);

// The stages that follow once registers have become values.

/// PTX computes addresses as integers. This finds the object that each comes from, so that an access can be
/// checked against that object's bounds, and the host's optimiser can reason about it.
void recoverPointers(llvm::Function &function);

/// Marks the result of single-precision arithmetic, which on NVIDIA has one NaN only.
llvm::Value *withCanonicalNan(llvm::IRBuilderBase &builder, llvm::Value *result);
/// Replaces the marks by code wherever the bits of a NaN can be seen.
void canonicaliseNans(llvm::Function &function);

} // namespace hipshift::emu::nvidia
