#include "lib/emulator/engine/compiler.h"

#include "lib/emulator/engine/host_machine.h"
#include "lib/emulator/engine/kernel_cache.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/launch.h"
#include "lib/emulator/engine/simd_step.h"
#include "lib/emulator/engine/stages.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>

namespace hipshift::emulator {
namespace {

std::vector<char> compileToObject(const KernelSource &source, SimdVersion version,
                                  const CompiledKernel *first) {
  llvm::LLVMContext context;
  const KernelModule translated = source.translate(context);
  for (llvm::Function *function : definedFunctions(*translated.module))
    removeUndefinedBehaviour(*function);
  inlineCommunication(*translated.kernel);
  const std::vector<llvm::CallInst *> sites = placeSites(*translated.kernel, settings().lockstep);
  if (!settings().observationsFile.empty())
    addCoverage(*translated.module);
  // Checks come before inlining, which would tell them more than the first version's know.
  const std::vector<llvm::Function *> callees =
      first != nullptr ? calleesForSimd(*translated.kernel, mostInstructionsOf(version))
                       : std::vector<llvm::Function *>();
  for (llvm::Function *function : definedFunctions(*translated.module)) {
    const bool runsInSimd =
        first != nullptr && (function == translated.kernel || llvm::is_contained(callees, function));
    (runsInSimd ? source.instrumentForSimd : source.instrument)(*function);
  }
  inlineEverywhere(callees);
  const SimdBuild simd{*source.simdMemory, first != nullptr ? first->frameBytes : 0, version};
  buildEntry(*translated.kernel, sites, first != nullptr ? &simd : nullptr);
  return emitObject(*translated.module);
}

class Linker {
public:
  Linker() {
    llvm::orc::LLJITBuilder builder;
    builder.setPlatformSetUp(llvm::orc::setUpInactivePlatform);
    jit_ = llvm::cantFail(builder.create());
    jit_->getExecutionSession().setErrorReporter([](llvm::Error error) {
      stopAtUnsupported("a function that a kernel calls: " + llvm::toString(std::move(error)));
    });
  }

  const CompiledKernel &link(const std::vector<char> &object, HostFunctions functions) {
    llvm::orc::JITDylib &library = llvm::cantFail(jit_->createJITDylib(std::to_string(libraries_++)));
    library.addToLinkOrder(*jit_->getProcessSymbolsJITDylib());
    functions.merge(engineHostFunctions());
    llvm::orc::SymbolMap symbols;
    for (const auto &[name, address] : functions)
      symbols[jit_->mangleAndIntern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                                              llvm::JITSymbolFlags::Exported};
    llvm::cantFail(library.define(llvm::orc::absoluteSymbols(std::move(symbols))));
    llvm::Error added =
        jit_->addObjectFile(library, llvm::MemoryBuffer::getMemBufferCopy({object.data(), object.size()}));
    llvm::Expected<llvm::orc::ExecutorAddr> address =
        added ? std::move(added) : jit_->lookup(library, kernelSymbol);
    if (!address)
      stopAtUnsupported("this kernel, which does not link: " + llvm::toString(address.takeError()));
    return *address->toPtr<const CompiledKernel *>();
  }

private:
  std::unique_ptr<llvm::orc::LLJIT> jit_;
  unsigned libraries_ = 0;
};

std::string keyOf(const KernelSource &source, SimdVersion version) {
  return source.identity + describeHostMachine() +
         fmt::format("{} {} {} {} {}", static_cast<int>(version), settings().memoryChecks,
                     settings().lockstep, settings().observationsFile.empty(),
                     settings().races == protocol::Races::Off);
}

} // namespace

bool isCompiled(const KernelSource &source, SimdVersion version) { return isCached(keyOf(source, version)); }

const CompiledKernel &compileKernel(const KernelSource &source, SimdVersion version,
                                    const CompiledKernel *first) {
  static std::mutex &mutex = *new std::mutex;
  const std::scoped_lock lock(mutex);
  const std::vector<char> object =
      cachedObject(keyOf(source, version), [&] { return compileToObject(source, version, first); });
  return immortal<Linker>().link(object, source.hostFunctions);
}

} // namespace hipshift::emulator
