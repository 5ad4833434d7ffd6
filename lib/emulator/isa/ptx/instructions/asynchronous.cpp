// Asynchronous copies, and the barriers in shared memory that can wait for them.

#include "lib/emulator/isa/ptx/instructions/addresses.h"

namespace hipshift::emulator::nvidia {
namespace {

void callForThread(KernelBuilder &ir, llvm::StringRef name, llvm::SmallVector<Value *> arguments = {}) {
  arguments.append({ir.context(), ir.item()});
  ir.call(name, ir.getVoidTy(), arguments);
}

Value *changeBarrier(KernelBuilder &ir, llvm::StringRef name, llvm::Type *result,
                     llvm::SmallVector<Value *> arguments) {
  arguments[0] = ir.CreateAddrSpaceCast(arguments[0], ir.getPtrTy());
  llvm::CallInst *call = ir.call(name, result, arguments);
  call->addFnAttr(llvm::Attribute::get(ir.getContext(), updatesAtomically));
  call->addDereferenceableParamAttr(0, sizeof(std::uint64_t));
  setSynchronisation(call, Releases | GroupScope);
  return call;
}

/// What is null is none.
struct BarrierUpdate {
  Value *arrivals = nullptr;
  Value *leavers = nullptr;
  Value *bytes = nullptr;
};

Value *updateBarrier(KernelBuilder &ir, Value *barrier, const BarrierUpdate &update) {
  const auto orZero = [&](Value *amount) { return amount != nullptr ? amount : ir.getInt32(0); };
  return changeBarrier(ir, "emu.ptx.update_barrier", ir.getInt64Ty(),
                       {barrier, orZero(update.arrivals), orZero(update.leavers), orZero(update.bytes)});
}

void testPhase(Lowering &it, AddressSpace space) {
  KernelBuilder &ir = it.ir;
  llvm::LoadInst *word = ir.CreateAlignedLoad(ir.getInt64Ty(), pointerOf(it, 1, space), llvm::Align(8));
  word->setAtomic(llvm::AtomicOrdering::Acquire);
  setSynchronisation(word, Acquires | GroupScope);
  Value *awaited =
      it.take("parity") ? ir.CreateTrunc(it.read(2, u32), ir.getInt1Ty()) : ir.CreateIsNeg(it.read(2, u64));
  it.give(predicate, ir.CreateICmpNE(ir.CreateIsNeg(word), awaited));
}

void memoryBarrier(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const AddressSpace space = takeSpace(it);
  need(it.take("b64"));
  it.takeOneOf({"release", "acquire", "relaxed"});
  takeScopeAndHints(it);
  if (const std::string_view way = it.takeOneOf({"arrive", "arrive_drop"}); !way.empty()) {
    it.take("noComplete");
    const bool expectsBytes = it.take("expect_tx");
    Value *count = it.operandCount() > 2 && !expectsBytes ? it.read(2, u32) : ir.getInt32(1);
    it.give(u64, updateBarrier(
                     ir, pointerOf(it, 1, space),
                     {count, way == "arrive" ? nullptr : count, expectsBytes ? it.read(2, u32) : nullptr}));
  } else if (const std::string_view change = it.takeOneOf({"expect_tx", "complete_tx"}); !change.empty()) {
    updateBarrier(ir, pointerOf(it, 0, space),
                  {.bytes = change == "expect_tx" ? it.read(1, u32) : ir.CreateNeg(it.read(1, u32))});
  } else if (!it.takeOneOf({"test_wait", "try_wait"}).empty()) {
    testPhase(it, space);
  } else if (it.take("init")) {
    changeBarrier(ir, "emu.ptx.start_barrier", ir.getVoidTy(), {pointerOf(it, 0, space), it.read(1, u32)});
  } else if (it.take("pending_count")) {
    it.give(u32, ir.call("emu.ptx.pending_arrivals", ir.getInt32Ty(), {it.read(1, u64)}));
  } else {
    need(it.take("inval"));
  }
}

/// libcu++ uses this form on Hopper. It lands at once.
void copyInBulk(Lowering &it) {
  KernelBuilder &ir = it.ir;
  need(takeSpace(it) == Global);
  need(takeSpace(it) == Shared && it.take("mbarrier::complete_tx::bytes"));
  Value *bytes = it.read(2, u32);
  ir.CreateMemCpy(pointerOf(it, 0, Shared), {}, pointerOf(it, 1, Global), {}, bytes);
  updateBarrier(ir, pointerOf(it, 3, Shared), {.bytes = ir.CreateNeg(bytes)});
}

/// What the source lacks is filled with zeros.
void startCopy(Lowering &it) {
  KernelBuilder &ir = it.ir;
  need(takeSpace(it) == Global);
  need(takeSpace(it) == Shared);
  const std::size_t operands = it.operandCount() - (it.take("L2::cache_hint") ? 1 : 0);
  it.take("cg");
  takeScopeAndHints(it);
  Value *bytes = it.read(2, u32);
  need(llvm::isa<llvm::ConstantInt>(bytes) && llvm::cast<llvm::ConstantInt>(bytes)->getZExtValue() <= 16);
  Value *taken = operands > 3 ? it.read(3, u32) : bytes;
  // A predicate in that place says whether to take nothing.
  if (const auto last = operands > 3 ? it.scope.find(it.operand(3).text) : std::nullopt;
      last && last->type == ir.getInt1Ty())
    taken = ir.CreateSelect(it.read(3, predicate), ir.getInt32(0), bytes);
  Value *destination = pointerOf(it, 0, Shared);
  ir.CreateMemSet(destination, ir.getInt8(0), bytes, {});
  ir.CreateMemCpy(destination, {}, pointerOf(it, 1, Global), {}, taken);
  callForThread(ir, "emu.ptx.defer_copy", {ir.CreateAddrSpaceCast(destination, ir.getPtrTy()), bytes});
}

void copy(Lowering &it) {
  KernelBuilder &ir = it.ir;
  need(it.take("async"));
  if (it.take("bulk")) {
    copyInBulk(it);
  } else if (it.take("commit_group")) {
    callForThread(ir, "emu.ptx.commit_copies");
  } else if (it.take("wait_group")) {
    callForThread(ir, "emu.ptx.await_copies", {it.read(0, u32)});
  } else if (it.take("wait_all")) {
    callForThread(ir, "emu.ptx.land_all_copies");
  } else if (it.take("mbarrier")) {
    need(it.take("arrive") && it.take("b64"));
    callForThread(ir, "emu.ptx.land_all_copies");
    Value *barrier = pointerOf(it, 0, takeSpace(it));
    updateBarrier(ir, barrier, {.arrivals = ir.getInt32(it.take("noinc") ? 1 : 0)});
  } else {
    startCopy(it);
  }
}

} // namespace

Handlers asynchronousInstructions() { return {{"cp", copy}, {"mbarrier", memoryBarrier}}; }

} // namespace hipshift::emulator::nvidia
