// Loading kernels, and the limits on their launches.

#include "lib/emulator/api/common/kernels.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/amdgpu/program.h"
#include "lib/emulator/memory/memory.h"

#include <cstring>

namespace hipshift::emulator {

void vendor::checkLaunch(const Kernel &kernel, const LaunchShape &shape) {
  for (std::size_t axis = 0; axis < shape.grid.size(); ++axis) {
    // A dispatch counts work-items, in 32 bits.
    const std::uint64_t items = std::uint64_t{shape.grid[axis]} * shape.block[axis];
    require(items > 0 && items <= UINT32_MAX && shape.block[axis] <= Chip::mostThreadsPerBlock,
            hipErrorInvalidConfiguration);
  }
  require(volume(shape.block) <= Chip::mostThreadsPerBlock, hipErrorInvalidConfiguration);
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
  std::byte *start = Memory::instance().allocate({.size = bytes, .kind = MemoryKind::Managed, .name = name});
  *pointer = std::memcpy(start, initial, bytes);
  registered().managed[start] = {start, bytes};
  program->bindManagedVariable(name, start);
}

// NOLINTEND(bugprone-reserved-identifier)

hipError_t hipFuncSetAttribute(const void *function, hipFuncAttribute attribute, int value) {
  return api([&] {
    const unsigned room = emulatedChip().shared.perBlock - kernelOf(function).metadata()->staticSharedBytes;
    require(attribute != hipFuncAttributeMaxDynamicSharedMemorySize || static_cast<unsigned>(value) <= room);
  });
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *function,
                                             size_t sharedBytes, int limit) {
  return api([&] {
    const Kernel &kernel = kernelOf(function);
    const unsigned largest =
        std::min(kernel.metadata()->mostThreads, limit > 0 ? static_cast<unsigned>(limit) : UINT32_MAX);
    give(threads, largest);
    give(blocks, kernel.blocksPerMultiprocessor(largest, sharedBytes) * emulatedChip().multiprocessors);
  });
}
}

} // namespace hipshift::emulator
