#pragma once

#include "verify/record/record.h"

namespace hipshift::compare {

/// What came of running the reference with one thing changed.
enum class Trial {
  /// No such run was made, so nothing is known.
  Missing,
  /// The program never looks at that thing, so nothing depends on it.
  Needless,
  /// It did the same work, so whatever moved follows from the change alone.
  Sound,
  /// It did other work or ended otherwise, so results may have moved too.
  Upset,
};

using AddressRanges = std::vector<std::array<std::uint64_t, 2>>;

/// What the reference's extra runs can tell of the fields that it prints and writes.
struct Evidence {
  struct Run {
    const record::TracedOutcome *outcome = nullptr;
    AddressRanges mappings{};
  };
  struct Experiment {
    Trial trial = Trial::Missing;
    const record::TracedOutcome *outcome = nullptr;
  };

  /// The record is from before there was evidence. Words then decide, as they did when it was made.
  bool isOld = true;
  /// The runs with steady clocks.
  std::vector<Run> steady{};
  Experiment clocks{};
  Experiment device{};
  /// Its source has a kernel read the clock of a real GPU, which cannot be made steady.
  bool readsRealDeviceClock = false;
};

} // namespace hipshift::compare
