#pragma once

#include "verify/emulator/runtime/graph.h"
#include "verify/emulator/settings.h"

#include <hip/hip_runtime_api.h>

#include <map>

// What the files that define HIP's functions share. A function that none of them defines is generated, and
// stops the run as unsupported.
namespace hipshift::emu {

/// Thrown to make the enclosing `api` call return `error`.
struct Refusal {
  hipError_t error;
};

inline void require(bool condition, hipError_t otherwise = hipErrorInvalidValue) {
  if (!condition)
    throw Refusal{otherwise};
}

/// Keeps a call's result for hipGetLastError, as the ROCm of these headers does, and returns it.
hipError_t remember(hipError_t result);

template <class Body> hipError_t api(Body body) {
  try {
    body();
    return remember(hipSuccess);
  } catch (const Refusal &refusal) {
    return remember(refusal.error);
  }
}

/// Stores a result through a pointer of the caller's.
template <class T, class Value> void give(T *out, Value value) {
  require(out != nullptr);
  *out = static_cast<T>(value);
}

/// The objects that a program holds handles to, so that a stale handle is refused and not followed.
template <class Handle, class Object, hipError_t refusal = hipErrorInvalidHandle> class Handles {
public:
  static Handle add(std::shared_ptr<Object> object) {
    const std::scoped_lock lock(self().mutex_);
    auto *handle = reinterpret_cast<Handle>(object.get());
    self().objects_[handle] = std::move(object);
    return handle;
  }

  static std::shared_ptr<Object> get(Handle handle) {
    const std::scoped_lock lock(self().mutex_);
    const auto found = self().objects_.find(handle);
    require(found != self().objects_.end(), refusal);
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

using Events = Handles<hipEvent_t, Event>;
using Graphs = Handles<hipGraph_t, Graph, hipErrorInvalidValue>;

int &currentDevice();
/// Returns `device` if there is such a one.
int checkedDevice(int device);
Stream &streamOf(hipStream_t handle);
/// For calls that cannot be captured. They spoil a capture that is under way.
Stream &uncapturedStream(hipStream_t handle);

// The operations that both streams and graph nodes are made of. Each checks its parameters.
Operation kernelOperation(const hipKernelNodeParams &parameters, int device, bool cooperative = false);
Operation copyOperation(const hipMemcpy3DParms &parameters);
hipMemcpy3DParms linearCopy(void *to, const void *from, std::size_t bytes, hipMemcpyKind kind);
Operation fillOperation(const hipMemsetParams &parameters);
Operation hostOperation(const hipHostNodeParams &parameters);

/// The address `offset` bytes into a device variable, checked to have room for `bytes`.
void *symbolAddress(const void *symbol, std::size_t offset, std::size_t bytes);

/// Memory on a device, refused if the chip has no room.
void *allocateOnDevice(std::size_t bytes, int device, const void *pool = nullptr);

} // namespace hipshift::emu
