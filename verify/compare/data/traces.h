#pragma once

#include "verify/compare/comparison.h"
#include "verify/compare/data/stored_trace.h"
#include "verify/compare/evidence.h"

namespace hipshift::compare {

/// One side of a comparison.
struct TracedSide {
  const record::Record &record;
  StoredTrace &trace;
  /// Those that ended as the timed runs did.
  std::vector<const TracedRun *> runs;
  /// The experiments that are sound.
  const TracedRun *otherClocks = nullptr;
  const TracedRun *otherDevice = nullptr;
  /// By what could not be recorded: why.
  std::map<std::string, std::string> gaps{};
  Evidence evidence{};
};

/// A record's trace, if it has one, and what that shows.
class OpenedTrace {
public:
  /// Throws if the trace is corrupt.
  explicit OpenedTrace(const record::Record &record);

  /// Null if the record has no trace.
  [[nodiscard]] const TracedSide *side() const { return side_ ? &*side_ : nullptr; }
  /// Null if it has no run that can be used.
  [[nodiscard]] const TracedRun *firstRun() const {
    return side_ && !side_->runs.empty() ? side_->runs.front() : nullptr;
  }
  [[nodiscard]] const Evidence &evidence() const { return side_ ? side_->evidence : untraced_; }

  const record::Record &record;

private:
  std::optional<StoredTrace> trace_;
  std::optional<TracedSide> side_;
  Evidence untraced_;
};

/// Fills in the comparison's buffers, files and inputs, and adds to its notes.
void compareTraces(const OpenedTrace &reference, const OpenedTrace &candidate, const CompareOptions &options,
                   Comparison &comparison);

/// Puts the buffers before those that the comparison has.
void compareBuffers(const TracedSide &reference, const TracedSide &candidate, const CompareOptions &options,
                    Comparison &comparison);
std::vector<DataResult> compareFiles(const TracedSide &reference, const TracedSide &candidate,
                                     const CompareOptions &options, std::vector<std::string> &notes);

/// Finds the rules whose wildcards match a buffer or a file, and remembers those that never did.
class WildcardRules {
public:
  explicit WildcardRules(const std::vector<ToleranceRule> &rules) : rules_(rules), wasUsed_(rules.size()) {}

  Tolerance toleranceFor(const std::vector<std::string> &names);
  void noteUnused(std::string_view noun, std::vector<std::string> &notes) const;

private:
  const std::vector<ToleranceRule> &rules_;
  std::vector<bool> wasUsed_;
};

} // namespace hipshift::compare
