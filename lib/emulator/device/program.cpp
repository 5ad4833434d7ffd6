#include "lib/emulator/device/program.h"

#include "lib/emulator/checks/dropped_atomics.h"
#include "lib/emulator/checks/memory_checks.h"
#include "lib/emulator/checks/simd_accesses.h"
#include "lib/emulator/device/device_services.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/protocol/occupancy.h"
#include "lib/emulator/reuse/repeated_launches.h"
#include "lib/emulator/settings.h"
#include "lib/types/signatures.h"

#include <fmt/ranges.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/MathExtras.h>

#include "lib/emulator/engine/activity.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/observed.h"
#include "lib/emulator/races/instrumentation.h"
#include "lib/emulator/races/launch_watch.h"
#include "lib/support/text.h"
#include <cstring>

namespace hipshift::emulator {
namespace {

Alignment chipsAlignment() { return emulatedChip().isNvidia() ? Alignment::Natural : Alignment::Any; }

void addChecks(llvm::Function &function, const std::vector<Access> &accesses) {
  if (!settings().memoryChecks)
    return;
  addMemoryChecks(accesses, chipsAlignment());
  addDroppedAtomicChecks(function, emulatedChip());
}

/// Groups that are watched for races do not run in SIMD.
void instrumentForSimd(llvm::Function &function) {
  addChecks(function, markForSimd(accessesOf(function, chipsAlignment()), chipsAlignment()));
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (asPrimitive(instruction, primitive::fence) != nullptr)
      instruction->eraseFromParent();
}

void instrument(llvm::Function &function) {
  const std::vector<Access> accesses = accessesOf(function, chipsAlignment());
  addChecks(function, accesses);
  // After the checks, since the watcher reads what an access is about to.
  if (settings().races != protocol::Races::Off)
    addRaceReports(function, accesses);
}

void addLines(const CompiledKernel &kernel, Observations &observations) {
  const std::uint8_t *ran = kernel.blocksRun;
  for (const std::string_view places : splitLines(kernel.placesOfBlocks)) {
    for (const std::string_view place : split(places, '\t'))
      for (const auto &[file, line] : framesOf(place)) {
        observations.lines[file].insert(line);
        if (*ran != 0)
          observations.linesRun[file].insert(line);
      }
    ++ran;
  }
}

/// Only the memory checks keep a kernel to memory that is known. The order of threads decides a race.
bool mayBeReused(const Launch &launch) {
  return settings().reusesLaunches && settings().memoryChecks && launch.kernel->usesOnlyMemory &&
         !raceWasSeen && (launch.observer == nullptr || !launch.observer->isWatching());
}

std::string identityOf(const Launch &launch, const LaunchShape &shape, std::span<const std::byte> arguments) {
  return fmt::format("{} {} {} {} {} {} {}", fmt::ptr(launch.kernel), launch.device, shape.grid, shape.block,
                     shape.dynamicSharedBytes, shape.cooperative,
                     std::string_view(reinterpret_cast<const char *>(arguments.data()), arguments.size()));
}

} // namespace

const KernelMetadata *DeviceProgram::metadata(const std::string &kernel) {
  const std::scoped_lock lock(mutex_);
  return findKernel(kernel);
}

const DeviceVariables &DeviceProgram::variables(int device) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = variables_.try_emplace(device);
  if (isNew)
    entry->second = loadVariables(device);
  return entry->second;
}

DeviceProgram::Versions &DeviceProgram::compiled(const std::string &kernel) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = compiled_.find(kernel); known != compiled_.end())
    return known->second;
  KernelSource source = sourceOf(kernel);
  source.identity += emulatedChip().architecture;
  source.instrument = instrument;
  source.instrumentForSimd = instrumentForSimd;
  source.simdMemory = &simdMemory();
  source.hostFunctions.merge(LaunchWatch::hostFunctions());
  source.hostFunctions.merge(deviceServices());
  source.hostFunctions.merge(memoryCheckHostFunctions());
  source.hostFunctions.merge(droppedAtomicHostFunctions());
  const auto compile = [source](SimdVersion which, const CompiledKernel *first) -> const CompiledKernel & {
    const CompiledKernel &version = compileKernel(source, which, first);
    noteObservationAtEnd([&version](Observations &observations) { addLines(version, observations); });
    return version;
  };
  const CompiledKernel &first = compile(SimdVersion::None, nullptr);
  const auto compileForSimd = [this, compile, &first](SimdVersion which) -> const CompiledKernel & {
    const std::scoped_lock again(mutex_);
    return compile(which, &first);
  };
  const SimdVersion ready = isCompiled(source, SimdVersion::Wide)     ? SimdVersion::Wide
                            : isCompiled(source, SimdVersion::Narrow) ? SimdVersion::Narrow
                                                                      : SimdVersion::None;
  return compiled_.try_emplace(kernel, first, compileForSimd, ready).first->second;
}

Kernel::Kernel(DeviceProgram &program, std::string symbol)
    : program_(program), symbol_(std::move(symbol)), name_(llvm::demangle(symbol_)) {}

unsigned Kernel::blocksPerMultiprocessor(std::uint64_t threads, std::size_t dynamicSharedBytes) const {
  const KernelMetadata &kernel = *metadata();
  return residentBlocks(emulatedChip(), threads, kernel.vectorRegisters,
                        kernel.staticSharedBytes + dynamicSharedBytes);
}

std::function<void()> Kernel::prepare(const LaunchShape &shape, void *const *arguments, int device) const {
  const KernelMetadata &kernel = *metadata();
  std::vector<std::byte> packed(
      kernel.arguments.empty() ? 0 : kernel.arguments.back().offset + kernel.arguments.back().size);
  for (const KernelArgument &argument : kernel.arguments)
    std::memcpy(packed.data() + argument.offset, *arguments++, argument.size);

  const unsigned blocks =
      std::max(blocksPerMultiprocessor(volume(shape.block), shape.dynamicSharedBytes), 1U);
  auto &[compiled, simdChoice] = program_.compiled(symbol_);
  const Launch launch{.kernelName = name_,
                      .kernel = &compiled,
                      .simdChoice = &simdChoice,
                      .grid = shape.grid,
                      .groupSize = shape.block,
                      .waveWidth = emulatedChip().waveWidth,
                      .residentGroups = std::uint64_t{blocks} * emulatedChip().multiprocessors,
                      // The libraries take care that their results do not depend on it.
                      .inOrder =
                          settings().repeatable && compiled.dependsOnOrder && !types::isLibraryKernel(name_),
                      .device = device,
                      .globals = program_.variables(device).table.data(),
                      .accessLimits = Memory::instance().accessLimits(device)};
  return [&program = program_, &kernel, launch, shape, packed = std::move(packed)] {
    static std::atomic<std::uint64_t> launches = 0;
    const activity::Counted running(activity::sureToFinish, launch.kernel->mayWait ? 0 : 1);
    Launch numbered = launch;
    numbered.number = ++launches;
    const auto watch = settings().watchesRaces() ? std::make_unique<LaunchWatch>(numbered) : nullptr;
    numbered.observer = watch.get();
    const auto run = [&] { program.run(numbered, shape, kernel, packed); };
    if (mayBeReused(numbered))
      runOrReuse(identityOf(launch, shape, packed), run);
    else
      run();
    if (watch)
      watch->finish();
  };
}

} // namespace hipshift::emulator
