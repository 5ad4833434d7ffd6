#pragma once

#include "verify/run/tracer/runtime.h"
#include "verify/trace/trace_file.h"

namespace hipshift::run::tracer {

/// One of the settings that the runner put in the environment.
std::uint64_t numberIn(const char *variable);
trace::Mode mode();
/// The trace that the runner named.
trace::Writer &output();

/// One call into the runtime, for as long as it lasts.
class Call {
public:
  Call(const Runtime &runtime, Stream defaultStream, const void *caller);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;
  ~Call();

  static bool isUnderWay();

  [[nodiscard]] const Runtime &runtime() const { return runtime_; }
  [[nodiscard]] Stream stream(Stream given = nullptr) const {
    return given != nullptr ? given : defaultStream_;
  }
  [[nodiscard]] bool records() const {
    return mode_ == trace::Mode::Buffers || mode_ == trace::Mode::EveryLaunch;
  }
  [[nodiscard]] bool times() const { return mode_ == trace::Mode::KernelTimes; }

private:
  const Runtime &runtime_;
  Stream defaultStream_;
  /// Off for a call that the runtime or a vendor's library makes. Those differ in what they ask of the
  /// runtime, and NVIDIA's cannot be seen at all.
  trace::Mode mode_;
};

} // namespace hipshift::run::tracer

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters.

/// Defines a function of a runtime's. The body can use `real`, which it hides, and `call`.
#define HOOK_AS(name, vendor, defaultStream, parameters, ...)                                                \
  extern "C" int name parameters {                                                                           \
    static const auto real = reinterpret_cast<int(*) parameters>(nextDefinition(#name));                     \
    const Call call(Runtime::vendor, defaultStream, __builtin_return_address(0));                            \
    __VA_ARGS__                                                                                              \
  }

/// A body that calls the real function and then, if that succeeded and buffers are recorded, acts.
#define AFTER(arguments, ...)                                                                                \
  const int status = real arguments;                                                                         \
  if (status == 0 && call.records()) {                                                                       \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  return status;

#define HOOK_CUDA(name, ...) HOOK_AS(cuda##name, cuda, nullptr, __VA_ARGS__)
#define HOOK_HIP(name, ...) HOOK_AS(hip##name, hip, nullptr, __VA_ARGS__)
#define HOOK(name, ...) HOOK_CUDA(name, __VA_ARGS__) HOOK_HIP(name, __VA_ARGS__)

/// A function of NVIDIA's driver. Its port calls HIP's runtime, so the two must leave the same trace.
#define HOOK_CU(name, ...) HOOK_AS(cu##name, cuda, nullptr, __VA_ARGS__)

/// With the variants that a program calls when each thread has a default stream of its own.
#define HOOK_STREAMS(name, cudaSuffix, ...)                                                                  \
  HOOK(name, __VA_ARGS__)                                                                                    \
  HOOK_AS(cuda##name##cudaSuffix, cuda, perThreadStream(), __VA_ARGS__)                                      \
  HOOK_AS(hip##name##_spt, hip, perThreadStream(), __VA_ARGS__)

// NOLINTEND(bugprone-macro-parentheses)
