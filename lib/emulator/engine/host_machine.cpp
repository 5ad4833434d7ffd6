#include "lib/emulator/engine/host_machine.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"
#include "lib/emulator/simd/simd.h"
#include "lib/emulator/stop.h"

#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace hipshift::emulator {
namespace {

/// Past this size the optimiser costs more time than it saves in a typical test.
constexpr unsigned largestOptimisedModule = 30000;

llvm::TargetMachine &hostMachine() {
  static llvm::TargetMachine *const machine = [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
      stopAtUnsupported(std::string("an operation in a kernel, of which LLVM says: ") + reason);
    });
    llvm::orc::JITTargetMachineBuilder builder =
        llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
    // These convert to bfloat16 with subnormals taken for zero, and no result may depend on the host.
    for (const char *feature : {"avx512bf16", "avxneconvert"})
      builder.getFeatures().AddFeature(feature, false);
    builder.setRelocationModel(llvm::Reloc::PIC_).setCodeModel(llvm::CodeModel::Small);
    return llvm::cantFail(builder.createTargetMachine()).release();
  }();
  return *machine;
}

/// `if (i < n)` makes the vectoriser mask every access, which some processors do slowly, although only the
/// grid's last block has a mask that is not full.
void skipFullMasks(llvm::Function &function) {
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    auto *access = llvm::dyn_cast<llvm::CallInst>(instruction);
    const bool loads = access != nullptr && access->getIntrinsicID() == llvm::Intrinsic::masked_load;
    if (access == nullptr || (!loads && access->getIntrinsicID() != llvm::Intrinsic::masked_store))
      continue;
    llvm::Instruction *full = nullptr;
    llvm::Instruction *partial = nullptr;
    llvm::SplitBlockAndInsertIfThenElse(
        KernelBuilder(access).CreateAndReduce(access->getArgOperand(loads ? 1 : 2)), access, &full, &partial);
    if (loads) {
      llvm::PHINode *either = KernelBuilder(access).CreatePHI(access->getType(), 2);
      access->replaceAllUsesWith(either);
      either->addIncoming(access, partial->getParent());
      either->addIncoming(
          KernelBuilder(full).CreateAlignedLoad(access->getType(), access->getArgOperand(0), llvm::Align(1)),
          full->getParent());
    } else {
      KernelBuilder(full).CreateAlignedStore(access->getArgOperand(0), access->getArgOperand(1),
                                             llvm::Align(1));
    }
    access->moveBefore(partial->getIterator());
  }
}

} // namespace

void optimise(llvm::Module &module, std::string_view pipeline) {
  llvm::PipelineTuningOptions tuning;
  // The GPU's compiler has unrolled what it wanted to.
  tuning.LoopUnrolling = false;
  tuning.LoopVectorization = true;
  llvm::PassBuilder builder(&hostMachine(), tuning);
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

void retargetToHost(llvm::Module &module) {
  module.setTargetTriple(hostMachine().getTargetTriple());
  module.setDataLayout(hostMachine().createDataLayout());
}

std::string describeHostMachine() {
  llvm::SmallVector<llvm::StringRef> features;
  hostMachine().getTargetFeatureString().split(features, ',');
  llvm::sort(features);
  return hostMachine().getTargetCPU().str() + llvm::join(features, "");
}

std::vector<char> emitObject(llvm::Module &module) {
  llvm::StripDebugInfo(module);
  std::string problems;
  if (llvm::raw_string_ostream stream(problems); llvm::verifyModule(module, &stream))
    stopAtUnsupported("this kernel, for which it made invalid code: " + problems);

  // The code is optimised already. What is new is the loop over work-items, or the traffic with the frame.
  const bool isSimd = module.getFunction(simdStepName) != nullptr;
  const bool isHuge = module.getInstructionCount() > largestOptimisedModule && !isSimd;
  const bool isPlainLoop = module.getFunction("emu.run_group") != nullptr;
  if (isHuge)
    optimise(module, "always-inline,globaldce");
  else if (isSimd)
    optimise(module, "globaldce,function(mem2reg,adce,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
                     "loop-mssa(licm),early-cse,adce,unreachableblockelim)");
  else if (isPlainLoop)
    optimise(module, "always-inline,globaldce,function(early-cse,loop-mssa(licm),simplifycfg,"
                     "instcombine<no-verify-fixpoint>,loop-mssa(licm),loop-vectorize,"
                     "instcombine<no-verify-fixpoint>,slp-vectorizer,instcombine<no-verify-"
                     "fixpoint>,simplifycfg)");
  else
    optimise(module, "globaldce,function(early-cse,instsimplify,simplifycfg)");
  if (isSimd)
    simd::sinkToUses(*module.getFunction(simdStepName));
  if (isPlainLoop && !isHuge) {
    skipFullMasks(*module.getFunction("emu.run_group"));
    optimise(module, "function(early-cse,jump-threading,simplifycfg)");
  }
  hostMachine().setOptLevel(isHuge ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Default);

  llvm::SmallVector<char, 0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager emitter;
  hostMachine().addPassesToEmitFile(emitter, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
  emitter.run(module);
  return {object.begin(), object.end()};
}

} // namespace hipshift::emulator
