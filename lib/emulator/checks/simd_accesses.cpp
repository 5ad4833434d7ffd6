#include "lib/emulator/checks/simd_accesses.h"

#include "lib/emulator/checks/bounds.h"

namespace hipshift::emulator {
namespace {

using llvm::Value;

/// The operands of a mark, after the pointer.
enum Detail : unsigned { Flags, Start, Length, ContextPointer, FirstItem, Location };

bool isPlainAccess(llvm::Instruction *instruction) {
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) || instruction->isAtomic())
    return false;
  llvm::Type *element = llvm::getLoadStoreType(instruction)->getScalarType();
  const unsigned bits = element->getScalarSizeInBits();
  return element->isPointerTy() || (bits >= 8 && llvm::isPowerOf2_32(bits));
}

class CheckedMemory final : public simd::Memory {
public:
  Value *isClear(llvm::IRBuilderBase &at, const simd::Access &access, Value *pointer,
                 unsigned count) const override {
    const std::uint64_t flags = flagsOf(access);
    KernelBuilder builder(at.GetInsertBlock());
    if ((flags & lane_access::InPrivate) != 0)
      return builder.getFalse();
    Value *address = builder.addressOf(pointer);
    Value *bytes = builder.getInt64(access.bytes * count);
    Value *isUnsure = (flags & lane_access::InShared) != 0
                          ? liesOutside(builder, builder.CreateSub(address, access.detail(Start)), bytes,
                                        access.detail(Length))
                          : passesLimit(builder, access.detail(ContextPointer), address, bytes);
    if ((flags & lane_access::Aligned) != 0)
      isUnsure =
          builder.CreateOr(isUnsure, builder.CreateIsNotNull(builder.CreateAnd(address, access.bytes - 1)));
    return builder.CreateNot(isUnsure);
  }

  [[nodiscard]] bool mayBeFar(const simd::Access &access) const override {
    return (flagsOf(access) & (lane_access::InShared | lane_access::InPrivate)) == 0;
  }

  void accessEach(llvm::IRBuilderBase &at, const simd::Access &access, Value *addresses, Value *values,
                  Value *mask) const override {
    KernelBuilder builder(at.GetInsertBlock());
    builder.call("emu.access_lanes", builder.getVoidTy(),
                 {addresses, values, mask, builder.getInt32(access.bytes), access.detail(Flags),
                  access.detail(ContextPointer), access.detail(Start), access.detail(Length),
                  access.detail(FirstItem), access.detail(Location)});
  }

private:
  static std::uint64_t flagsOf(const simd::Access &access) {
    return llvm::cast<llvm::ConstantInt>(access.detail(Flags))->getZExtValue();
  }
};

void mark(const Access &access, Alignment alignment) {
  KernelBuilder builder(access.instruction);
  const std::optional<Bounds> bounds = boundsOf(access, builder);
  std::uint32_t flags = (access.writes ? lane_access::Writes : 0U) |
                        (alignment == Alignment::Natural ? lane_access::Aligned : 0U);
  if (bounds)
    flags |= bounds->isShared ? lane_access::InShared : lane_access::InPrivate;
  llvm::Type *type = access.pointer->getType();
  Value *marked = builder.callHere(simd::accessMark + std::to_string(type->getPointerAddressSpace()), type,
                                   {access.pointer, builder.getInt32(flags),
                                    bounds ? builder.addressOf(bounds->start) : builder.getInt64(0),
                                    bounds ? bounds->length : builder.getInt64(0)});
  access.instruction->setOperand(access.writes ? 1 : 0, marked);
}

} // namespace

std::vector<Access> markForSimd(const std::vector<Access> &accesses, Alignment alignment) {
  std::vector<Access> others;
  for (const Access &access : accesses)
    if (isPlainAccess(access.instruction))
      mark(access, alignment);
    else
      others.push_back(access);
  return others;
}

const simd::Memory &simdMemory() {
  static const CheckedMemory &memory = *new CheckedMemory;
  return memory;
}

} // namespace hipshift::emulator
