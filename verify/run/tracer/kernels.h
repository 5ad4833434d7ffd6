#pragma once

#include "verify/run/tracer/runtime.h"

#include <span>

namespace hipshift::run::tracer {

/// A launch, with what it needs of arguments that will be gone by the time a graph runs it.
struct KernelCall {
  struct Pointer {
    trace::Slot slot;
    const void *value;
  };

  /// Lasts as long as the process.
  const std::string *signature = nullptr;
  trace::Extent grid{};
  trace::Extent block{};
  std::vector<Pointer> pointers{};
};

/// `function` is a kernel's address on the host or its handle.
const std::string &signatureOf(const void *function);

/// The signatures of all that are registered, but for Thrust's and CUB's.
std::vector<std::string> ownKernels();

KernelCall describeLaunch(const void *function, Dim3 grid, Dim3 block, void **arguments);
KernelCall describeLibraryCall(const char *signature, std::span<const void *const> arrays);

} // namespace hipshift::run::tracer
