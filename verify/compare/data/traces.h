#pragma once

#include "verify/compare/comparison.h"
#include "verify/compare/data/stored_trace.h"

namespace hipshift::compare {

/// One side of a comparison.
struct TracedSide {
  const record::Record &record;
  StoredTrace &trace;
  /// Those that ended as the timed runs did; at least one.
  std::vector<const TracedRun *> runs;
};

/// Fills in the comparison's buffers and files, and adds to its notes.
void compareTraces(const record::Record &reference, const record::Record &candidate,
                   const CompareOptions &options, Comparison &comparison);

std::vector<DataResult> compareBuffers(const TracedSide &reference, const TracedSide &candidate,
                                       const CompareOptions &options, std::vector<std::string> &notes);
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
