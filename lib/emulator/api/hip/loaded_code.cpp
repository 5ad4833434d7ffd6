// Modules, and the launches of their kernels.

#include "lib/emulator/api/common/modules.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/isa/amdgpu/program.h"

namespace hipshift::emulator {

std::unique_ptr<DeviceProgram> vendor::loadImage(const char *image) {
  const std::string_view object = codeObjectIn(image, emulatedChip().architecture);
  return object.empty() ? nullptr : std::make_unique<AmdProgram>(std::string(object));
}

extern "C" {

hipError_t hipModuleLoad(hipModule_t *module, const char *path) {
  return api([&] { give(module, loadModuleFile(path)); });
}
hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
  return api([&] { give(module, loadModule(image)); });
}
/// ROCm ignores the options.
hipError_t hipModuleLoadDataEx(hipModule_t *module, const void *image, unsigned, hipJitOption *, void **) {
  return hipModuleLoadData(module, image);
}
hipError_t hipModuleUnload(hipModule_t module) {
  return api([&] { unloadModule(module); });
}
hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name) {
  return api([&] { give(function, functionOfModule(module, name)); });
}
hipError_t hipModuleGetGlobal(hipDeviceptr_t *start, size_t *bytes, hipModule_t module, const char *name) {
  return api([&] { giveVariableOfModule(start, bytes, module, name); });
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY, unsigned gridZ,
                                 unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                                 hipStream_t stream, void **arguments, void **extra) {
  return launchKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, arguments, sharedBytes,
                      stream, false, extra);
}
hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned gridX, unsigned gridY,
                                            unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                                            unsigned sharedBytes, hipStream_t stream, void **arguments) {
  return launchKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, arguments, sharedBytes,
                      stream, true);
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t function) {
  return api([&] { give(value, attributeOfKernel(function, attribute)); });
}
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t function,
                                                              int threads, size_t sharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, static_cast<const void *>(function), threads,
                                                      sharedBytes);
}
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *blocks, int *threads, hipFunction_t function,
                                                   size_t sharedBytes, int limit) {
  return hipOccupancyMaxPotentialBlockSize(blocks, threads, static_cast<const void *>(function), sharedBytes,
                                           limit);
}
}

} // namespace hipshift::emulator
