// A constrained operation only keeps the optimiser from moving it across a change of mode. The machine code
// is that of the plain operation, and no exception traps.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cstring>

namespace hipshift::emulator {
namespace {

/// Not through the builder's own functions, which would fold constants in the default mode.
llvm::Value *plainOperation(llvm::ConstrainedFPIntrinsic *call) {
  KernelBuilder builder(call);
  const llvm::SmallVector<llvm::Value *> operands(call->arg_begin(),
                                                  call->arg_begin() + call->getNonMetadataArgCount());
  if (const auto *comparison = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(call))
    return builder.Insert(new llvm::FCmpInst(comparison->getPredicate(), operands[0], operands[1]));
  const llvm::StringRef name = llvm::Intrinsic::getBaseName(call->getIntrinsicID())
                                   .substr(std::strlen("llvm.experimental.constrained."));
  using Instruction = llvm::Instruction;
  for (unsigned opcode = Instruction::BinaryOpsBegin; opcode < Instruction::BinaryOpsEnd; ++opcode)
    if (name == Instruction::getOpcodeName(opcode))
      return builder.Insert(llvm::BinaryOperator::Create(static_cast<Instruction::BinaryOps>(opcode),
                                                         operands[0], operands[1]));
  for (unsigned opcode = Instruction::CastOpsBegin; opcode < Instruction::CastOpsEnd; ++opcode)
    if (name == Instruction::getOpcodeName(opcode))
      return builder.Insert(
          llvm::CastInst::Create(static_cast<Instruction::CastOps>(opcode), operands[0], call->getType()));
  return builder.CreateIntrinsic(call->getType(), llvm::Intrinsic::lookupIntrinsicID("llvm." + name.str()),
                                 operands);
}

} // namespace

void lowerConstrainedOperations(llvm::Function &function) {
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (auto *call = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(instruction))
      replaceInstruction(call, plainOperation(call));
}

} // namespace hipshift::emulator
