#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/MathExtras.h>

namespace hipshift::emulator {

/// The bits of a hardware register that an s_getreg or s_setreg names.
struct RegisterField {
  unsigned hardwareRegister;
  unsigned offset;
  std::uint32_t mask;

  static RegisterField of(const llvm::CallInst *call) {
    const unsigned selector = llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue();
    const unsigned offset = selector >> 6 & 31;
    return {selector & 63, offset,
            llvm::maskTrailingOnes<std::uint32_t>((selector >> 11 & 31) + 1) << offset};
  }
};

} // namespace hipshift::emulator
