// What the compiler's own code calls to register and launch kernels, and the queries about them.

#include "verify/emulator/amd/chips.h"
#include "verify/emulator/amd/program.h"
#include "verify/emulator/hip/api.h"
#include "verify/emulator/runtime/memory.h"
#include "verify/emulator/stop.h"

#include <cstring>
#include <utility>

namespace hipshift::emu {
namespace {

/// Filled while the executable and its libraries are loaded.
struct Registrations {
  struct Variable {
    DeviceProgram *program;
    std::string name;
  };

  std::list<DeviceProgram> programs;
  std::map<const void *, Kernel> kernels;
  std::map<const void *, Variable> variables;
  std::map<const void *, std::span<std::byte>> managed;
};

Registrations &registered() { return immortal<Registrations>(); }

struct CallConfiguration {
  dim3 grid;
  dim3 block;
  std::size_t sharedBytes;
  hipStream_t stream;
};

thread_local std::vector<CallConfiguration> pendingCalls;

const Kernel &kernelOf(const void *hostFunction) {
  const auto found = registered().kernels.find(hostFunction);
  require(found != registered().kernels.end(), hipErrorInvalidDeviceFunction);
  require(found->second.metadata() != nullptr, hipErrorNoBinaryForGpu);
  return found->second;
}

std::span<std::byte> variableOf(const void *symbol) {
  if (const auto managed = registered().managed.find(symbol); managed != registered().managed.end())
    return managed->second;
  const auto found = registered().variables.find(symbol);
  require(found != registered().variables.end(), hipErrorInvalidSymbol);
  const DeviceVariables &variables = found->second.program->variables(currentDevice());
  require(variables.byName.contains(found->second.name), hipErrorInvalidSymbol);
  return variables.byName.at(found->second.name);
}

void refuseWhatTheChipWould(const Kernel &kernel, const LaunchShape &shape) {
  for (std::size_t axis = 0; axis < shape.grid.size(); ++axis) {
    // A dispatch counts work-items, in 32 bits.
    const std::uint64_t items = std::uint64_t{shape.grid[axis]} * shape.block[axis];
    require(items > 0 && items <= UINT32_MAX && shape.block[axis] <= Chip::mostThreadsPerBlock,
            hipErrorInvalidConfiguration);
  }
  require(volume(shape.block) <= Chip::mostThreadsPerBlock, hipErrorInvalidConfiguration);
  require(shape.dynamicSharedBytes <= Chip::sharedBytes - kernel.metadata()->staticSharedBytes);
  require(volume(shape.block) <= kernel.metadata()->mostThreads, hipErrorLaunchFailure);
  if (shape.cooperative)
    require(volume(shape.grid) <=
                std::uint64_t{kernel.blocksPerMultiprocessor(volume(shape.block), shape.dynamicSharedBytes)} *
                    emulatedChip().multiprocessors,
            hipErrorCooperativeLaunchTooLarge);
}

/// Kernels may still be printing, or about to fault, when main returns.
void finishAtExit() {
  [[maybe_unused]] static const int once = std::atexit([] {
    for (int device = 0; device < settings().devices; ++device)
      Stream::synchronize(device);
  });
}

hipError_t launch(const void *function, dim3 grid, dim3 block, void **arguments, std::size_t sharedBytes,
                  hipStream_t handle, bool cooperative) {
  return api([&] {
    require(sharedBytes <= Chip::sharedBytes);
    Stream &stream = streamOf(handle);
    const hipKernelNodeParams parameters{.blockDim = block,
                                         .extra = nullptr,
                                         .func = const_cast<void *>(function),
                                         .gridDim = grid,
                                         .kernelParams = arguments,
                                         .sharedMemBytes = static_cast<unsigned>(sharedBytes)};
    submit(stream, kernelOperation(parameters, stream.device, cooperative));
  });
}

/// A node's own copy of its arguments, which hipGraphKernelNodeGetParams points into.
struct OwnedArguments {
  std::vector<std::vector<std::byte>> values;
  std::vector<void *> pointers;
};

} // namespace

Operation kernelOperation(const hipKernelNodeParams &parameters, int device, bool cooperative) {
  const Kernel &kernel = kernelOf(parameters.func);
  const LaunchShape shape{.grid = {parameters.gridDim.x, parameters.gridDim.y, parameters.gridDim.z},
                          .block = {parameters.blockDim.x, parameters.blockDim.y, parameters.blockDim.z},
                          .dynamicSharedBytes = parameters.sharedMemBytes,
                          .cooperative = cooperative};
  refuseWhatTheChipWould(kernel, shape);
  if (parameters.extra != nullptr)
    stopAtUnsupported("kernel arguments that are passed in `extra`");
  require(parameters.kernelParams != nullptr || kernel.metadata()->arguments.empty());

  const auto owned = std::make_shared<OwnedArguments>();
  for (const KernelArgument &argument : kernel.metadata()->arguments) {
    const auto *bytes = static_cast<const std::byte *>(parameters.kernelParams[owned->pointers.size()]);
    owned->pointers.push_back(owned->values.emplace_back(bytes, bytes + argument.size).data());
  }
  hipKernelNodeParams kept = parameters;
  kept.kernelParams = owned->pointers.data();
  finishAtExit();
  return Operation::running(
      hipGraphNodeTypeKernel, [owned, run = kernel.prepare(shape, kept.kernelParams, device)] { run(); },
      kept);
}

void *symbolAddress(const void *symbol, std::size_t offset, std::size_t bytes) {
  const std::span<std::byte> variable = variableOf(symbol);
  require(offset <= variable.size() && bytes <= variable.size() - offset);
  return variable.data() + offset;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these by name.
extern "C" {

void *__hipRegisterFatBinary(const void *wrapper) {
  // A magic number and a version come before the bundle's address.
  return &registered().programs.emplace_back(static_cast<const void *const *>(wrapper)[1]);
}

/// Streams may still be using the program, so it stays.
void __hipUnregisterFatBinary(void *) {}

void __hipRegisterFunction(DeviceProgram *program, const void *hostFunction, char *, const char *name) {
  registered().kernels.try_emplace(hostFunction, *program, name);
}

void __hipRegisterVar(DeviceProgram *program, void *hostVariable, char *, const char *name) {
  registered().variables.try_emplace(hostVariable, program, name);
}

void __hipRegisterManagedVar(DeviceProgram *program, void **pointer, const void *initial, const char *name,
                             size_t bytes) {
  std::byte *start = Memory::instance().allocate({.size = bytes, .kind = MemoryKind::Managed, .name = name});
  *pointer = std::memcpy(start, initial, bytes);
  registered().managed[start] = {start, bytes};
  program->bindManagedVariable(name, start);
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, hipStream_t stream) {
  return api([&] { pendingCalls.push_back({grid, block, sharedBytes, stream}); });
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, hipStream_t *stream) {
  return api([&] {
    require(!pendingCalls.empty(), hipErrorMissingConfiguration);
    const CallConfiguration &call = pendingCalls.back();
    std::tie(*grid, *block, *sharedBytes, *stream) =
        std::tie(call.grid, call.block, call.sharedBytes, call.stream);
    pendingCalls.pop_back();
  });
}
// NOLINTEND(bugprone-reserved-identifier)

hipError_t hipLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                           hipStream_t stream) {
  return launch(function, grid, block, arguments, sharedBytes, stream, false);
}

hipError_t hipLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                                      unsigned sharedBytes, hipStream_t stream) {
  return launch(function, grid, block, arguments, sharedBytes, stream, true);
}

hipError_t hipGetSymbolAddress(void **address, const void *symbol) {
  return api([&] { give(address, variableOf(symbol).data()); });
}
hipError_t hipGetSymbolSize(size_t *bytes, const void *symbol) {
  return api([&] { give(bytes, variableOf(symbol).size()); });
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *function) {
  return api([&] {
    const KernelMetadata &kernel = *kernelOf(function).metadata();
    give(attributes, hipFuncAttributes{});
    attributes->binaryVersion = attributes->ptxVersion = emulatedChip().major * 10 + emulatedChip().minor;
    attributes->localSizeBytes = kernel.privateBytes;
    attributes->sharedSizeBytes = kernel.staticSharedBytes;
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(Chip::sharedBytes - kernel.staticSharedBytes);
    attributes->maxThreadsPerBlock = static_cast<int>(kernel.mostThreads);
    attributes->numRegs = static_cast<int>(kernel.vectorRegisters);
  });
}

hipError_t hipFuncSetAttribute(const void *function, hipFuncAttribute attribute, int value) {
  return api([&] {
    const unsigned room = Chip::sharedBytes - kernelOf(function).metadata()->staticSharedBytes;
    require(attribute != hipFuncAttributeMaxDynamicSharedMemorySize || static_cast<unsigned>(value) <= room);
  });
}

hipError_t hipFuncSetCacheConfig(const void *function, hipFuncCache_t) {
  return api([&] { kernelOf(function); });
}
hipError_t hipFuncSetSharedMemConfig(const void *function, hipSharedMemConfig) {
  return api([&] { kernelOf(function); });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function, int threads,
                                                        size_t sharedBytes) {
  return api([&] {
    require(threads > 0);
    const bool fits = std::cmp_less_equal(threads, Chip::mostThreadsPerBlock);
    give(blocks, fits ? kernelOf(function).blocksPerMultiprocessor(threads, sharedBytes) : 0);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *function,
                                                                 int threads, size_t sharedBytes, unsigned) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, sharedBytes);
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

} // namespace hipshift::emu
