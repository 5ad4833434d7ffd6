#include "verify/run/runner/devices.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <dlfcn.h>

namespace hipshift::run {
namespace {

/// From CUdevice_attribute in cuda.h.
enum Attribute {
  WarpSize = 10,
  MultiprocessorCount = 16,
  EccEnabled = 32,
  MemoryClockRate = 36,
  MemoryBusWidth = 37,
  L2CacheSize = 38,
  CapabilityMajor = 75,
  CapabilityMinor = 76
};

constexpr int textBytes = 256;
using Text = std::array<char, textBytes>;

/// Calls a driver function that returns 0 for success. One that is missing fails.
template <class... Args> int call(void *library, const char *name, Args... args) {
  const auto function =
      reinterpret_cast<int (*)(Args...)>(library != nullptr ? ::dlsym(library, name) : nullptr);
  return function != nullptr ? function(args...) : -1;
}

std::string describeDriver(void *cuda, void *management) {
  int version = 0;
  call(cuda, "cuDriverGetVersion", &version);
  const std::string level = fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
  Text release{};
  const bool known = call(management, "nvmlSystemGetDriverVersion", release.data(), unsigned{textBytes}) == 0;
  return known ? fmt::format("NVIDIA {} ({})", release.data(), level) : fmt::format("NVIDIA ({})", level);
}

/// What only the management library knows.
void readLinkAndClock(void *management, const char *address, record::DeviceReadings &readings) {
  void *device = nullptr;
  if (call(management, "nvmlDeviceGetHandleByPciBusId_v2", address, &device) != 0)
    return;
  const auto read = [&](const char *name, auto... selector) -> std::uint64_t {
    unsigned value = 0;
    return call(management, name, device, selector..., &value) == 0 ? value : 0;
  };
  constexpr int memoryClock = 2;
  readings.currentMemoryClockKHz = 1000 * read("nvmlDeviceGetClockInfo", memoryClock);
  readings.linkGeneration = read("nvmlDeviceGetCurrPcieLinkGeneration");
  readings.linkLanes = read("nvmlDeviceGetCurrPcieLinkWidth");
  // Older drivers know only the best that the GPU and its slot share.
  readings.bestLinkGeneration =
      std::max(read("nvmlDeviceGetGpuMaxPcieLinkGeneration"), read("nvmlDeviceGetMaxPcieLinkGeneration"));
  readings.bestLinkLanes = read("nvmlDeviceGetMaxPcieLinkWidth");
}

record::Device describeDevice(void *cuda, void *management, int ordinal) {
  int handle = 0;
  call(cuda, "cuDeviceGet", &handle, ordinal);
  const auto attribute = [&](Attribute which) {
    int value = 0;
    call(cuda, "cuDeviceGetAttribute", &value, which, handle);
    return value;
  };
  Text name{};
  Text address{};
  std::size_t memory = 0;
  call(cuda, "cuDeviceGetName", name.data(), textBytes, handle);
  call(cuda, "cuDeviceGetPCIBusId", address.data(), textBytes, handle);
  call(cuda, "cuDeviceTotalMem_v2", &memory, handle);
  record::DeviceReadings readings;
  readings.memoryClockKHz = attribute(MemoryClockRate);
  readings.memoryBusBits = attribute(MemoryBusWidth);
  readings.cacheBytes = attribute(L2CacheSize);
  readings.ecc = attribute(EccEnabled);
  readLinkAndClock(management, address.data(), readings);
  return {.name = name.data(),
          .architecture = fmt::format("sm_{}{}", attribute(CapabilityMajor), attribute(CapabilityMinor)),
          .memoryBytes = memory,
          .computeUnits = attribute(MultiprocessorCount),
          .warpWidth = attribute(WarpSize),
          .pciAddress = address.data(),
          .readings = readings};
}

} // namespace

DeviceSurvey surveyNvidia() {
  DeviceSurvey survey;
  void *cuda = ::dlopen("libcuda.so.1", RTLD_NOW);
  if (cuda == nullptr) {
    survey.problem = "no NVIDIA GPU: the driver's libcuda.so.1 is not installed";
    return survey;
  }
  int count = 0;
  const int started = call(cuda, "cuInit", 0U);
  if (started != 0 || call(cuda, "cuDeviceGetCount", &count) != 0 || count == 0) {
    survey.problem = fmt::format("no NVIDIA GPU: the driver finds none (cuInit returned {})", started);
    return survey;
  }
  void *management = ::dlopen("libnvidia-ml.so.1", RTLD_NOW);
  call(management, "nvmlInit_v2");
  survey.driver = describeDriver(cuda, management);
  for (int ordinal = 0; ordinal < count; ++ordinal)
    survey.devices.push_back(describeDevice(cuda, management, ordinal));
  return survey;
}

} // namespace hipshift::run
