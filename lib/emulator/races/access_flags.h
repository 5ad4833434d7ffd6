#pragma once

#include <cstdint>

// What compiled kernels say about each access that they report.
namespace hipshift::emulator::access {

enum Flag : std::uint32_t {
  Reads = 1,
  Writes = 2,
  Atomic = 4,
  Volatile = 8,
  WithinGroup = 16,
  /// A loop reads this one address again and again, so it is a flag or a lock.
  Polls = 32,
  /// The write leaves the value as it was. Only the watcher sets this.
  Silent = 64,
  /// All its lines are in the toolchain's headers.
  InLibrary = 128,

  /// The value is what it stores or, with `Compares`, what it expects to find.
  HasValue = 1 << 8,
  Compares = 1 << 9,
  Acquires = 1 << 10,
  Releases = 1 << 11,
  /// The program uses what it read.
  IsUsed = 1 << 12,
  /// The program may mean to read memory that was never written, as when it copies a structure's padding.
  MayBeFresh = 1 << 13,

  // What it stores was computed as one of these.
  StoresInteger = 1 << 14,
  StoresHalf = 1 << 15,
  StoresFloat = 1 << 16,
  StoresDouble = 1 << 17,
};

inline constexpr std::uint32_t strong = Atomic | Volatile;
inline constexpr std::uint32_t storedTypes = StoresInteger | StoresHalf | StoresFloat | StoresDouble;

} // namespace hipshift::emulator::access
