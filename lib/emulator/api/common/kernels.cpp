// What the compiler's own code calls to register and launch kernels, and the queries about them.

#include "lib/emulator/api/common/kernels.h"

#include "lib/emulator/emulated_chip.h"

#include <utility>

namespace hipshift::emulator {
namespace {

struct CallConfiguration {
  dim3 grid;
  dim3 block;
  std::size_t sharedBytes;
  GPU(Stream_t) stream;
};

thread_local std::vector<CallConfiguration> pendingCalls;

std::span<std::byte> variableOf(const void *symbol) {
  if (const auto managed = registered().managed.find(symbol); managed != registered().managed.end())
    return managed->second;
  const auto found = registered().variables.find(symbol);
  require(found != registered().variables.end(), GPU(ErrorInvalidSymbol));
  const DeviceVariables &variables = found->second.program->variables(currentDevice());
  require(variables.byName.contains(found->second.name), GPU(ErrorInvalidSymbol));
  return variables.byName.at(found->second.name);
}

/// Kernels may still be printing, or about to fault, when main returns.
void finishAtExit() {
  [[maybe_unused]] static const int once = std::atexit([] {
    for (int device = 0; device < settings().devices; ++device)
      Stream::synchronize(device);
  });
}

/// A node's own copy of its arguments, which GraphKernelNodeGetParams points into.
struct OwnedArguments {
  std::vector<std::vector<std::byte>> values;
  std::vector<void *> pointers;
};

/// `extra` has pairs of a key and a value: 1 for the buffer of all arguments, and 2 for its size.
const std::byte *argumentInBuffer(void **extra, const KernelArgument &argument) {
  std::array<void *, 3> values{};
  for (; reinterpret_cast<std::uintptr_t>(*extra) - 1 < 2; extra += 2)
    values.at(reinterpret_cast<std::uintptr_t>(*extra)) = extra[1];
  // Programs also give the size as an int.
  require(values[1] != nullptr && values[2] != nullptr &&
          argument.offset + argument.size <= *static_cast<const std::uint32_t *>(values[2]));
  return static_cast<const std::byte *>(values[1]) + argument.offset;
}

} // namespace

Kernel &kernelOf(const void *hostFunction) {
  std::unique_lock lock(registered().mutex);
  const auto found = registered().kernels.find(hostFunction);
  require(found != registered().kernels.end(), GPU(ErrorInvalidDeviceFunction));
  lock.unlock();
  require(found->second.metadata() != nullptr, vendor::noCodeForChip);
  return found->second;
}

Result launchKernel(const void *function, dim3 grid, dim3 block, void **arguments, std::size_t sharedBytes,
                    GPU(Stream_t) handle, bool cooperative, void **extra) {
  return api([&] {
    require(sharedBytes <= emulatedChip().shared.mostPerBlock(),
            vendor::isRocm && cooperative ? GPU(ErrorCooperativeLaunchTooLarge) : GPU(ErrorInvalidValue));
    if (vendor::isRocm && !cooperative)
      streamOf(handle, GPU(ErrorInvalidValue));
    Stream &stream = workingStream(handle);
    requireOnRocm(stream.capture || stream.device == currentDevice(), GPU(ErrorInvalidResourceHandle));
    GPU(KernelNodeParams) parameters{};
    parameters.func = const_cast<void *>(function);
    parameters.gridDim = grid;
    parameters.blockDim = block;
    parameters.sharedMemBytes = sharedBytes;
    parameters.kernelParams = arguments;
    parameters.extra = extra;
    submit(stream, kernelOperation(parameters, stream.device, cooperative));
  });
}

std::size_t dynamicSharedLimit(const Kernel &kernel) {
  const std::size_t byDefault = emulatedChip().shared.perBlock;
  return kernel.chosenSharedLimit.value_or(
      byDefault - std::min<std::size_t>(kernel.metadata()->staticSharedBytes, byDefault));
}

Operation kernelOperation(const GPU(KernelNodeParams) &parameters, int device, bool cooperative) {
  const Kernel &kernel = kernelOf(parameters.func);
  const LaunchShape shape{.grid = {parameters.gridDim.x, parameters.gridDim.y, parameters.gridDim.z},
                          .block = {parameters.blockDim.x, parameters.blockDim.y, parameters.blockDim.z},
                          .dynamicSharedBytes = parameters.sharedMemBytes,
                          .cooperative = cooperative};
  vendor::checkLaunch(kernel, shape);
  if (shape.cooperative)
    require(volume(shape.grid) <=
                std::uint64_t{kernel.blocksPerMultiprocessor(volume(shape.block), shape.dynamicSharedBytes)} *
                    emulatedChip().multiprocessors,
            GPU(ErrorCooperativeLaunchTooLarge));
  require(parameters.kernelParams == nullptr || parameters.extra == nullptr);
  require(parameters.kernelParams != nullptr || parameters.extra != nullptr ||
          kernel.metadata()->arguments.empty());

  const auto owned = std::make_shared<OwnedArguments>();
  for (const KernelArgument &argument : kernel.metadata()->arguments) {
    const auto *bytes = parameters.extra != nullptr
                            ? argumentInBuffer(parameters.extra, argument)
                            : static_cast<const std::byte *>(parameters.kernelParams[owned->pointers.size()]);
    owned->pointers.push_back(owned->values.emplace_back(bytes, bytes + argument.size).data());
  }
  GPU(KernelNodeParams) kept = parameters;
  kept.kernelParams = owned->pointers.data();
  kept.extra = nullptr;
  finishAtExit();
  return Operation::running(
      GPU(GraphNodeTypeKernel), [owned, run = kernel.prepare(shape, kept.kernelParams, device)] { run(); }, kept);
}

void *symbolAddress(const void *symbol, std::size_t offset, std::size_t bytes) {
  const std::span<std::byte> variable = variableOf(symbol);
  require(offset <= variable.size() && bytes <= variable.size() - offset);
  return variable.data() + offset;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these by name.
extern "C" {

/// Streams may still be using the program, so it stays.
void GPU_INTERNAL(UnregisterFatBinary)(void *) {}

void GPU_INTERNAL(
    RegisterFunction)(DeviceProgram *program, const void *hostFunction, char *, const char *name) {
  const std::scoped_lock lock(registered().mutex);
  registered().kernels.try_emplace(hostFunction, *program, name);
}

void GPU_INTERNAL(RegisterVar)(DeviceProgram *program, void *hostVariable, char *, const char *name) {
  registered().variables.try_emplace(hostVariable, program, name);
}

Result GPU_INTERNAL(PushCallConfiguration)(dim3 grid, dim3 block, size_t sharedBytes, GPU(Stream_t) stream) {
  return api([&] { pendingCalls.push_back({grid, block, sharedBytes, stream}); });
}

Result GPU_INTERNAL(PopCallConfiguration)(dim3 *grid, dim3 *block, size_t *sharedBytes,
                                          GPU(Stream_t) *stream) {
  return api([&] {
    require(!pendingCalls.empty(), GPU(ErrorMissingConfiguration));
    const CallConfiguration &call = pendingCalls.back();
    std::tie(*grid, *block, *sharedBytes, *stream) =
        std::tie(call.grid, call.block, call.sharedBytes, call.stream);
    pendingCalls.pop_back();
  });
}
// NOLINTEND(bugprone-reserved-identifier)

Result GPU(LaunchKernel)(const void *function, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                         GPU(Stream_t) stream) {
  return launchKernel(function, grid, block, arguments, sharedBytes, stream, false);
}

Result GPU(LaunchCooperativeKernel)(const void *function, dim3 grid, dim3 block, void **arguments,
                               vendor::CooperativeSharedBytes sharedBytes, GPU(Stream_t) stream) {
  return launchKernel(function, grid, block, arguments, sharedBytes, stream, true);
}

Result GPU(GetSymbolAddress)(void **address, const void *symbol) {
  return api([&] {
    requireOnRocm(address != nullptr);
    give(address, variableOf(symbol).data());
  });
}
Result GPU(GetSymbolSize)(size_t *bytes, const void *symbol) {
  return api([&] {
    requireOnRocm(bytes != nullptr);
    give(bytes, variableOf(symbol).size());
  });
}

Result GPU(FuncGetAttributes)(GPU(FuncAttributes) *attributes, const void *function) {
  return api([&] {
    const KernelMetadata &kernel = *kernelOf(function).metadata();
    give(attributes, GPU(FuncAttributes){});
    attributes->binaryVersion = emulatedChip().major * 10 + emulatedChip().minor;
    attributes->ptxVersion = kernel.level != 0 ? kernel.level : attributes->binaryVersion;
    attributes->localSizeBytes = kernel.privateBytes;
    attributes->sharedSizeBytes = kernel.staticSharedBytes;
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(dynamicSharedLimit(kernelOf(function)));
    attributes->maxThreadsPerBlock = static_cast<int>(kernel.mostThreads);
    attributes->numRegs = static_cast<int>(kernel.vectorRegisters);
  });
}

Result GPU(FuncSetCacheConfig)(const void *function, vendor::CachePreference config) {
  return api([&] {
    kernelOf(function);
    requireOnRocm(isUpTo(config, GPU(FuncCachePreferEqual)));
  });
}
Result GPU(FuncSetSharedMemConfig)(const void *function, GPU(SharedMemConfig) config) {
  return api([&] {
    kernelOf(function);
    requireOnRocm(isUpTo(config, GPU(SharedMemBankSizeEightByte)));
  });
}

Result GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, const void *function, int threads,
                                                 size_t sharedBytes) {
  return api([&] {
    require(threads > 0);
    const bool fits = std::cmp_less_equal(threads, Chip::mostThreadsPerBlock);
    give(blocks, fits ? kernelOf(function).blocksPerMultiprocessor(threads, sharedBytes) : 0);
  });
}

Result GPU(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *blocks, const void *function, int threads,
                                                          size_t sharedBytes, unsigned flags) {
  if (vendor::isRocm && flags > GPU(OccupancyDisableCachingOverride))
    return remember(GPU(ErrorInvalidValue));
  return GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(blocks, function, threads, sharedBytes);
}
}

} // namespace hipshift::emulator
