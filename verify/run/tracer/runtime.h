#pragma once

#include "verify/trace/trace_events.h"

#include "verify/run/preload/callers.h"
#include <cstddef>
#include <string>

namespace hipshift::run::tracer {

using preload::immortal;

// These have one layout in CUDA and in HIP.

struct Dim3 {
  unsigned x, y, z;
};

struct PitchedPointer {
  void *start;
  std::size_t pitch, width, height;
};

/// An extent or a position, with `x` in bytes.
struct Triple {
  std::size_t x, y, z;
};

enum class Direction : int { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, Inferred };

struct Copy3D {
  void *fromArray;
  Triple fromPosition;
  PitchedPointer from;
  void *toArray;
  Triple toPosition;
  PitchedPointer to;
  Triple extent;
  Direction direction;
};

struct PeerCopy3D {
  void *fromArray;
  Triple fromPosition;
  PitchedPointer from;
  int fromDevice;
  void *toArray;
  Triple toPosition;
  PitchedPointer to;
  int toDevice;
  Triple extent;
};

using Stream = void *;

/// The handle of each thread's own default stream.
inline Stream perThreadStream() {
  return reinterpret_cast<Stream>(2); // NOLINT(performance-no-int-to-ptr): the vendors' constant.
}

/// The definition that the tracer hides. Ends the program if there is none.
void *nextDefinition(const std::string &name);

/// The real runtime, for the tracer's own calls.
class Runtime {
public:
  static const Runtime cuda;
  static const Runtime hip;

  /// `name` comes without its prefix. Returns whether the call succeeded.
  template <class... Args> bool call(const char *name, Args... args) const {
    return reinterpret_cast<int (*)(Args...)>(function(name))(args...) == 0 || forgetError();
  }

  [[nodiscard]] int device() const;
  /// Whether work on the stream goes into a graph and does not run.
  [[nodiscard]] bool captures(Stream stream) const;

private:
  constexpr explicit Runtime(const char *prefix) : prefix_(prefix) {}

  [[nodiscard]] void *function(const char *name) const;
  /// The program must not find the tracer's error as its own last one. Returns false.
  [[nodiscard]] bool forgetError() const;

  const char *prefix_;
};

} // namespace hipshift::run::tracer
