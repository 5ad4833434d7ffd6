#pragma once

#include "lib/emulator/engine/kernel_ir.h"

namespace hipshift::emulator {

/// Computes which lane each lane reads in the instructions with a fixed pattern. A number past the
/// wavefront's end stands for none.
class LaneRoutes {
public:
  LaneRoutes(KernelBuilder &builder, llvm::Value *lane) : builder_(builder), lane_(lane) {}

  llvm::Value *swizzle(unsigned pattern);
  /// Null for an unknown control.
  llvm::Value *dpp(unsigned control, unsigned width);
  /// Each of `count` neighbours, 4 or 8, has its own bits of `selectors`.
  llvm::Value *amongNeighbours(unsigned count, unsigned selectors);

private:
  llvm::Value *plus(unsigned distance) { return builder_.CreateAdd(lane_, builder_.getInt32(distance)); }
  /// These bits of `other`, and the lane's own for the rest.
  llvm::Value *withBits(unsigned bits, llvm::Value *other);
  llvm::Value *ifInSameRow(llvm::Value *source);

  KernelBuilder &builder_;
  llvm::Value *lane_;
};

} // namespace hipshift::emulator
