#include "lib/emulator/isa/ptx/program.h"

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/ptx/code/variables.h"
#include "lib/emulator/isa/ptx/host/collectives.h"
#include "lib/emulator/isa/ptx/host/host_functions.h"
#include "lib/emulator/isa/ptx/translate.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BLAKE3.h>

namespace hipshift::emulator {

std::string_view defaultChip() { return defaultNvidiaChip; }

namespace nvidia {
namespace {

/// For a kernel without machine code.
constexpr unsigned typicalRegisters = 32;

struct GridWorkspace {
  std::uint32_t bytes = sizeof(GridWorkspace);
  std::uint32_t barrier = 0;
};

/// Inside a function, what is lacking stops the run only if it is reached. Outside, it does at once.
template <class Work> auto orStop(Work work) {
  try {
    return work();
  } catch (const std::runtime_error &error) {
    stopAtUnsupported(error.what());
  }
}

} // namespace

LinkedCode &PtxProgram::code() {
  if (!code_) {
    binary_ = wrapper_ != nullptr ? readFatBinary(wrapper_) : readImage(image_);
    code_.emplace(binary_.units);
  }
  return *code_;
}

const KernelMetadata *PtxProgram::findKernel(const std::string &kernel) {
  if (const auto known = plans_.find(kernel); known != plans_.end())
    return &known->second;
  const Function *function = code().find(kernel).function;
  if (function == nullptr && wrapper_ == nullptr)
    return nullptr;
  if (function == nullptr)
    stopAtUnsupported("the kernel " + kernel + ", whose PTX is missing from the executable");
  KernelPlan &plan = plans_[kernel] = orStop([&] { return planKernel(code(), *function); });

  const Chip &chip = emulatedChip();
  plan.vectorRegisters = binary_.registers[kernel] != 0 ? binary_.registers[kernel] : typicalRegisters;
  const unsigned warps =
      chip.vectorRegisters / llvm::alignTo(plan.vectorRegisters, chip.registerStep) * Chip::simdUnits;
  plan.mostThreads = std::min(plan.mostThreads, warps * chip.waveWidth);
  return &plan;
}

DeviceVariables PtxProgram::loadVariables(int device) {
  DeviceVariables variables =
      orStop([&] { return loadPtxVariables(code(), device, firstVariables_ ? &*firstVariables_ : nullptr); });
  if (!firstVariables_)
    firstVariables_ = variables;
  return variables;
}

KernelSource PtxProgram::sourceOf(const std::string &kernel) {
  if (digest_.empty()) {
    llvm::BLAKE3 hash;
    for (const std::string_view unit : binary_.units)
      hash.update(unit);
    digest_ = llvm::toHex(hash.final());
  }
  HostFunctions functions = arithmeticFunctions();
  functions.merge(systemFunctions());
  functions.merge(textureFunctions());
  functions.merge(asynchronousFunctions());
  return {.identity = digest_ + kernel,
          .translate =
              [&plan = plans_.at(kernel)](llvm::LLVMContext &context) {
                return orStop([&] { return translateKernel(plan, context); });
              },
          .hostFunctions = std::move(functions)};
}

void PtxProgram::run(Launch launch, const LaunchShape &shape, const KernelMetadata &kernel,
                     std::span<const std::byte> arguments) const {
  LaunchHeader header{shape.grid, static_cast<std::uint32_t>(shape.dynamicSharedBytes), nullptr};
  launch.progress = Progress::Independent;
  launch.sharedBytes =
      static_cast<const KernelPlan &>(kernel).dynamicSharedOffset + header.dynamicSharedBytes;
  launch.crossLaneOperations = collectiveOperations();

  std::optional<Scratch<GridWorkspace>> workspace;
  if (shape.cooperative)
    header.gridWorkspace = &*workspace.emplace(launch.device);
  runWith(launch, header, arguments);
}

} // namespace nvidia
} // namespace hipshift::emulator
