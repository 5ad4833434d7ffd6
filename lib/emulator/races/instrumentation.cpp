#include "lib/emulator/races/instrumentation.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"
#include "lib/emulator/races/access_flags.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

namespace hipshift::emulator {
namespace {

using llvm::Instruction;
using llvm::Value;

/// The front ends compute addresses anew in each round, even those that never change.
bool staysTheSame(const Value *value, const llvm::Loop &loop, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  const auto *instruction = llvm::dyn_cast<Instruction>(value);
  if (instruction == nullptr || !loop.contains(instruction))
    return true;
  if (depth == deepest || llvm::isa<llvm::PHINode>(instruction) ||
      (llvm::isa<llvm::LoadInst>(instruction) &&
       !instruction->hasMetadata(llvm::LLVMContext::MD_invariant_load)))
    return false;
  return llvm::all_of(instruction->operands(),
                      [&](const Value *operand) { return staysTheSame(operand, loop, depth + 1); });
}

/// What was only moved, or is a constant, says nothing of its type.
std::uint32_t computedType(const Value *value) {
  while (llvm::isa<llvm::BitCastInst, llvm::InsertElementInst, llvm::ExtractElementInst, llvm::FreezeInst>(
      value))
    value = llvm::cast<Instruction>(value)->getOperand(llvm::isa<llvm::InsertElementInst>(value) ? 1 : 0);
  if (llvm::isa<llvm::LoadInst, llvm::Constant>(value))
    return 0;
  const llvm::Type *type = value->getType()->getScalarType();
  return type->isDoubleTy()  ? access::StoresDouble
         : type->isFloatTy() ? access::StoresFloat
         : type->isHalfTy()  ? access::StoresHalf
                             : access::StoresInteger;
}

std::uint32_t flagsOfOrder(unsigned synchronisation) {
  return ((synchronisation & GroupScope) != 0 ? access::WithinGroup : 0U) |
         ((synchronisation & Acquires) != 0 ? access::Acquires : 0U) |
         ((synchronisation & Releases) != 0 ? access::Releases : 0U);
}

bool isInToolchainHeader(const llvm::DILocation *place) {
  return place != nullptr && isToolchainHeader((place->getDirectory() + "/" + place->getFilename()).str());
}

std::uint32_t flagsOf(const Access &access, const llvm::LoopInfo &loops) {
  const Instruction *instruction = access.instruction;
  const llvm::DILocation *place = instruction->getDebugLoc();
  const bool isUpdate = isAtomicUpdate(*instruction);
  std::uint32_t flags = (access.writes ? access::Writes : 0U) |
                        (!access.writes || isUpdate ? access::Reads : 0U) |
                        (!instruction->use_empty() ? access::IsUsed : 0U) |
                        (programFrames(place).empty() ? access::InLibrary : 0U);
  const auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(instruction);
  if (isUpdate ? update != nullptr && update->getOperation() == llvm::AtomicRMWInst::Xchg
               : isInToolchainHeader(place) || llvm::isa<llvm::MemIntrinsic>(instruction))
    flags |= access::MayBeFresh;
  if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction))
    flags |= computedType(store->getValueOperand());
  if (!isCommunicating(*instruction))
    return flags;

  const unsigned synchronisation = synchronisationOf(instruction);
  // The vendors' libraries build their own atomics from volatile accesses.
  const bool isVolatile = (synchronisation & OnlyVolatile) != 0 && !isInToolchainHeader(place);
  const llvm::Loop *loop = loops.getLoopFor(instruction->getParent());
  const bool polls = !instruction->use_empty() && loop != nullptr && staysTheSame(access.pointer, *loop);
  return flags | flagsOfOrder(synchronisation) | (isVolatile ? access::Volatile : access::Atomic) |
         (polls ? access::Polls : 0U) |
         (llvm::isa<llvm::AtomicCmpXchgInst>(instruction) ? access::Compares : 0U);
}

/// Continues in a block that runs only for a group that is watched, and returns its observer.
Value *enterIfWatched(KernelBuilder &builder) {
  Value *observer = builder.contextField(builder.getPtrTy(), offsetof(Context, observer));
  builder.enterUnlikely(builder.CreateIsNotNull(observer));
  return observer;
}

Value *valueOf(const Access &access) {
  if (auto *store = llvm::dyn_cast<llvm::StoreInst>(access.instruction))
    return store->getValueOperand();
  auto *exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(access.instruction);
  return exchange != nullptr ? exchange->getCompareOperand() : nullptr;
}

void report(const Access &access, std::uint32_t flags) {
  constexpr unsigned wordBits = 64;
  KernelBuilder builder(access.instruction);
  Value *observer = enterIfWatched(builder);
  Value *address = builder.addressOf(access.pointer);
  const auto call = [&](Value *at, Value *bytes, Value *value, std::uint32_t more) {
    builder.call(
        "emu.watch_access", builder.getVoidTy(),
        {observer, at, bytes, value, builder.getInt32(flags | more), builder.item(), builder.location()});
  };
  Value *value = valueOf(access);
  if (value != nullptr && value->getType()->isPointerTy())
    value = builder.CreatePtrToInt(value, builder.getInt64Ty());
  const unsigned bits = value != nullptr ? value->getType()->getPrimitiveSizeInBits().getFixedValue() : 0;
  if (bits == 0 || bits % 8 != 0)
    return call(address, builder.CreateZExt(access.bytes, builder.getInt64Ty()), builder.getInt64(0), 0);
  value = builder.CreateBitCast(value, builder.getIntNTy(bits));
  for (unsigned done = 0; done < bits; done += wordBits)
    call(builder.CreateAdd(address, builder.getInt64(done / 8)),
         builder.getInt64(std::min(bits - done, wordBits) / 8),
         builder.CreateZExtOrTrunc(builder.CreateLShr(value, done), builder.getInt64Ty()), access::HasValue);
}

bool isWorthWatching(const Access &access) {
  // A load that the compiler made ahead of its condition has lost its line.
  return access.pointer->getType()->getPointerAddressSpace() != Private &&
         !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(access.pointer, 0)) &&
         (access.writes || access.instruction->getDebugLoc() || isCommunicating(*access.instruction));
}

} // namespace

void addRaceReports(llvm::Function &function, const std::vector<Access> &accesses) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  // The loops are known only until the first block is split.
  std::vector<std::pair<const Access *, std::uint32_t>> watched;
  for (const Access &access : accesses)
    if (isWorthWatching(access))
      watched.emplace_back(&access, flagsOf(access, loops));
  for (const auto &[access, flags] : watched)
    report(*access, flags);

  for (Instruction *instruction : instructionsOf(function))
    if (asPrimitive(instruction, primitive::fence) != nullptr) {
      KernelBuilder builder(instruction);
      Value *observer = enterIfWatched(builder);
      const unsigned synchronisation =
          llvm::cast<llvm::ConstantInt>(instruction->getOperand(0))->getZExtValue();
      builder.call("emu.watch_fence", builder.getVoidTy(),
                   {observer, builder.getInt32(flagsOfOrder(synchronisation)), builder.item()});
      instruction->eraseFromParent();
    }
}

} // namespace hipshift::emulator
