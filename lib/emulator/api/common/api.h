#pragma once

#ifdef HIPSHIFT_EMULATE_CUDA
#include "lib/emulator/api/common/cuda_vendor.h"
#else
#include "lib/emulator/api/common/hip_vendor.h"
#endif
#include "lib/emulator/device/graph.h"
#include "lib/emulator/settings.h"

#include <algorithm>
#include <map>
#include <string_view>

// This folder holds the functions that CUDA and HIP have in common, and is compiled once for each:
// GPU(Malloc) is the vendor's name, and `vendor` has what else differs. A function that nothing defines is
// generated, and stops the run as unsupported.
namespace hipshift::emulator {

using Result = GPU(Error_t);

/// Thrown to make the enclosing `api` call return `error`.
struct Refusal {
  Result error;
};

inline void require(bool condition, Result otherwise = GPU(ErrorInvalidValue)) {
  if (!condition)
    throw Refusal{otherwise};
}

/// For what ROCm's source refuses. cuda-emu goes by what was seen on a GPU.
inline void requireOnRocm(bool condition, Result otherwise = GPU(ErrorInvalidValue)) {
  require(condition || !vendor::isRocm, otherwise);
}

/// Whether an argument is one of an enumeration that runs from 0 to `last`.
template <class Enum> bool isUpTo(Enum value, Enum last) {
  return static_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

/// Keeps a call's result for GetLastError, and returns it.
Result remember(Result result);
/// Of this thread's latest call, even if that succeeded.
Result &latestResult();

/// Ends the program if this thread is in a stream callback, where the vendor's runtime would hang.
void requireNoCallback();

template <class Body> Result api(Body body) {
  requireNoCallback();
  try {
    body();
    return remember(GPU(Success));
  } catch (const Refusal &refusal) {
    return remember(refusal.error);
  }
}

/// Stores a result through a pointer of the caller's.
template <class T, class Value> void give(T *out, Value value) {
  require(out != nullptr);
  *out = static_cast<T>(value);
}

template <class T, class Value> void giveIfAsked(T *out, Value value) {
  if (out != nullptr)
    *out = value;
}

inline void giveText(char *out, int room, std::string_view text) {
  require(out != nullptr && room > 0);
  out[text.copy(out, room - 1)] = '\0';
}

/// The objects that a program holds handles to, so that a stale handle is refused and not followed.
template <class Handle, class Object, Result refusal = GPU(ErrorInvalidResourceHandle)> class Handles {
public:
  static Handle add(std::shared_ptr<Object> object) {
    const std::scoped_lock lock(self().mutex_);
    auto *handle = reinterpret_cast<Handle>(object.get());
    self().objects_[handle] = std::move(object);
    return handle;
  }

  static std::shared_ptr<Object> get(Handle handle, Result otherwise = refusal) {
    const std::scoped_lock lock(self().mutex_);
    const auto found = self().objects_.find(handle);
    require(found != self().objects_.end(), otherwise);
    return found->second;
  }

  static void remove(Handle handle) {
    const std::scoped_lock lock(self().mutex_);
    require(self().objects_.erase(handle) > 0, refusal);
  }

private:
  static Handles &self() { return immortal<Handles>(); }

  std::mutex mutex_;
  std::map<Handle, std::shared_ptr<Object>> objects_;
};

using Events = Handles<GPU(Event_t), Event>;
using Graphs = Handles<GPU(Graph_t), Graph, GPU(ErrorInvalidValue)>;

int &currentDevice();
unsigned &flagsOfDevice(int device);
/// Returns `device` if there is such a one.
int checkedDevice(int device);
inline int pciBusOf(int device) { return checkedDevice(device) + 1; }
Stream &streamOf(GPU(Stream_t) handle, Result ifUnknown = vendor::unknownStream());
/// For work that can be captured.
Stream &workingStream(GPU(Stream_t) handle);
/// For calls that cannot be captured. They spoil a capture that is under way.
Stream &uncapturedStream(GPU(Stream_t) handle);

Operation hostOperation(const GPU(HostNodeParams) &parameters);

} // namespace hipshift::emulator
