#pragma once

#include "verify/compare/data/addresses.h"
#include "verify/compare/data/stored_trace.h"

namespace hipshift::compare {

/// Which of another run's buffers are the reference's.
struct BufferMatches {
  /// By the reference's buffer; null where there is none.
  std::vector<const TracedBuffer *> counterparts;
  /// By the reference's buffer: whether it looks like the scratch memory of Thrust or CUB.
  std::vector<bool> isScratch;
  /// The other run's buffers that came back from the device, and have no counterpart.
  std::size_t extra = 0;
  AddressMap addresses;
};

/// Variables are matched by name, and allocations by their order.
BufferMatches matchBuffers(const TracedRun &reference, const TracedRun &other);

/// By the reference's snapshot; null where the other buffer has none. Copies are matched by where they start
/// and by how many started there before, so the order of streams does not matter. The rest are matched by the
/// number of launches that could have written the buffer.
std::vector<const trace::Snapshot *> matchSnapshots(const TracedBuffer &reference, const TracedBuffer &other,
                                                    bool isScratch);

} // namespace hipshift::compare
