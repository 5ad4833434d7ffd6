#pragma once

#include "base/error.h"
#include "verify/record/record.h"

namespace hipshift {

struct CompareOptions {
  /// Two numbers agree if they differ by at most `absolute + relative * larger`. Integers must be equal.
  double relative = 1e-5;
  double absolute = 0;
  /// Regular expressions for lines that are left out, and for lines whose every field is a result.
  std::vector<std::string> ignoredLines;
  std::vector<std::string> resultLines;
};

/// From best to worst.
enum class RowKind { Same, Description, Measurement, Varies, Differs };

/// A line of the reference's first run beside the same line of the candidate.
struct Row {
  RowKind kind = RowKind::Same;
  std::optional<std::string> reference;
  std::optional<std::string> candidate;
  std::string remark;
};

struct Measurement {
  std::string label;
  std::string unit;
  /// One value for each repeat.
  std::vector<double> reference;
  std::vector<double> candidate;
};

struct Comparison {
  /// Success when results match, NeedsAttention when they differ, and otherwise Inconclusive.
  Status verdict = Status::Inconclusive;
  std::string reason;
  std::vector<Row> rows;
  std::vector<Measurement> measurements;
  std::vector<std::string> notes;
};

/// Throws if one of the options' regular expressions is malformed.
void validate(const CompareOptions &options);

/// Holds every repeat of both records against the reference's first.
Comparison compareRecords(const Record &reference, const Record &candidate, const CompareOptions &options);

bool numbersAgree(double first, double second, const CompareOptions &options);

} // namespace hipshift
