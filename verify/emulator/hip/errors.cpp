#include "verify/emulator/hip/api.h"

#include <utility>

namespace hipshift::emu {
namespace {

thread_local hipError_t lastError = hipSuccess;

/// Generated from the header.
const std::vector<std::pair<hipError_t, const char *>> &errorNames() {
  static const auto &names = *new std::vector<std::pair<hipError_t, const char *>>{
#include "hip_error_names.inc"
  };
  return names;
}

/// ROCm's words for the errors that the emulator returns, since programs print them.
const char *wordsFor(hipError_t error) {
  static const auto &words = *new std::map<hipError_t, const char *>{
      {hipSuccess, "no error"},
      {hipErrorInvalidValue, "invalid argument"},
      {hipErrorOutOfMemory, "out of memory"},
      {hipErrorInvalidConfiguration, "invalid configuration argument"},
      {hipErrorInvalidPitchValue, "invalid pitch argument"},
      {hipErrorInvalidSymbol, "invalid device symbol"},
      {hipErrorInvalidDeviceFunction, "invalid device function"},
      {hipErrorInvalidDevice, "invalid device ordinal"},
      {hipErrorInvalidHandle, "invalid resource handle"},
      {hipErrorNotReady, "device not ready"},
      {hipErrorLaunchFailure, "unspecified launch failure"},
      {hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"},
      {hipErrorPeerAccessNotEnabled, "peer access has not been enabled"},
      {hipErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"},
  };
  return words.contains(error) ? words.at(error) : nullptr;
}

} // namespace

hipError_t remember(hipError_t result) {
  // Up to ROCm 6, any later call that succeeds clears the error.
  if (HIP_VERSION_MAJOR < 7 || (result != hipSuccess && result != hipErrorNotReady))
    lastError = result;
  return result;
}

extern "C" {

hipError_t hipGetLastError() { return std::exchange(lastError, hipSuccess); }
hipError_t hipExtGetLastError() { return hipGetLastError(); }
hipError_t hipPeekAtLastError() { return lastError; }

const char *hipGetErrorName(hipError_t error) {
  for (const auto &[known, name] : errorNames())
    if (known == error)
      return name;
  return "hipErrorUnknown";
}

const char *hipGetErrorString(hipError_t error) {
  return wordsFor(error) != nullptr ? wordsFor(error) : hipGetErrorName(error);
}
hipError_t hipDrvGetErrorName(hipError_t error, const char **name) {
  return api([&] { give(name, hipGetErrorName(error)); });
}
hipError_t hipDrvGetErrorString(hipError_t error, const char **text) {
  return api([&] { give(text, hipGetErrorString(error)); });
}
}

} // namespace hipshift::emu
