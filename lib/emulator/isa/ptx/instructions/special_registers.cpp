#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/ptx/instructions/lowering.h"

namespace hipshift::emulator::nvidia {
namespace {

constexpr int nanosecondKilohertz = 1000000;

Value *fromHeader(KernelBuilder &ir, llvm::Type *type, std::size_t offset) {
  return ir.loadFixed(type, ir.launchData(), offset);
}

Value *readCoordinate(std::string_view name, unsigned axis, KernelBuilder &ir) {
  const std::size_t offset = axis * sizeof(std::uint32_t);
  if (name == "%tid")
    return ir.localId(axis);
  if (name == "%ntid")
    return ir.contextField(ir.getInt32Ty(), offsetof(Context, groupSize) + offset);
  if (name == "%ctaid")
    return ir.groupId(axis);
  return name == "%nctaid" ? fromHeader(ir, ir.getInt32Ty(), offsetof(LaunchHeader, grid) + offset) : nullptr;
}

Value *readLaneMask(std::string_view relation, KernelBuilder &ir) {
  Value *own = ir.CreateShl(ir.getInt32(1), ir.CreateAnd(ir.item(), 31));
  Value *below = ir.CreateSub(own, ir.getInt32(1));
  if (relation == "lt" || relation == "ge")
    return relation == "lt" ? below : ir.CreateNot(below);
  if (relation == "le" || relation == "gt")
    return relation == "le" ? ir.CreateOr(below, own) : ir.CreateNot(ir.CreateOr(below, own));
  return relation == "eq" ? own : nullptr;
}

Value *readPlace(std::string_view name, KernelBuilder &ir) {
  const Chip &chip = emulatedChip();
  if (name == "WARP_SZ")
    return ir.getInt32(chip.waveWidth);
  if (name == "%laneid")
    return ir.CreateAnd(ir.item(), 31);
  if (name == "%warpid")
    return ir.CreateLShr(ir.item(), 5);
  if (name == "%nwarpid")
    return ir.getInt32(chip.mostThreadsPerMultiprocessor / chip.waveWidth);
  if (name == "%nsmid")
    return ir.getInt32(chip.multiprocessors);
  if (name != "%smid")
    return nullptr;
  Value *block = ir.getInt32(0);
  for (const unsigned axis : {2U, 1U, 0U})
    block = ir.CreateAdd(ir.CreateMul(block, readCoordinate("%nctaid", axis, ir)), ir.groupId(axis));
  return ir.CreateURem(block, ir.getInt32(chip.multiprocessors));
}

Value *readClock(std::string_view name, KernelBuilder &ir) {
  if (!name.starts_with("%clock") && !name.starts_with("%globaltimer"))
    return nullptr;
  Value *ticks = ir.clock(name.starts_with("%clock") ? emulatedChip().clockKilohertz : nanosecondKilohertz);
  return name.ends_with("_hi") ? ir.CreateLShr(ticks, 32) : ticks;
}

Value *readLaunch(std::string_view name, FunctionScope &scope) {
  KernelBuilder &ir = scope.builder;
  constexpr std::size_t workspace = offsetof(LaunchHeader, gridWorkspace);
  if (name == "%envreg1" || name == "%envreg2")
    return fromHeader(ir, ir.getInt32Ty(),
                      name == "%envreg1" ? workspace + sizeof(std::uint32_t) : workspace);
  if (name == "%gridid")
    return ir.launchNumber();
  if (name == "%dynamic_smem_size")
    return fromHeader(ir, ir.getInt32Ty(), offsetof(LaunchHeader, dynamicSharedBytes));
  if (name == reservedSharedRegister)
    return ir.addressOf(ir.sharedVariable(0, reservedSharedBytes));
  return nullptr;
}

} // namespace

Value *readSpecialRegister(std::string_view name, FunctionScope &scope) {
  KernelBuilder &ir = scope.builder;
  if (name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z"))
    return readCoordinate(name.substr(0, name.size() - 2), name.back() - 'x', ir);
  if (name.starts_with("%lanemask_"))
    return readLaneMask(name.substr(name.size() - 2), ir);
  if (Value *place = readPlace(name, ir))
    return place;
  Value *ticks = readClock(name, ir);
  return ticks != nullptr ? ticks : readLaunch(name, scope);
}

} // namespace hipshift::emulator::nvidia
