#include "lib/emulator/api/common/api.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <array>
#include <climits>
#include <cstdio>

namespace hipshift::emulator {
namespace {

void describeLimits(hipDeviceProp_t &properties, const Chip &chip) {
  constexpr int registersPerBlock = 65536;
  constexpr int textureAlignment = 256;
  properties.totalGlobalMem = chip.memoryBytes;
  properties.sharedMemPerBlock = properties.sharedMemPerBlockOptin = chip.shared.perBlock;
  properties.sharedMemPerMultiprocessor = properties.maxSharedMemoryPerMultiProcessor = chip.shared.perBlock;
  properties.regsPerBlock = properties.regsPerMultiprocessor = registersPerBlock;
  properties.warpSize = static_cast<int>(chip.waveWidth);
  properties.maxThreadsPerBlock = Chip::mostThreadsPerBlock;
  std::ranges::fill(properties.maxThreadsDim, Chip::mostThreadsPerBlock);
  std::ranges::copy(std::array{INT_MAX, 65536, 65536}, properties.maxGridSize);
  properties.maxThreadsPerMultiProcessor = static_cast<int>(chip.mostThreadsPerMultiprocessor);
  properties.maxBlocksPerMultiProcessor =
      properties.maxThreadsPerMultiProcessor / properties.maxThreadsPerBlock;
  properties.memPitch = properties.totalConstMem = INT_MAX;
  properties.textureAlignment = properties.texturePitchAlignment = textureAlignment;
  properties.multiProcessorCount = chip.multiprocessors;
  properties.clockRate = chip.clockKilohertz;
  properties.clockInstructionRate = chip.clockKilohertz;
  properties.memoryClockRate = chip.memoryClockKilohertz;
  properties.memoryBusWidth = chip.memoryBusBits;
  properties.l2CacheSize = chip.l2Bytes;
}

hipDeviceProp_t propertiesOf(int device) {
  const Chip &chip = emulatedChip();
  hipDeviceProp_t properties{};
  chip.name.copy(properties.name, sizeof properties.name - 1);
  chip.architecture.copy(properties.gcnArchName, sizeof properties.gcnArchName - 1);
  properties.major = chip.major;
  properties.minor = chip.minor;
  properties.pciBusID = pciBusOf(device);
  properties.uuid.bytes[0] = static_cast<char>(properties.pciBusID);
  describeLimits(properties, chip);
  // ROCm sets unifiedAddressing and canUseHostPointerForRegisteredMem only where the GPU shares the host's
  // memory.
  for (int *feature :
       {&properties.deviceOverlap, &properties.canMapHostMemory, &properties.concurrentKernels,
        &properties.streamPrioritiesSupported, &properties.managedMemory, &properties.concurrentManagedAccess,
        &properties.cooperativeLaunch, &properties.hostRegisterSupported, &properties.memoryPoolsSupported,
        &properties.ipcEventSupported, &properties.hostNativeAtomicSupported,
        &properties.globalL1CacheSupported, &properties.localL1CacheSupported, &properties.isLargeBar})
    *feature = 1;
  properties.asyncEngineCount = 2;
  hipDeviceArch_t &arch = properties.arch;
  arch.hasGlobalInt32Atomics = arch.hasGlobalFloatAtomicExch = arch.hasSharedInt32Atomics =
      arch.hasSharedFloatAtomicExch = 1;
  arch.hasFloatAtomicAdd = arch.hasGlobalInt64Atomics = arch.hasSharedInt64Atomics = arch.hasDoubles = 1;
  arch.hasWarpVote = arch.hasWarpBallot = arch.hasWarpShuffle = arch.hasThreadFenceSystem = arch.has3dGrid =
      1;
  return properties;
}

int attributeOf(hipDeviceAttribute_t attribute, int device) {
  const hipDeviceProp_t of = propertiesOf(device);
  const std::map<hipDeviceAttribute_t, std::size_t> values = {
      {hipDeviceAttributeAsyncEngineCount, of.asyncEngineCount},
      {hipDeviceAttributeCanMapHostMemory, of.canMapHostMemory},
      {hipDeviceAttributeCanUseHostPointerForRegisteredMem, of.canUseHostPointerForRegisteredMem},
      {hipDeviceAttributeClockInstructionRate, of.clockInstructionRate},
      {hipDeviceAttributeClockRate, of.clockRate},
      {hipDeviceAttributeComputeCapabilityMajor, of.major},
      {hipDeviceAttributeComputeCapabilityMinor, of.minor},
      {hipDeviceAttributeComputeMode, of.computeMode},
      {hipDeviceAttributeComputePreemptionSupported, of.computePreemptionSupported},
      {hipDeviceAttributeConcurrentKernels, of.concurrentKernels},
      {hipDeviceAttributeConcurrentManagedAccess, of.concurrentManagedAccess},
      {hipDeviceAttributeCooperativeLaunch, of.cooperativeLaunch},
      {hipDeviceAttributeCooperativeMultiDeviceLaunch, of.cooperativeMultiDeviceLaunch},
      {hipDeviceAttributeDirectManagedMemAccessFromHost, of.directManagedMemAccessFromHost},
      {hipDeviceAttributeEccEnabled, of.ECCEnabled},
      {hipDeviceAttributeGlobalL1CacheSupported, of.globalL1CacheSupported},
      {hipDeviceAttributeHostNativeAtomicSupported, of.hostNativeAtomicSupported},
      {hipDeviceAttributeHostRegisterSupported, of.hostRegisterSupported},
      // No image instructions are emulated, so a port samples in software on every chip.
      {hipDeviceAttributeImageSupport, 0},
      {hipDeviceAttributeIntegrated, of.integrated},
      {hipDeviceAttributeIsLargeBar, of.isLargeBar},
      {hipDeviceAttributeIsMultiGpuBoard, of.isMultiGpuBoard},
      {hipDeviceAttributeKernelExecTimeout, of.kernelExecTimeoutEnabled},
      {hipDeviceAttributeL2CacheSize, of.l2CacheSize},
      {hipDeviceAttributeLocalL1CacheSupported, of.localL1CacheSupported},
      {hipDeviceAttributeManagedMemory, of.managedMemory},
      {hipDeviceAttributeMaxBlockDimX, of.maxThreadsDim[0]},
      {hipDeviceAttributeMaxBlockDimY, of.maxThreadsDim[1]},
      {hipDeviceAttributeMaxBlockDimZ, of.maxThreadsDim[2]},
      {hipDeviceAttributeMaxBlocksPerMultiProcessor, of.maxBlocksPerMultiProcessor},
      {hipDeviceAttributeMaxGridDimX, of.maxGridSize[0]},
      {hipDeviceAttributeMaxGridDimY, of.maxGridSize[1]},
      {hipDeviceAttributeMaxGridDimZ, of.maxGridSize[2]},
      {hipDeviceAttributeMaxPitch, of.memPitch},
      {hipDeviceAttributeMaxRegistersPerBlock, of.regsPerBlock},
      {hipDeviceAttributeMaxRegistersPerMultiprocessor, of.regsPerMultiprocessor},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, of.sharedMemPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, of.maxSharedMemoryPerMultiProcessor},
      {hipDeviceAttributeMaxThreadsPerBlock, of.maxThreadsPerBlock},
      {hipDeviceAttributeMaxThreadsPerMultiProcessor, of.maxThreadsPerMultiProcessor},
      {hipDeviceAttributeMemoryBusWidth, of.memoryBusWidth},
      {hipDeviceAttributeMemoryClockRate, of.memoryClockRate},
      {hipDeviceAttributeMemoryPoolSupportedHandleTypes, of.memoryPoolSupportedHandleTypes},
      {hipDeviceAttributeMemoryPoolsSupported, of.memoryPoolsSupported},
      {hipDeviceAttributeMultiprocessorCount, of.multiProcessorCount},
      {hipDeviceAttributePageableMemoryAccess, of.pageableMemoryAccess},
      {hipDeviceAttributePageableMemoryAccessUsesHostPageTables, of.pageableMemoryAccessUsesHostPageTables},
      {hipDeviceAttributePciBusId, of.pciBusID},
      {hipDeviceAttributePciDeviceId, of.pciDeviceID},
      {hipDeviceAttributePciDomainID, of.pciDomainID},
      {hipDeviceAttributePhysicalMultiProcessorCount, of.multiProcessorCount},
      {hipDeviceAttributeReservedSharedMemPerBlock, of.reservedSharedMemPerBlock},
      {hipDeviceAttributeSharedMemPerBlockOptin, of.sharedMemPerBlockOptin},
      {hipDeviceAttributeSharedMemPerMultiprocessor, of.sharedMemPerMultiprocessor},
      {hipDeviceAttributeStreamPrioritiesSupported, of.streamPrioritiesSupported},
      {hipDeviceAttributeTccDriver, of.tccDriver},
      {hipDeviceAttributeTextureAlignment, of.textureAlignment},
      {hipDeviceAttributeTexturePitchAlignment, of.texturePitchAlignment},
      {hipDeviceAttributeTotalConstantMemory, of.totalConstMem},
      // Unlike the property.
      {hipDeviceAttributeUnifiedAddressing, 1},
      {hipDeviceAttributeVirtualMemoryManagementSupported, 1},
      {hipDeviceAttributeWallClockRate, Chip::wallClockKilohertz},
      {hipDeviceAttributeWarpSize, of.warpSize},
  };
  require(isUpTo(attribute, hipDeviceAttributeVendorSpecificBegin));
  if (!values.contains(attribute))
    stopAtUnsupported(fmt::format("hipDeviceGetAttribute for attribute {}", static_cast<int>(attribute)));
  return static_cast<int>(values.at(attribute));
}

} // namespace

extern "C" {

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  return api([&] { give(properties, propertiesOf(device)); });
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  return api([&] { give(value, attributeOf(attribute, device)); });
}

hipError_t hipDeviceGetName(char *name, int room, hipDevice_t device) {
  return api([&] { giveText(name, room, propertiesOf(device).name); });
}

hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t device) {
  hipDeviceProp_t properties{};
  const hipError_t status = hipGetDeviceProperties(&properties, device);
  return status != hipSuccess ? status : api([&] { give(uuid, properties.uuid); });
}

hipError_t hipDeviceGetByPCIBusId(int *device, const char *address) {
  return api([&] {
    require(address != nullptr);
    std::array<unsigned, 4> parts{};
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the widths rule out an overflow.
    require(std::sscanf(address, "%4x:%2x:%2x.%1x", &parts[0], &parts[1], &parts[2], &parts[3]) == 4);
    for (int candidate = 0; candidate < settings().devices; ++candidate)
      if (parts == std::array<unsigned, 4>{0, static_cast<unsigned>(pciBusOf(candidate)), 0, 0})
        return give(device, candidate);
    throw Refusal{hipErrorInvalidValue};
  });
}

hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device) {
  return api([&] { give(bytes, propertiesOf(device).totalGlobalMem); });
}

hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device) {
  return api([&] {
    give(major, propertiesOf(device).major);
    give(minor, propertiesOf(device).minor);
  });
}
}

} // namespace hipshift::emulator
