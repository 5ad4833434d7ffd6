#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

// What an emulated runtime does for the emulated maths libraries, which are a file of their own, and what it
// tells the tracer of their calls.
namespace hipshift::emulator {

/// Memory that a call uses, as rows of bytes.
struct TouchedRows {
  /// The argument, as a fault names it.
  const char *name = "";
  const void *start = nullptr;
  std::size_t width = 0;
  std::size_t count = 1;
  std::size_t pitch = 0;
  bool isWritten = false;
};

struct LibraryCall {
  /// The vendor's name for the function.
  std::string name;
  /// The arrays that it is given, each with its type as C++ spells a pointer.
  std::vector<std::pair<const void *, std::string>> arrays{};
  /// Must `touch` memory before it uses it.
  std::function<void()> work{};
  /// Whether it waits for other streams' work.
  bool meetsOthers = false;
};

struct LibraryServices {
  /// Puts the call in a stream's order, or in its capture. False if the stream refuses it.
  bool (*submit)(void *stream, LibraryCall call);
  /// Ends the run if the device cannot reach the rows, and keeps them for the race checks.
  void (*touch)(const TouchedRows &rows);
  /// Blocks a call that meets others until `isDone`, and ends the run if that can never be.
  void (*await)(const std::function<bool()> &isDone, const char *what);
  /// Whether the address lies in an allocation that the host cannot read.
  bool (*isOnDeviceOnly)(const void *address);
  /// Whether the host can read these bytes now, with no effect on the race checks.
  bool (*canPeek)(const void *start, std::size_t bytes);
  /// A result has gone straight to the host's memory, where no trace sees it.
  void (*noteHostResult)();
  /// These two do not return.
  void (*stopAtFault)(std::string_view message);
  void (*stopAtUnsupported)(std::string_view what);
};

extern "C" {
/// Weak, since a program is linked against the vendor's runtime and only loads the emulated one.
[[gnu::weak]] const LibraryServices *hipshiftLibraryServices();
/// The tracer's, where one is loaded. The signature is in the form of a kernel's.
[[gnu::weak]] void hipshiftTraceLibraryCall(bool isRocm, void *stream, const char *signature,
                                            const void *const *arrays, std::size_t count);
}

} // namespace hipshift::emulator
