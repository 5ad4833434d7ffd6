// The calls about devices, streams and errors that only HIP has, or that differ from CUDA's.

#include "lib/emulator/api/common/api.h"

#include <utility>

namespace hipshift::emulator {

namespace {

hipError_t describeError(hipError_t error, const char *(*describe)(hipError_t), const char **text) {
  if (text == nullptr)
    return hipErrorInvalidValue;
  *text = describe(error);
  const bool isKnown = error == hipErrorUnknown ||
                       std::string_view(hipGetErrorName(error)) != hipGetErrorName(hipErrorUnknown);
  return isKnown ? hipSuccess : hipErrorInvalidValue;
}

} // namespace

extern "C" {

hipError_t hipInit(unsigned flags) {
  return api([&] { require(flags == 0); });
}

hipError_t hipDeviceGet(hipDevice_t *device, int ordinal) {
  return api([&] { give(device, checkedDevice(ordinal)); });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  return hipStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}

hipError_t hipExtGetLastError() {
  return vendor::isRocm6() ? hipGetLastError() : std::exchange(latestResult(), hipSuccess);
}

hipError_t hipDrvGetErrorName(hipError_t error, const char **name) {
  return describeError(error, hipGetErrorName, name);
}

hipError_t hipDrvGetErrorString(hipError_t error, const char **text) {
  return describeError(error, hipGetErrorString, text);
}

// ROCm 6 has withdrawn these and says so.
hipError_t hipProfilerStart() { return remember(hipErrorNotSupported); }
hipError_t hipProfilerStop() { return remember(hipErrorNotSupported); }
}

} // namespace hipshift::emulator
