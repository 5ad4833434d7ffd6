// A device's attributes, and its properties, which are the same figures in a structure.

#include "lib/emulator/api/common/api.h"
#include "lib/emulator/api/cuda/driver.h"
#include "lib/emulator/emulated_chip.h"

namespace hipshift::emulator {
namespace {

class Description {
public:
  explicit Description(int device) {
    chip_.name.copy(properties.name, sizeof properties.name - 1);
    properties.uuid.bytes[0] = static_cast<char>(pciBusOf(device));
    properties.totalGlobalMem = chip_.memoryBytes;
    set(properties.pciBusID, cudaDevAttrPciBusId, pciBusOf(device));
    describeLimits();
    describeFeatures();
    describeImages();
    describeWhatCuda13Dropped();
  }

  cudaDeviceProp properties{};
  std::map<cudaDeviceAttr, int> attributes;

private:
  template <class Field, class Value> void set(Field &field, cudaDeviceAttr attribute, Value value) {
    field = attributes[attribute] = static_cast<int>(value);
  }

  /// The attributes of an array's elements follow each other.
  template <class Values = std::initializer_list<int>>
  void setAll(int *fields, cudaDeviceAttr first, const Values &values) {
    for (int attribute = first; const auto value : values)
      set(*fields++, static_cast<cudaDeviceAttr>(attribute++), value);
  }

  void describeLimits() {
    constexpr int registers = 64 << 10;
    cudaDeviceProp &p = properties;
    set(p.major, cudaDevAttrComputeCapabilityMajor, chip_.major);
    set(p.minor, cudaDevAttrComputeCapabilityMinor, chip_.minor);
    set(p.multiProcessorCount, cudaDevAttrMultiProcessorCount, chip_.multiprocessors);
    set(p.warpSize, cudaDevAttrWarpSize, chip_.waveWidth);
    setAll(p.maxThreadsDim, cudaDevAttrMaxBlockDimX, vendor::largestBlock);
    setAll(p.maxGridSize, cudaDevAttrMaxGridDimX, vendor::largestGrid);
    set(p.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock, Chip::mostThreadsPerBlock);
    set(p.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor,
        chip_.mostThreadsPerMultiprocessor);
    set(p.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor,
        chip_.mostBlocksPerMultiprocessor);
    set(p.regsPerBlock, cudaDevAttrMaxRegistersPerBlock, registers);
    set(p.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor, registers);
    set(p.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock, chip_.shared.perBlock);
    set(p.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin, chip_.shared.mostPerBlock());
    set(p.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor,
        chip_.shared.perMultiprocessor);
    set(p.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock, chip_.shared.reserved);
    set(p.totalConstMem, cudaDevAttrTotalConstantMemory, 64 << 10);
    set(p.memPitch, cudaDevAttrMaxPitch, INT32_MAX);
    set(p.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth, chip_.memoryBusBits);
    set(p.l2CacheSize, cudaDevAttrL2CacheSize, chip_.l2Bytes);
    set(p.asyncEngineCount, cudaDevAttrAsyncEngineCount, 2);
  }

  void describeFeatures() {
    cudaDeviceProp &p = properties;
    for (const auto &[field, attribute] :
         {std::pair(&p.canMapHostMemory, cudaDevAttrCanMapHostMemory),
          {&p.canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem},
          {&p.computePreemptionSupported, cudaDevAttrComputePreemptionSupported},
          {&p.concurrentKernels, cudaDevAttrConcurrentKernels},
          {&p.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess},
          {&p.cooperativeLaunch, cudaDevAttrCooperativeLaunch},
          {&p.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported},
          {&p.hostRegisterSupported, cudaDevAttrHostRegisterSupported},
          {&p.ipcEventSupported, cudaDevAttrIpcEventSupport},
          {&p.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported},
          {&p.managedMemory, cudaDevAttrManagedMemory},
          {&p.memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported},
          {&p.streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported},
          {&p.unifiedAddressing, cudaDevAttrUnifiedAddressing}})
      set(*field, attribute, 1);
    // The runtime has no names for these.
    for (const int attribute : {CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
                                CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED})
      attributes[static_cast<cudaDeviceAttr>(attribute)] = 1;
  }

  void describeImages() {
    constexpr int longest = 1 << 17;
    constexpr int side = 1 << 15;
    constexpr int layers = 2048;
    constexpr int cubeLayers = layers / 6 * 6;
    cudaDeviceProp &p = properties;
    set(p.textureAlignment, cudaDevAttrTextureAlignment, vendor::textureAlignment);
    set(p.texturePitchAlignment, cudaDevAttrTexturePitchAlignment, vendor::texturePitchAlignment);
    set(p.surfaceAlignment, cudaDevAttrSurfaceAlignment, vendor::textureAlignment);
    set(p.maxTexture1D, cudaDevAttrMaxTexture1DWidth, longest);
    set(p.maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth, side);
    setAll(p.maxTexture1DLayered, cudaDevAttrMaxTexture1DLayeredWidth, {side, layers});
    setAll(p.maxTexture2D, cudaDevAttrMaxTexture2DWidth, {longest, longest / 2});
    setAll(p.maxTexture2DMipmap, cudaDevAttrMaxTexture2DMipmappedWidth, {side, side});
    setAll(p.maxTexture2DLinear, cudaDevAttrMaxTexture2DLinearWidth, {longest, 65000, (1 << 21) - 32});
    setAll(p.maxTexture2DGather, cudaDevAttrMaxTexture2DGatherWidth, {side, side});
    setAll(p.maxTexture2DLayered, cudaDevAttrMaxTexture2DLayeredWidth, {side, side, layers});
    setAll(p.maxTexture3D, cudaDevAttrMaxTexture3DWidth, {side / 2, side / 2, side / 2});
    setAll(p.maxTexture3DAlt, cudaDevAttrMaxTexture3DWidthAlt, {side / 4, side / 4, side});
    set(p.maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth, side);
    setAll(p.maxTextureCubemapLayered, cudaDevAttrMaxTextureCubemapLayeredWidth, {side, cubeLayers});
    set(p.maxSurface1D, cudaDevAttrMaxSurface1DWidth, side);
    setAll(p.maxSurface1DLayered, cudaDevAttrMaxSurface1DLayeredWidth, {side, layers});
    setAll(p.maxSurface2D, cudaDevAttrMaxSurface2DWidth, {longest, longest / 2});
    setAll(p.maxSurface2DLayered, cudaDevAttrMaxSurface2DLayeredWidth, {side, side, layers});
    setAll(p.maxSurface3D, cudaDevAttrMaxSurface3DWidth, {side / 2, side / 2, side / 2});
    set(p.maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth, side);
    setAll(p.maxSurfaceCubemapLayered, cudaDevAttrMaxSurfaceCubemapLayeredWidth, {side, cubeLayers});
  }

  void describeWhatCuda13Dropped() {
    attributes.insert({{cudaDevAttrClockRate, chip_.clockKilohertz},
                       {cudaDevAttrMemoryClockRate, chip_.memoryClockKilohertz},
                       {cudaDevAttrGpuOverlap, 1},
                       {cudaDevAttrMaxTexture1DLinearWidth, 1 << 28},
                       {cudaDevAttrSingleToDoublePrecisionPerfRatio, 2}});
#if CUDART_VERSION < 13000
    properties.clockRate = attributes.at(cudaDevAttrClockRate);
    properties.memoryClockRate = attributes.at(cudaDevAttrMemoryClockRate);
    properties.deviceOverlap = attributes.at(cudaDevAttrGpuOverlap);
    properties.maxTexture1DLinear = attributes.at(cudaDevAttrMaxTexture1DLinearWidth);
    properties.singleToDoublePrecisionPerfRatio = attributes.at(cudaDevAttrSingleToDoublePrecisionPerfRatio);
#endif
  }

  const Chip &chip_ = emulatedChip();
};

struct Descriptions : std::vector<Description> {
  Descriptions() {
    for (int device = 0; device < settings().devices; ++device)
      emplace_back(device);
  }
};

const Description &describe(int device) { return immortal<Descriptions>()[checkedDevice(device)]; }

} // namespace

extern "C" {

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  return api([&] { give(properties, describe(device).properties); });
}

/// The attributes that are not listed say that a feature is absent, or name a first bus, group or mode.
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  return api([&] {
    const std::map<cudaDeviceAttr, int> &listed = describe(device).attributes;
    require(attribute > 0 && attribute < cudaDevAttrMax);
    give(value, listed.contains(attribute) ? listed.at(attribute) : 0);
  });
}
}

} // namespace hipshift::emulator
