#include "lib/emulator/isa/amdgpu/translate.h"

#include "lib/emulator/engine/host_machine.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/device_ir.h"
#include "lib/emulator/isa/amdgpu/launch_data.h"
#include "lib/emulator/stop.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator {
namespace {

/// Makes a kernel without parameters, which reads them from the launch's data.
llvm::Function *takeArgumentsFromLaunch(llvm::Function &kernel, const KernelMetadata &metadata) {
  if (kernel.arg_size() != metadata.arguments.size())
    stopAtUnsupported("a kernel whose metadata and IR list different arguments");
  llvm::Function *entry =
      llvm::Function::Create(llvm::FunctionType::get(kernel.getReturnType(), false),
                             llvm::Function::InternalLinkage, "emu.entry", kernel.getParent());
  entry->splice(entry->end(), &kernel);
  KernelBuilder builder(&entry->getEntryBlock().front());
  for (llvm::Argument &argument : kernel.args()) {
    const std::size_t offset = sizeof(LaunchHeader) + metadata.arguments[argument.getArgNo()].offset;
    argument.replaceAllUsesWith(
        argument.hasByRefAttr()
            ? builder.CreateAddrSpaceCast(builder.offsetBy(builder.launchData(), offset), argument.getType())
            : builder.loadFixed(argument.getType(), builder.launchData(), offset));
  }
  kernel.eraseFromParent();
  return entry;
}

/// A workgroup runs on one host thread, so only wider scopes need the host's fences. Every fence is also a
/// place where a wavefront is expected to be in step.
void lowerSynchronisation(llvm::Instruction *instruction) {
  const std::optional<llvm::SyncScope::ID> scope = llvm::getAtomicSyncScopeID(instruction);
  if (!scope || !instruction->isAtomic())
    return;
  const llvm::StringRef name = instruction->getContext().getSyncScopeName(*scope).value_or("");
  const bool isWide = name.starts_with("agent") || name.empty() || name == "one-as";
  const unsigned flags = synchronisationOf(instruction) | (isWide ? 0U : GroupScope);
  llvm::setAtomicSyncScopeID(instruction, llvm::SyncScope::System);
  if (!llvm::isa<llvm::FenceInst>(instruction))
    return setSynchronisation(instruction, flags);
  KernelBuilder builder(instruction);
  if (isWide || name.starts_with("workgroup"))
    builder.noteFence(flags);
  if (!isWide) {
    builder.site(SiteKind::Meeting);
    instruction->eraseFromParent();
  }
}

void lowerCall(llvm::CallInst *call) {
  if (lowerInlineAssembly(call) || lowerSystemIntrinsic(call) || lowerCrossLaneIntrinsic(call) ||
      lowerMatrixIntrinsic(call) || lowerRegisterRead(call) || lowerArithmeticIntrinsic(call))
    return;
  const llvm::Function *callee = call->getCalledFunction();
  const llvm::StringRef name = callee->getName();
  // The host's floating-point environment is not the wavefront's.
  const bool hostHasIt =
      callee->isIntrinsic() &&
      std::ranges::none_of(std::array{"llvm.amdgcn.", "llvm.fptrunc.round", "llvm.get.rounding",
                                      "llvm.set.rounding", "llvm.get.fp", "llvm.set.fp"},
                           [name](const char *prefix) { return name.starts_with(prefix); });
  if (callee->isDeclaration() && !hostHasIt && !name.starts_with("emu.")) {
    KernelBuilder(call).stop(StopKind::Unsupported,
                             (callee->isIntrinsic() ? "the intrinsic " : "the device function ") +
                                 llvm::demangle(name));
    replaceInstruction(call, nullptr);
  }
}

/// AMD's conventions and attributes mean nothing to the host, and some promise what a faulty program breaks.
void dropAttributes(llvm::Function &function) {
  function.setAttributes({});
  function.setCallingConv(llvm::CallingConv::C);
  function.setComdat(nullptr);
  function.setLinkage(llvm::Function::InternalLinkage);
  function.setDoesNotThrow();
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(instruction)) {
      call->setAttributes({});
      call->setCallingConv(llvm::CallingConv::C);
      call->setTailCall(false);
    }
}

} // namespace

std::string amdIntrinsicName(const llvm::CallInst *call) {
  llvm::StringRef name =
      call->getIntrinsicID() != 0 ? llvm::Intrinsic::getBaseName(call->getIntrinsicID()) : "";
  return name.consume_front("llvm.amdgcn.") ? name.str() : "";
}

KernelModule translateKernel(const CodeObject &object, const std::string &name, llvm::LLVMContext &context) {
  KernelModule translated{.module = openDeviceModule(object.bitcode, context)};
  llvm::Module &module = *translated.module;
  llvm::Function *kernel = module.getFunction(name);
  if (kernel == nullptr)
    stopAtUnsupported("the kernel " + name + ", whose IR is missing from the executable");
  isolateKernel(*kernel);
  // The mode is the wavefront's, so it holds in all that the kernel calls.
  const std::uint32_t mode = initialModeOf(*kernel);
  // From here on, an invariant load is one of the emulator's own and is not checked.
  for (llvm::Function *function : definedFunctions(module))
    for (llvm::Instruction *instruction : instructionsOf(*function))
      instruction->setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);
  translated.kernel = takeArgumentsFromLaunch(*kernel, object.kernels.at(name));
  lowerVariables(module, object.kernels.at(name).staticSharedBytes);
  for (llvm::Function *function : definedFunctions(module)) {
    lowerLayout(*function);
    dropAttributes(*function);
    lowerTraps(*function);
    lowerConstrainedOperations(*function);
    takeOpenChoices(*function);
    applyFloatMode(*function, mode);
    lowerConversionsToIntegers(*function);
    lowerDivisionByZero(*function);
    for (llvm::Instruction *instruction : instructionsOf(*function)) {
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(instruction))
        lowerCall(call);
      else
        lowerSynchronisation(instruction);
    }
    spellOutExponents(*function);
  }
  markLaunchDataFixed(*translated.kernel);
  for (llvm::Function &function : llvm::make_early_inc_range(module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
  retargetToHost(module);
  return translated;
}

} // namespace hipshift::emulator
