#include "verify/run/runner/hip_runtime.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <array>

#include <dlfcn.h>

namespace hipshift::run {
namespace {

/// Returns HIP's error code, or -1 if the runtime has no such function.
template <class... Args> int callHip(void *runtime, const char *function, Args... arguments) {
  const auto pointer = reinterpret_cast<int (*)(Args...)>(::dlsym(runtime, function));
  return pointer != nullptr ? pointer(arguments...) : -1;
}

std::string textFromHip(void *runtime, const char *function, int ordinal) {
  std::array<char, 257> text{};
  callHip(runtime, function, text.data(), static_cast<int>(text.size() - 1), ordinal);
  return text.data();
}

} // namespace

DeviceSurvey askHipRuntime(const fs::path &library, DeviceSurvey survey) {
  void *runtime = ::dlopen(library.c_str(), RTLD_LAZY);
  if (runtime == nullptr)
    return {.driver = {},
            .devices = {},
            .problem = fmt::format("the HIP runtime cannot be loaded: {}", ::dlerror())};
  int version = 0;
  callHip(runtime, "hipRuntimeGetVersion", &version);
  const std::string name = fmt::format("HIP runtime {}.{}", version / 10'000'000, version / 100'000 % 100);
  int count = 0;
  if (const int error = callHip(runtime, "hipGetDeviceCount", &count); error != 0 || count == 0)
    return {.driver = {},
            .devices = {},
            .problem =
                !survey.problem.empty()
                    ? survey.problem
                    : fmt::format("the {} in {} finds no GPU (error {}), though the driver lists {}: install "
                                  "a ROCm that supports that chip and this driver, and set ROCM_PATH to it",
                                  name, library.parent_path().string(), error,
                                  survey.devices.front().architecture)};

  std::vector<record::Device> devices;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    const std::string address = toLower(textFromHip(runtime, "hipDeviceGetPCIBusId", ordinal));
    // The runtime gives every function of a PCI device the number 0.
    const auto listed = std::ranges::find_if(survey.devices, [&](const record::Device &device) {
      return split(device.pciAddress, '.').front() == split(address, '.').front();
    });
    record::Device &device = devices.emplace_back();
    if (count == std::ssize(survey.devices))
      device = survey.devices[ordinal];
    else if (listed != survey.devices.end())
      device = *listed;
    device.name = textFromHip(runtime, "hipDeviceGetName", ordinal);
  }
  return {.driver = survey.driver.empty() ? name : survey.driver + ", " + name,
          .devices = devices,
          .problem = {}};
}

} // namespace hipshift::run
