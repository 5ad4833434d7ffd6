#pragma once

#include "verify/compare/data/buffer_description.h"
#include "verify/compare/data/buffer_matching.h"
#include "verify/compare/data/traces.h"

namespace hipshift::compare {

/// Another run than the reference's first.
struct OtherRun {
  const TracedRun &run;
  BufferMatches matches;
};

/// What all the buffers of a comparison share.
struct Sides {
  const TracedSide &reference;
  const TracedSide &candidate;
  const TracedRun &base;
  std::vector<OtherRun> repeats;
  /// Each of these two holds at most one run.
  std::vector<OtherRun> otherClocks;
  std::vector<OtherRun> otherDevice;
  bool likelyDouble;

  [[nodiscard]] bool isOld() const { return reference.evidence.isOld; }
};

/// How much of it the host has seen.
std::uint64_t bytesBack(const TracedBuffer &buffer);

/// Holds the buffer with this index against its counterpart in one of the candidate's runs. Also gives the
/// place in the reference's run at which it went wrong, or the end. `own` is what was set for this very
/// buffer.
std::pair<std::uint64_t, DataResult> compareBuffer(const Sides &sides, std::size_t index,
                                                   const BufferDescription &description,
                                                   const OtherRun &candidate, const Tolerance &general,
                                                   const Tolerance &own);

} // namespace hipshift::compare
