#include "verify/emulator/amd/program.h"

#include "verify/emulator/amd/chips.h"
#include "verify/emulator/amd/cross_lane.h"
#include "verify/emulator/amd/launch_data.h"
#include "verify/emulator/amd/scalar_operations.h"
#include "verify/emulator/amd/services.h"
#include "verify/emulator/amd/translate.h"
#include "verify/emulator/checks/memory_checks.h"
#include "verify/emulator/executor/launch.h"
#include "verify/emulator/runtime/memory.h"
#include "verify/emulator/settings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BLAKE3.h>

namespace hipshift::emu {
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

/// A cooperative launch gets a fresh barrier each time that it runs.
void runCooperatively(Launch launch, std::vector<LaunchHeader> data) {
  Memory &memory = Memory::instance();
  auto *sync =
      new (memory.allocate({.size = sizeof(GridSync), .kind = MemoryKind::Variable, .device = launch.device}))
          GridSync{};
  sync->gridCount = 1;
  sync->groupCount = volume(launch.grid);
  sync->itemsInAll = volume(launch.grid) * volume(launch.groupSize);
  data.front().implicit.gridSync = sync;
  launch.data = std::as_bytes(std::span(data));
  runLaunch(launch);
  memory.release(sync);
}

} // namespace

const CodeObject *DeviceProgram::codeObject() {
  const std::scoped_lock lock(mutex_);
  if (!codeObject_)
    codeObject_ = readCodeObject(bundle_, emulatedChip().architecture);
  return *codeObject_ ? &**codeObject_ : nullptr;
}

const DeviceVariables &DeviceProgram::variables(int device) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = variables_.try_emplace(device);
  if (isNew && codeObject() != nullptr) {
    entry->second = loadVariables(codeObject()->bitcode, device);
    for (const auto &[name, address] : managed_)
      if (const auto pointer = entry->second.byName.find(name); pointer != entry->second.byName.end())
        *reinterpret_cast<void **>(pointer->second.data()) = address;
  }
  return entry->second;
}

void DeviceProgram::bindManagedVariable(std::string name, void *address) {
  managed_[std::move(name)] = address;
}

const CompiledKernel &DeviceProgram::compiled(const std::string &kernel) {
  const std::scoped_lock lock(mutex_);
  const CompiledKernel *&known = compiled_[kernel];
  if (known != nullptr)
    return *known;
  if (digest_.empty())
    digest_ = llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(codeObject()->bitcode)));
  KernelSource source{
      .identity = digest_ + kernel,
      .translate =
          [&](llvm::LLVMContext &context) { return translateKernel(*codeObject(), kernel, context); },
      .instrument = settings().memoryChecks ? addMemoryChecks : nullptr,
      .hostFunctions = scalarOperations()};
  source.hostFunctions.merge(serviceFunctions());
  source.hostFunctions.merge(memoryCheckHostFunctions());
  return *(known = &compileKernel(source));
}

Kernel::Kernel(DeviceProgram &program, std::string symbol)
    : program_(program), symbol_(std::move(symbol)), name_(llvm::demangle(symbol_)) {}

const KernelMetadata *Kernel::metadata() const {
  const CodeObject *object = program_.codeObject();
  if (object == nullptr)
    return nullptr;
  const auto found = object->kernels.find(symbol_);
  return found != object->kernels.end() ? &found->second : nullptr;
}

unsigned Kernel::blocksPerMultiprocessor(std::uint64_t threads, std::size_t dynamicSharedBytes) const {
  const Chip &chip = emulatedChip();
  const std::uint64_t registers = llvm::alignTo(std::max(metadata()->vectorRegisters, 1U), chip.registerStep);
  const std::uint64_t waves = std::min<std::uint64_t>(Chip::mostThreadsPerMultiprocessor / chip.waveWidth,
                                                      chip.vectorRegisters / registers * Chip::simdUnits);
  const std::uint64_t sharedBytes =
      std::max<std::uint64_t>(metadata()->staticSharedBytes + dynamicSharedBytes, 1);
  return std::min(waves / llvm::divideCeil(threads, chip.waveWidth), Chip::sharedBytes / sharedBytes);
}

std::function<void()> Kernel::prepare(const LaunchShape &shape, void *const *arguments, int device) const {
  const KernelMetadata &info = *metadata();
  // Whole headers only for their alignment: the arguments overwrite all but the first.
  const std::size_t argumentBytes =
      info.arguments.empty() ? 0 : info.arguments.back().offset + info.arguments.back().size;
  std::vector<LaunchHeader> data(1 + llvm::divideCeil(argumentBytes, sizeof(LaunchHeader)));
  data.front() = headerFor(shape, info);
  for (std::size_t index = 0; index < info.arguments.size(); ++index)
    std::memcpy(reinterpret_cast<std::byte *>(data.data() + 1) + info.arguments[index].offset,
                arguments[index], info.arguments[index].size);

  const unsigned blocks =
      std::max(blocksPerMultiprocessor(volume(shape.block), shape.dynamicSharedBytes), 1U);
  Launch launch{.kernelName = name_,
                .kernel = &program_.compiled(symbol_),
                .grid = shape.grid,
                .groupSize = shape.block,
                .waveWidth = emulatedChip().waveWidth,
                .sharedBytes = data.front().packet.sharedBytes,
                .residentGroups = std::uint64_t{blocks} * emulatedChip().multiprocessors,
                .device = device,
                .data = {},
                .globals = program_.variables(device).table.data(),
                .accessLimits = Memory::instance().accessLimits(device),
                .crossLaneOperations = crossLaneOperations()};
  if (shape.cooperative)
    return [launch, data = std::move(data)] { runCooperatively(launch, data); };
  return [launch, data = std::move(data)]() mutable {
    launch.data = std::as_bytes(std::span(data));
    runLaunch(launch);
  };
}

} // namespace hipshift::emu
