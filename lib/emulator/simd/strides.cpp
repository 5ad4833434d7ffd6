#include "lib/emulator/simd/strides.h"

namespace hipshift::emulator::simd {

using llvm::Instruction;
using llvm::Value;

void Strides::request(Value *value, std::uint64_t stride) {
  if (!divergence_.varies(value) || !tests_[value].try_emplace(stride).second)
    return;
  if (const std::optional<Source> source = sourceOf(value, stride); source && source->stride)
    request(source->value, *source->stride);
}

std::optional<Strides::Source> Strides::sourceOf(Value *value, std::uint64_t stride) const {
  auto *instruction = llvm::dyn_cast<Instruction>(value);
  const auto varies = [this](const Value *operand) { return divergence_.varies(operand); };
  if (instruction == nullptr || llvm::count_if(instruction->operand_values(), varies) != 1)
    return std::nullopt;
  Value *source = *llvm::find_if(instruction->operand_values(), varies);
  const auto dividedBy = [&](std::uint64_t factor) {
    return Source{source,
                  factor != 0 && stride % factor == 0 ? std::optional(stride / factor) : std::nullopt};
  };
  const auto *constant =
      llvm::dyn_cast<llvm::ConstantInt>(instruction->getOperand(instruction->getNumOperands() - 1));
  const bool isSmall = constant != nullptr && constant->getValue().isIntN(16);
  switch (instruction->getOpcode()) {
  case Instruction::Add:
  case Instruction::AddrSpaceCast:
    return dividedBy(1);
  case Instruction::GetElementPtr:
    return llvm::cast<llvm::GetElementPtrInst>(instruction)->getSourceElementType()->isIntegerTy(8) &&
                   instruction->getOperand(1)->getType()->isIntegerTy(64)
               ? std::optional(dividedBy(1))
               : std::nullopt;
  case Instruction::Sub:
    return source == instruction->getOperand(0) ? std::optional(dividedBy(1)) : std::nullopt;
  case Instruction::Mul:
    return isSmall ? std::optional(dividedBy(constant->getZExtValue())) : std::nullopt;
  case Instruction::Shl:
    return isSmall && constant->getZExtValue() < 16 ? std::optional(dividedBy(1U << constant->getZExtValue()))
                                                    : std::nullopt;
  case Instruction::SExt:
  case Instruction::ZExt:
    return source->getType()->isIntegerTy(32) ? std::optional(dividedBy(1)) : std::nullopt;
  case Instruction::IntToPtr:
  case Instruction::PtrToInt:
    return source->getType()->isIntegerTy(64) || value->getType()->isIntegerTy(64)
               ? std::optional(dividedBy(1))
               : std::nullopt;
  default:
    return std::nullopt;
  }
}

Strides::Test Strides::compareLanes(Value *wide, std::uint64_t stride) const {
  Value *first = builder_.CreateExtractElement(wide, std::uint64_t{0});
  if (first->getType()->isPointerTy())
    wide = builder_.CreatePtrToInt(wide, builder_.wideType(builder_.getInt64Ty()));
  Value *expected = builder_.CreateAdd(builder_.spread(builder_.CreateExtractElement(wide, std::uint64_t{0})),
                                       builder_.steps(wide->getType()->getScalarType(), stride));
  return {first, builder_.CreateIsNull(builder_.maskOf(builder_.CreateICmpNE(wide, expected)))};
}

std::optional<Strides::Test> Strides::derive(Instruction &instruction, const Source &source) const {
  const std::optional<Test> before = source.stride ? test(source.value, *source.stride) : std::nullopt;
  if (!before || !source.stride)
    return std::nullopt;
  Test derived{values_.copy(instruction,
                            [&](Value *operand) {
                              return operand == source.value ? before->first : values_.of(operand);
                            }),
               before->holds};
  // The lanes' 32-bit values must not wrap around.
  if (const bool isSigned = llvm::isa<llvm::SExtInst>(instruction);
      (isSigned || llvm::isa<llvm::ZExtInst>(instruction)) && *source.stride != 0) {
    Value *highest =
        builder_.getInt32((isSigned ? INT32_MAX : UINT32_MAX) - (*source.stride * (builder_.width - 1)));
    derived.holds =
        builder_.CreateAnd(derived.holds, isSigned ? builder_.CreateICmpSLE(before->first, highest)
                                                   : builder_.CreateICmpULE(before->first, highest));
  }
  return derived;
}

void Strides::makeTestsOf(Value *value) {
  const auto requested = tests_.find(value);
  if (requested == tests_.end())
    return;
  for (auto &[stride, made] : requested->second) {
    const std::optional<Source> source = sourceOf(value, stride);
    made =
        source ? derive(*llvm::cast<Instruction>(value), *source) : compareLanes(values_.of(value), stride);
  }
}

std::optional<Strides::Test> Strides::test(Value *value, std::uint64_t stride) const {
  if (divergence_.varies(value))
    return tests_.at(value).at(stride);
  return stride == 0 ? std::optional(Test{values_.of(value), builder_.getTrue()}) : std::nullopt;
}

} // namespace hipshift::emulator::simd
