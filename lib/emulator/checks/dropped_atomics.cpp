#include "lib/emulator/checks/dropped_atomics.h"

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/launch.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

namespace hipshift::emulator {
namespace {

using Update = llvm::AtomicRMWInst;

/// Follows LLVM's back end, which makes a loop of compare-and-swap unless the IR promises that the memory is
/// not fine-grained and the chip has the instruction. The other chips do device-wide atomics in their cache.
bool canBeDropped(const Update &update, const Chip &chip) {
  const bool isCdna = chip.architecture == "gfx90a";
  if ((!isCdna && chip.architecture != "gfx1100") ||
      update.getMetadata("amdgpu.no.fine.grained.memory") == nullptr)
    return false;
  // LLVM makes `or 0` of whatever changes nothing. If its result is unused too, there is nothing to lose.
  if (const auto *operand = llvm::dyn_cast<llvm::Constant>(update.getValOperand());
      update.getOperation() == Update::Or && operand != nullptr && operand->isNullValue() &&
      update.use_empty())
    return false;
  const llvm::Type *type = update.getType();
  switch (update.getOperation()) {
  case Update::Sub:
  case Update::And:
  case Update::Or:
  case Update::Xor:
  case Update::Min:
  case Update::Max:
  case Update::UMin:
  case Update::UMax:
  case Update::UIncWrap:
  case Update::UDecWrap:
    return type->isIntegerTy(32) || type->isIntegerTy(64);
  case Update::FAdd:
    // gfx90a's addition of floats flushes subnormals, so the IR must allow that too.
    if (isCdna && type->isFloatTy())
      return update.getMetadata("amdgpu.ignore.denormal.mode") != nullptr;
    [[fallthrough]];
  case Update::FMin:
  case Update::FMax:
    return isCdna ? type->isDoubleTy() : type->isFloatTy();
  default:
    return false;
  }
}

std::string_view wayToCoarseGrain(const Allocation &allocation) {
  if (allocation.kind == MemoryKind::Pinned)
    return ", or allocate with hipHostMallocNonCoherent";
  const bool takesAdvice = allocation.kind == MemoryKind::Managed && allocation.name.empty();
  return takesAdvice ? ", or call hipMemAdvise with hipMemAdviseSetCoarseGrain" : "";
}

void checkDroppedAtomic(const void *address, std::uint32_t operation, const Context *context,
                        std::uint32_t item, const char *location) {
  thread_local Allocation cleared;
  if (cleared.holds(address, 1))
    return;
  const std::optional<Allocation> allocation = Memory::instance().find(address);
  if (!allocation)
    return;
  if (allocation->isFineGrainedOnHost)
    stopAtFault(fmt::format(
        "atomic {} on {} memory, which {} can drop without an error: PCIe carries only integer addition, "
        "exchange and compare-and-swap. Use device memory or the atomic's _system form{}{}",
        Update::getOperationName(static_cast<Update::BinOp>(operation)).str(),
        allocation->kind == MemoryKind::Managed ? "managed" : "mapped host", emulatedChip().architecture,
        wayToCoarseGrain(*allocation), describeWorkItem(*context, item, location)));
  cleared = *allocation;
}

} // namespace

void addDroppedAtomicChecks(llvm::Function &function, const Chip &chip) {
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    auto *update = llvm::dyn_cast<Update>(instruction);
    if (update == nullptr || update->getPointerAddressSpace() == Shared || !canBeDropped(*update, chip))
      continue;
    KernelBuilder builder(update);
    builder.callHere(
        "emu.check_dropped_atomic", builder.getVoidTy(),
        {builder.addressOf(update->getPointerOperand()), builder.getInt32(update->getOperation())});
  }
}

HostFunctions droppedAtomicHostFunctions() {
  return {{"emu.check_dropped_atomic", addressOf(checkDroppedAtomic)}};
}

} // namespace hipshift::emulator
