#pragma once

#include "lib/emulator/checks/accesses.h"
#include "lib/emulator/engine/kernel_ir.h"

namespace hipshift::emulator {

/// The variable that an access must stay in.
struct Bounds {
  llvm::Value *start;
  llvm::Value *length;
  bool isShared;
};

/// Nothing if the access is to be held to the device's allocations.
std::optional<Bounds> boundsOf(const Access &access, KernelBuilder &builder);

/// Whether `bytes` from `offset` on do not lie within `length`.
llvm::Value *liesOutside(KernelBuilder &builder, llvm::Value *offset, llvm::Value *bytes,
                         llvm::Value *length);
/// Whether they lie in no allocation that the access limits list.
llvm::Value *passesLimit(KernelBuilder &builder, llvm::Value *context, llvm::Value *address,
                         llvm::Value *bytes);

} // namespace hipshift::emulator
