#pragma once

#include "lib/emulator/api/common/api.h"
#include "lib/emulator/memory/memory.h"

namespace hipshift::emulator {

/// Refused if the chip has no room.
void *allocateOnDevice(std::size_t bytes, int device, const void *pool = nullptr);
void *allocatePinned(std::size_t bytes, unsigned flags);
/// A graph's allocation has its address from the start, which this puts in `dptr`. Freeing it only spoils its
/// contents.
Operation allocationOperation(GPU(MemAllocNodeParams) &parameters);
Operation freeingOperation(void *start);
Allocation allocationAround(const void *address, Result otherwise = GPU(ErrorInvalidValue));
/// The program has learnt the device's address for the memory around `address`.
void noteDevicePointer(const void *address);
/// Hints about where managed memory should be change nothing in the emulator's single memory.
Result acceptHint(const void *start, std::size_t bytes, int device);

} // namespace hipshift::emulator
