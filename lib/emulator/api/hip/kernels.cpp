// Loading kernels, and the limits on their launches.

#include "lib/emulator/api/common/kernels.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/amdgpu/program.h"
#include "lib/emulator/memory/memory.h"

#include <cstring>

namespace hipshift::emulator {

void vendor::checkLaunch(const Kernel &kernel, const LaunchShape &shape) {
  // ROCm 6 calls an empty launch and too large a block bad arguments.
  const hipError_t badShape = isRocm6() ? hipErrorInvalidValue : hipErrorInvalidConfiguration;
  for (std::size_t axis = 0; axis < shape.grid.size(); ++axis) {
    // A dispatch counts work-items, in 32 bits.
    const std::uint64_t items = std::uint64_t{shape.grid[axis]} * shape.block[axis];
    require(items <= UINT32_MAX, hipErrorInvalidConfiguration);
    require(axis == 0 || emulatedChip().major < 12 || shape.grid[axis] <= 65536,
            hipErrorInvalidConfiguration);
    require(items > 0 && shape.block[axis] <= Chip::mostThreadsPerBlock, badShape);
  }
  require(volume(shape.block) <= Chip::mostThreadsPerBlock, badShape);
  require(shape.dynamicSharedBytes <= emulatedChip().shared.perBlock - kernel.metadata()->staticSharedBytes);
  require(volume(shape.block) <= kernel.metadata()->mostThreads, hipErrorLaunchFailure);
}

extern "C" {

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these by name.

/// Streams may use the program to the end, so it is never destroyed.
void *__hipRegisterFatBinary(const void *wrapper) {
  // A magic number and a version come before the bundle's address.
  return new AmdProgram(static_cast<const void *const *>(wrapper)[1]);
}

void __hipRegisterManagedVar(AmdProgram *program, void **pointer, const void *initial, const char *name,
                             size_t bytes) {
  std::byte *start = Memory::instance().allocate(
      {.size = bytes, .kind = MemoryKind::Managed, .name = name, .isFineGrainedOnHost = true});
  *pointer = std::memcpy(start, initial, bytes);
  registered().managed[start] = {start, bytes};
  program->bindManagedVariable(name, start);
}

// NOLINTEND(bugprone-reserved-identifier)

hipError_t hipFuncSetAttribute(const void *function, hipFuncAttribute attribute, int value) {
  return api([&] {
    const unsigned room = emulatedChip().shared.perBlock - kernelOf(function).metadata()->staticSharedBytes;
    require(attribute >= 0 && attribute <= hipFuncAttributeMax);
    require(attribute != hipFuncAttributePreferredSharedMemoryCarveout || (value >= -1 && value <= 100));
    if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize) {
      require(static_cast<unsigned>(value) <= room);
      // ROCm reports it, and does not hold a launch to it.
      kernelOf(function).chosenSharedLimit = value;
    }
  });
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *function,
                                             size_t sharedBytes, int limit) {
  return api([&] {
    require(blocks != nullptr && threads != nullptr);
    const Kernel &kernel = kernelOf(function);
    const unsigned largest =
        std::min(kernel.metadata()->mostThreads, limit > 0 ? static_cast<unsigned>(limit) : UINT32_MAX);
    give(threads, largest);
    give(blocks, kernel.blocksPerMultiprocessor(largest, sharedBytes) * emulatedChip().multiprocessors);
  });
}
}

} // namespace hipshift::emulator
