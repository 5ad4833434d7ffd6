#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// What an AMD kernel finds beside its own arguments, which follow it. The offsets are those of code object
/// version 5 and of HSA's dispatch packet, which the device libraries read.
struct alignas(64) LaunchHeader {
  struct ImplicitArguments {
    Dim3 groupCount;
    std::array<std::uint16_t, 3> groupSize;
    std::array<std::byte, 46> remaindersAndOffsets;
    std::uint16_t dimensions;
    void *printfBuffer;
    void *hostcallBuffer;
    void *gridSync;
    std::array<std::byte, 24> heapAndQueue;
    std::uint32_t dynamicSharedBytes;
    std::array<std::byte, 132> reserved;
  } implicit;

  struct DispatchPacket {
    std::uint16_t header;
    std::uint16_t dimensions;
    std::array<std::uint16_t, 4> groupSize;
    Dim3 itemCount;
    std::uint32_t privateBytes;
    std::uint32_t sharedBytes;
  } packet;
};

static_assert(offsetof(LaunchHeader::ImplicitArguments, hostcallBuffer) == 80);
static_assert(offsetof(LaunchHeader::ImplicitArguments, dynamicSharedBytes) == 120);
static_assert(offsetof(LaunchHeader, packet) == 256);

/// What `gridSync` points to in a cooperative launch.
struct GridSync {
  void *multiGrid;
  std::uint32_t gridId;
  std::uint32_t gridCount;
  std::uint64_t itemsBefore;
  std::uint64_t itemsInAll;
  std::array<std::uint32_t, 2> softwareBarrier;
  std::uint32_t groupCount;
  /// Stands for the hardware's global wave sync unit, which gfx90a uses.
  std::uint32_t arrivals;
};

} // namespace hipshift::emulator
