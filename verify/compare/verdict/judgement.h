#pragma once

#include "verify/compare/speed/speed.h"

namespace hipshift::compare {

/// All that is known of a candidate beside its reference: results and speed.
struct Judgement {
  Comparison results;
  SpeedComparison speed;

  /// The results' verdict, unless they match and a limit on speed was not kept.
  [[nodiscard]] Verdict verdict() const;
  /// "results match: ...", "results DIFFER: ..." or "inconclusive: ...", and a word on speed.
  [[nodiscard]] std::string conclusion() const;
};

Judgement judgeRecords(const record::Record &reference, const record::Record &candidate,
                       const CompareOptions &options, const SpeedOptions &speed);

/// The record's target, and `@` its machine if it ran on another.
std::string nameOf(const record::Record &record);

/// The indices of all the rows if there are at most `most`. Otherwise of the first few, and of those that
/// differ or vary with their neighbours.
std::vector<std::size_t> rowsToShow(const std::vector<Row> &rows, std::size_t most);

/// At most `most` of the speeds, in their order. Those that changed are the last to be left out.
std::vector<const Speed *> speedsToShow(const std::vector<Speed> &speeds, std::size_t most);

} // namespace hipshift::compare
