// Loading kernels, and the limits on their launches.

#include "lib/emulator/api/common/kernels.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/ptx/program.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

namespace hipshift::emulator {

void vendor::checkLaunch(const Kernel &kernel, const LaunchShape &shape) {
  // CUDA 13 no longer tells these from other bad arguments.
  constexpr cudaError_t badShape =
      CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
  for (std::size_t axis = 0; axis < shape.grid.size(); ++axis)
    require(shape.grid[axis] - 1 < largestGrid[axis] && shape.block[axis] - 1 < largestBlock[axis], badShape);
  require(volume(shape.block) <= Chip::mostThreadsPerBlock, badShape);
  require(shape.dynamicSharedBytes <= dynamicSharedLimit(kernel));
  require(kernel.blocksPerMultiprocessor(volume(shape.block), 0) > 0, cudaErrorLaunchOutOfResources);
  require(volume(shape.block) <= kernel.metadata()->mostThreads);
}

extern "C" {

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these by name.

/// Streams may use the program to the end, so it is never destroyed.
void *__cudaRegisterFatBinary(const void *wrapper) { return new nvidia::PtxProgram(wrapper); }
void __cudaRegisterFatBinaryEnd(void *) {}
char __cudaInitModule(void *) { return 1; }

void __cudaRegisterManagedVar(DeviceProgram *program, void **pointer, char *, const char *name) {
  const DeviceVariables &variables = program->variables(0);
  if (!variables.byName.contains(name))
    stopAtUnsupported(fmt::format("the managed variable {}, whose PTX is missing from the executable", name));
  const std::span<std::byte> variable = variables.byName.at(name);
  registered().managed[ *pointer = variable.data()] = variable;
}

/// A kernel's handle is its function on the host.
cudaError_t __cudaGetKernel(const void **kernel, const void *function) {
  return api([&] { give(kernel, function); });
}
cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream) {
  return launchKernel(kernel, grid, block, arguments, sharedBytes, stream, false);
}

// NOLINTEND(bugprone-reserved-identifier)

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *launch, const void *function, void **arguments) {
  if (launch == nullptr)
    return remember(cudaErrorInvalidValue);
  bool cooperative = false;
  for (const cudaLaunchAttribute &attribute : std::span(launch->attrs, launch->numAttrs)) {
    if (attribute.id == cudaLaunchAttributeCooperative)
      cooperative = attribute.val.cooperative != 0;
    else if (attribute.id != cudaLaunchAttributeIgnore && attribute.id != cudaLaunchAttributePriority &&
             attribute.id != cudaLaunchAttributeAccessPolicyWindow &&
             attribute.id != cudaLaunchAttributeProgrammaticStreamSerialization)
      stopAtUnsupported(fmt::format("the launch attribute {}", static_cast<int>(attribute.id)));
  }
  return launchKernel(function, launch->gridDim, launch->blockDim, arguments, launch->dynamicSmemBytes,
                      launch->stream, cooperative);
}

cudaError_t cudaFuncSetAttribute(const void *function, cudaFuncAttribute attribute, int value) {
  return api([&] {
    Kernel &kernel = kernelOf(function);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
      return;
    require(static_cast<unsigned>(value) <=
            emulatedChip().shared.mostPerBlock() - kernel.metadata()->staticSharedBytes);
    kernel.chosenSharedLimit = value;
  });
}
}

} // namespace hipshift::emulator
