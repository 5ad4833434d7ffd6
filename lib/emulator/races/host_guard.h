#pragma once

#include "lib/emulator/races/footprint.h"
#include "lib/emulator/races/work.h"

// Catches a host that touches pinned or managed memory before it has waited for the work that uses it. A call
// that queues work secretly waits for it. The pages that the work touched are then protected until the
// program itself synchronises.
namespace hipshift::emulator {

/// Whether the program has such memory, and the effort for this is not spent.
bool guardsHostMemory();

/// For work that has finished.
void guardHostMemory(const WorkPointer &work, const std::shared_ptr<const Footprint> &footprint);
/// Forgets the work that the host knows to have finished.
void releaseHostMemory(const StreamClock &known);

/// Work is about to be queued, and needs the pages open. Says whether the host should be held for it.
bool openHostMemory();
void noteWorkDone();
/// Protects the pages again, unless some work is unfinished.
void closeHostMemory();

} // namespace hipshift::emulator
