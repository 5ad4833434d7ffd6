#include "lib/emulator/isa/amdgpu/program.h"

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/amdgpu/cross_lane.h"
#include "lib/emulator/isa/amdgpu/float_mode.h"
#include "lib/emulator/isa/amdgpu/hostcalls.h"
#include "lib/emulator/isa/amdgpu/launch_data.h"
#include "lib/emulator/isa/amdgpu/scalar_operations.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/emulator/isa/amdgpu/variables.h"
#include "lib/emulator/memory/memory.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BLAKE3.h>

namespace hipshift::emulator {
namespace {

LaunchHeader headerFor(const LaunchShape &shape, const KernelMetadata &metadata) {
  LaunchHeader header{};
  header.implicit.groupCount = shape.grid;
  for (std::size_t axis = 0; axis < shape.grid.size(); ++axis) {
    header.implicit.groupSize[axis] = header.packet.groupSize[axis] = shape.block[axis];
    header.packet.itemCount[axis] = shape.grid[axis] * shape.block[axis];
  }
  header.implicit.dimensions = header.packet.dimensions = shape.grid.size();
  header.implicit.hostcallBuffer = metadata.usesHostcalls ? hostcallBuffer() : nullptr;
  header.implicit.dynamicSharedBytes = shape.dynamicSharedBytes;
  header.packet.privateBytes = metadata.privateBytes;
  header.packet.sharedBytes = metadata.staticSharedBytes + shape.dynamicSharedBytes;
  return header;
}

} // namespace

std::string_view defaultChip() { return "gfx942"; }

const CodeObject *AmdProgram::codeObject() {
  if (!codeObject_)
    if (const std::string_view bytes =
            codeObjectIn(static_cast<const char *>(bundle_), emulatedChip().architecture);
        !bytes.empty())
      codeObject_ = readCodeObject(bytes);
  return codeObject_ ? &*codeObject_ : nullptr;
}

const KernelMetadata *AmdProgram::findKernel(const std::string &kernel) {
  const CodeObject *object = codeObject();
  return object != nullptr && object->kernels.contains(kernel) ? &object->kernels.at(kernel) : nullptr;
}

DeviceVariables AmdProgram::loadVariables(int device) {
  if (codeObject() == nullptr)
    return {};
  DeviceVariables variables = loadAmdVariables(codeObject()->bitcode, device);
  for (const auto &[name, address] : managed_)
    if (const auto pointer = variables.byName.find(name); pointer != variables.byName.end())
      *reinterpret_cast<void **>(pointer->second.data()) = address;
  return variables;
}

KernelSource AmdProgram::sourceOf(const std::string &kernel) {
  if (digest_.empty())
    digest_ = llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(codeObject()->bitcode)));
  HostFunctions functions = scalarOperations();
  functions["emu.amd.serve_hostcalls"] = addressOf(serveHostcalls);
  functions[directedMultiplyAddName] = addressOf(directedMultiplyAdd);
  return {.identity = digest_ + kernel,
          .translate =
              [this, kernel](llvm::LLVMContext &context) {
                return translateKernel(*codeObject(), kernel, context);
              },
          .hostFunctions = std::move(functions)};
}

void AmdProgram::run(Launch launch, const LaunchShape &shape, const KernelMetadata &kernel,
                     std::span<const std::byte> arguments) const {
  LaunchHeader header = headerFor(shape, kernel);
  launch.sharedBytes = header.packet.sharedBytes;
  launch.crossLaneOperations = crossLaneOperations();

  std::optional<Scratch<GridSync>> sync;
  if (shape.cooperative) {
    GridSync &barrier = *sync.emplace(launch.device);
    barrier.gridCount = 1;
    barrier.groupCount = volume(launch.grid);
    barrier.itemsInAll = volume(launch.grid) * volume(launch.groupSize);
    header.implicit.gridSync = &barrier;
  }
  runWith(launch, header, arguments);
}

} // namespace hipshift::emulator
