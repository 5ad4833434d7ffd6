#pragma once

#include "lib/emulator/libraries/calls/entry.h"

// The objects that a program holds handles to. A handle that is stale or of another kind ends the run: ROCm's
// are mostly `void *`, so its compiler lets one stand for another, and its libraries then corrupt memory.
namespace hipshift::emulator::libraries {

struct Object {
  static constexpr Why ifNull = Why::InvalidValue;
  virtual ~Object() = default;
};

/// A library's own handle.
struct Context : Object {
  static constexpr Why ifNull = Why::NotInitialised;
  Stream stream = nullptr;
  /// Whether factors and results that are single numbers lie on the device.
  bool hasNumbersOnDevice = false;
};

void addObject(const void *handle, std::shared_ptr<Object> object);
/// Null if there is none.
std::shared_ptr<Object> findObject(const void *handle);
void removeObject(const void *handle);
[[noreturn]] void stopAtWrongHandle(const void *handle);

/// An argument that is a handle to a `T`.
template <class T> class Held {
public:
  Held(const void *handle) : handle_(handle), object_(std::dynamic_pointer_cast<T>(findObject(handle))) {
    require(handle != nullptr, T::ifNull);
    if (!object_)
      stopAtWrongHandle(handle);
  }

  T *operator->() const { return object_.get(); }
  T &operator*() const { return *object_; }
  void destroy() const { removeObject(handle_); }

private:
  const void *handle_;
  std::shared_ptr<T> object_;
};

template <class T, class Handle> T &create(Handle *out) {
  require(out != nullptr);
  const auto object = std::make_shared<T>();
  addObject(object.get(), object);
  *out = reinterpret_cast<Handle>(object.get());
  return *object;
}
template <class T> void destroy(const Held<T> &object) { object.destroy(); }

/// For settings that change no result here.
template <class T> void ignoreSetting(const Held<T> & /*object*/, auto... /*values*/) {}

template <class T> void setStream(const Held<T> &context, Stream stream) { context->stream = stream; }
template <class T> void getStream(const Held<T> &context, Stream *out) { give(out, context->stream); }
template <class T> void setPointerMode(const Held<T> &context, auto mode) {
  require(mode == 0 || mode == 1, Why::InvalidEnum);
  context->hasNumbersOnDevice = mode == 1;
}
template <class T> void getPointerMode(const Held<T> &context, auto *out) {
  give(out, context->hasNumbersOnDevice);
}

} // namespace hipshift::emulator::libraries
