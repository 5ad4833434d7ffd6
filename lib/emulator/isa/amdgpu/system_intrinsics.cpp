// Identities, barriers, clocks, address spaces and the calls that the emulator serves itself.

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/launch_data.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/support/text.h"

#include <llvm/IR/Module.h>

namespace hipshift::emulator {
namespace {

using llvm::Value;

Value *lowerValue(llvm::CallInst *call, std::string_view name, KernelBuilder &builder) {
  const auto launchData = [&](std::size_t offset) {
    return builder.CreateAddrSpaceCast(builder.offsetBy(builder.launchData(), offset), call->getType());
  };
  if (name.starts_with("workitem.id."))
    return builder.localId(name.back() - 'x');
  if (name.starts_with("workgroup.id."))
    return builder.groupId(name.back() - 'x');
  if (name == "implicitarg.ptr")
    return launchData(offsetof(LaunchHeader, implicit));
  if (name == "dispatch.ptr")
    return launchData(offsetof(LaunchHeader, packet));
  if (name == "kernarg.segment.ptr")
    return launchData(sizeof(LaunchHeader));
  if (name == "wavefrontsize")
    return builder.getInt32(emulatedChip().waveWidth);
  if (name == "groupstaticsize")
    return builder.CreateSub(builder.contextField(builder.getInt32Ty(), offsetof(Context, sharedBytes)),
                             builder.loadFixed(builder.getInt32Ty(), builder.launchData(),
                                               offsetof(LaunchHeader, implicit.dynamicSharedBytes)));
  if (name == "is.shared")
    return builder.isShared(call->getArgOperand(0));
  if (name == "is.private")
    return builder.isPrivate(call->getArgOperand(0));
  if (name == "s.memtime" || call->getIntrinsicID() == llvm::Intrinsic::readcyclecounter)
    return builder.clock(emulatedChip().clockKilohertz);
  if (name == "s.memrealtime" || call->getIntrinsicID() == llvm::Intrinsic::readsteadycounter)
    return builder.clock(Chip::wallClockKilohertz);
  return nullptr;
}

/// One work-item of each group arrives; the operand is the number of groups less one.
void lowerGridBarrier(llvm::CallInst *call, KernelBuilder &builder) {
  Value *sync =
      builder.loadFixed(builder.getPtrTy(), builder.launchData(), offsetof(LaunchHeader, implicit.gridSync));
  Value *arrivals = builder.offsetBy(sync, offsetof(GridSync, arrivals));
  Value *groups = builder.CreateAdd(call->getArgOperand(0), builder.getInt32(1));
  Value *before = builder.CreateAtomicRMW(llvm::AtomicRMWInst::Add, arrivals, builder.getInt32(1),
                                          llvm::Align(4), llvm::AtomicOrdering::SequentiallyConsistent);
  Value *round = builder.CreateUDiv(before, groups);
  llvm::BasicBlock *wait = call->getParent()->splitBasicBlock(call);
  llvm::BasicBlock *done = wait->splitBasicBlock(call);
  wait->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(wait);
  Value *now = builder.CreateLoad(builder.getInt32Ty(), arrivals, true);
  builder.CreateCondBr(builder.CreateICmpEQ(builder.CreateUDiv(now, groups), round), wait, done);
}

bool isWorkgroupBarrier(const llvm::CallInst *call) {
  return llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->isMinusOne();
}

bool onlyAffectsTiming(std::string_view name) {
  return name.starts_with("s.wait") || name.starts_with("s.sleep") ||
         isOneOf(name, {"s.nop", "s.setprio", "s.prefetch.data", "sched.barrier", "sched.group.barrier",
                        "iglp.opt"});
}

bool lowerEffect(llvm::CallInst *call, std::string_view name, KernelBuilder &builder) {
  // Of a split barrier, the wait stands for both halves.
  if (name == "s.barrier" || (name == "s.barrier.wait" && isWorkgroupBarrier(call)))
    builder.site(SiteKind::Barrier);
  else if (name == "wave.barrier")
    builder.site(SiteKind::Meeting);
  else if (name == "ds.gws.barrier")
    lowerGridBarrier(call, builder);
  else if (name == "s.sendmsg")
    builder.call("emu.amd.serve_hostcalls", builder.getVoidTy(), {});
  else
    return (name == "s.barrier.signal" && isWorkgroupBarrier(call)) || onlyAffectsTiming(name);
  return true;
}

Value *lowerHeapCall(llvm::CallInst *call, KernelBuilder &builder) {
  const llvm::StringRef name = call->getCalledOperand()->getName();
  if (name == "__ockl_dm_alloc" && call->arg_size() == 1)
    return builder.CreateBitOrPointerCast(builder.allocate(call->getArgOperand(0)), call->getType());
  if (name == "__ockl_dm_dealloc" && call->arg_size() == 1)
    return builder.release(call->getArgOperand(0));
  return nullptr;
}

} // namespace

bool lowerSystemIntrinsic(llvm::CallInst *call) {
  const std::string name = amdIntrinsicName(call);
  KernelBuilder builder(call);
  Value *replacement = name.empty() && call->getIntrinsicID() == 0 ? lowerHeapCall(call, builder)
                                                                   : lowerValue(call, name, builder);
  if (replacement == nullptr && !lowerEffect(call, name, builder))
    return false;
  replaceInstruction(call, replacement);
  return true;
}

} // namespace hipshift::emulator
