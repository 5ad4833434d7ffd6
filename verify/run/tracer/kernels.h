#pragma once

#include "verify/run/tracer/runtime.h"

namespace hipshift::trace {

/// A launch, with what it needs of arguments that will be gone by the time a graph runs it.
struct KernelCall {
  struct Pointer {
    Slot slot;
    const void *value;
  };

  /// Lasts as long as the process.
  const std::string *signature = nullptr;
  Extent grid{};
  Extent block{};
  std::vector<Pointer> pointers{};
};

/// `function` is a kernel's address on the host or its handle.
const std::string &signatureOf(const void *function);

KernelCall describeLaunch(const void *function, Dim3 grid, Dim3 block, void **arguments);

} // namespace hipshift::trace
