#include "lib/emulator/api/common/api.h"

#include <utility>

namespace hipshift::emulator {
namespace {

thread_local Result lastError = GPU(Success);

/// Generated from the header.
const std::vector<std::pair<Result, const char *>> &errorNames() {
  static const auto &names = *new std::vector<std::pair<Result, const char *>>{
#include "error_names.inc"
  };
  return names;
}

/// The vendors' common words for the errors that the emulator returns, since programs print them.
const char *wordsFor(Result error) {
  static const auto &words = *new std::map<Result, const char *>{
      {GPU(Success), "no error"},
      {GPU(ErrorInvalidValue), "invalid argument"},
      {GPU(ErrorMemoryAllocation), "out of memory"},
      {GPU(ErrorInvalidConfiguration), "invalid configuration argument"},
      {GPU(ErrorInvalidPitchValue), "invalid pitch argument"},
      {GPU(ErrorInvalidSymbol), "invalid device symbol"},
      {GPU(ErrorInvalidDeviceFunction), "invalid device function"},
      {GPU(ErrorInvalidDevice), "invalid device ordinal"},
      {GPU(ErrorInvalidResourceHandle), "invalid resource handle"},
      {GPU(ErrorInvalidMemcpyDirection), "invalid copy direction for memcpy"},
      {GPU(ErrorNotReady), "device not ready"},
      {GPU(ErrorLaunchFailure), "unspecified launch failure"},
      {GPU(ErrorPeerAccessAlreadyEnabled), "peer access is already enabled"},
      {GPU(ErrorPeerAccessNotEnabled), "peer access has not been enabled"},
      {GPU(ErrorCooperativeLaunchTooLarge), "too many blocks in cooperative launch"},
  };
  return words.contains(error) ? words.at(error) : nullptr;
}

} // namespace

Result &latestResult() {
  thread_local Result result = GPU(Success);
  return result;
}

Result remember(Result result) {
  latestResult() = result;
  if (vendor::successClearsLastError() || (result != GPU(Success) && result != GPU(ErrorNotReady)))
    lastError = result;
  return result;
}

extern "C" {

Result GPU(GetLastError)() { return std::exchange(lastError, GPU(Success)); }
Result GPU(PeekAtLastError)() { return lastError; }

const char *GPU(GetErrorName)(Result error) {
  for (const auto &[known, name] : errorNames())
    if (known == error)
      return name;
  return GPU(GetErrorName)(GPU(ErrorUnknown));
}

const char *GPU(GetErrorString)(Result error) {
  return wordsFor(error) != nullptr ? wordsFor(error) : GPU(GetErrorName)(error);
}
}

} // namespace hipshift::emulator
