// Modules, and the driver's ways to launch their kernels.

#include "lib/emulator/api/common/modules.h"
#include "lib/emulator/api/cuda/driver.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/ptx/program.h"
#include "lib/emulator/stop.h"

#include <cstring>

#include <dlfcn.h>

namespace hipshift::emulator {
namespace {

std::unique_ptr<cudaKernelNodeParams> forRuntime(const CUDA_KERNEL_NODE_PARAMS *given) {
  require(given != nullptr);
  return std::make_unique<cudaKernelNodeParams>(given->func,
                                                dim3(given->gridDimX, given->gridDimY, given->gridDimZ),
                                                dim3(given->blockDimX, given->blockDimY, given->blockDimZ),
                                                given->sharedMemBytes, given->kernelParams, given->extra);
}

void giveBestBlock(int *blocks, int *threads, const void *function,
                   const std::function<std::size_t(int)> &sharedBytesOf, int limit) {
  const Kernel &kernel = kernelOf(function);
  const auto width = static_cast<int>(emulatedChip().waveWidth);
  give(blocks, 0);
  give(threads, 0);
  for (int size = std::min(static_cast<int>(kernel.metadata()->mostThreads), limit > 0 ? limit : INT32_MAX);
       size > 0; size = (size - 1) / width * width)
    if (const auto resident = static_cast<int>(kernel.blocksPerMultiprocessor(size, sharedBytesOf(size)) *
                                               emulatedChip().multiprocessors);
        resident * size > *blocks * *threads) {
      *blocks = resident;
      *threads = size;
    }
}

} // namespace

std::unique_ptr<DeviceProgram> vendor::loadImage(const char *image) {
  const std::string_view whole = nvidia::imageAt(image);
  return whole.empty() ? nullptr : std::make_unique<nvidia::PtxProgram>(std::string(whole));
}

extern "C" {

/// NVRTC asks for the driver's cache of compiled code, and does without.
CUresult cuGetExportTable(const void **, const CUuuid *) {
  Dl_info caller{};
  if (::dladdr(__builtin_return_address(0), &caller) == 0 ||
      std::strstr(caller.dli_fname, "libnvrtc") == nullptr)
    stopAtUnsupported("cuGetExportTable");
  return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
  return driver([&] { give(module, loadModuleFile(path)); });
}
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  return driver([&] { give(module, loadModule(image)); });
}
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
  return cuModuleLoadData(module, image);
}
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options,
                            void **values) {
  for (unsigned index = 0; index < count; ++index)
    if (options[index] == CU_JIT_INFO_LOG_BUFFER || options[index] == CU_JIT_ERROR_LOG_BUFFER)
      giveIfAsked(static_cast<char *>(values[index]), '\0');
  return cuModuleLoadData(module, image);
}
CUresult cuModuleUnload(CUmodule module) {
  return driver([&] { unloadModule(module); });
}
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  return driver([&] { give(function, functionOfModule(module, name)); });
}
CUresult cuModuleGetGlobal(CUdeviceptr *start, size_t *bytes, CUmodule module, const char *name) {
  return driver([&] { giveVariableOfModule(reinterpret_cast<void **>(start), bytes, module, name); });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
                        void **arguments, void **extra) {
  const cudaError_t result = launchKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ},
                                          arguments, sharedBytes, stream, false, extra);
  return result == cudaErrorInvalidConfiguration ? CUDA_ERROR_INVALID_VALUE : fromRuntime(result);
}
CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                                   unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                                   CUstream stream, void **arguments) {
  return fromRuntime(launchKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, arguments,
                                  sharedBytes, stream, true));
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  return driver([&] { give(value, attributeOfKernel(function, attribute)); });
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return fromRuntime(cudaFuncSetAttribute(function, static_cast<cudaFuncAttribute>(attribute), value));
}
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache) {
  return driver([&] { kernelOf(function); });
}
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                     size_t sharedBytes) {
  return fromRuntime(cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, sharedBytes));
}
CUresult cuOccupancyMaxPotentialBlockSize(int *blocks, int *threads, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes, int limit) {
  return driver([&] {
    giveBestBlock(
        blocks, threads, function,
        [&](int size) { return sharedBytesOf != nullptr ? sharedBytesOf(size) : sharedBytes; }, limit);
  });
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS *parameters) {
  return driver(
      [&] { check(cudaGraphAddKernelNode(node, graph, after, count, forRuntime(parameters).get())); });
}
CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters) {
  return driver([&] { check(cudaGraphKernelNodeSetParams(node, forRuntime(parameters).get())); });
}
CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *parameters) {
  return driver(
      [&] { check(cudaGraphExecKernelNodeSetParams(executable, node, forRuntime(parameters).get())); });
}
CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters) {
  return driver([&] {
    cudaKernelNodeParams held{};
    check(cudaGraphKernelNodeGetParams(node, &held));
    give(parameters,
         CUDA_KERNEL_NODE_PARAMS{static_cast<CUfunction>(held.func), held.gridDim.x, held.gridDim.y,
                                 held.gridDim.z, held.blockDim.x, held.blockDim.y, held.blockDim.z,
                                 held.sharedMemBytes, held.kernelParams, nullptr, nullptr, nullptr});
  });
}
}

} // namespace hipshift::emulator
