// The calls about devices, streams and errors that only HIP has, or that differ from CUDA's.

#include "lib/emulator/api/common/api.h"

namespace hipshift::emulator {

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

hipError_t hipExtGetLastError() { return hipGetLastError(); }

hipError_t hipDrvGetErrorName(hipError_t error, const char **name) {
  return api([&] { give(name, hipGetErrorName(error)); });
}

hipError_t hipDrvGetErrorString(hipError_t error, const char **text) {
  return api([&] { give(text, hipGetErrorString(error)); });
}

// ROCm 6 has withdrawn these and says so.
hipError_t hipProfilerStart() { return remember(hipErrorNotSupported); }
hipError_t hipProfilerStop() { return remember(hipErrorNotSupported); }
}

} // namespace hipshift::emulator
