#pragma once

#include "verify/compare/data_result.h"
#include "verify/compare/tolerance.h"
#include "verify/compare/verdict.h"
#include "verify/record/record.h"

namespace hipshift::compare {

struct CompareOptions {
  /// For every number that is not an integer, in lines, buffers and files. Unset, they suit the type.
  std::optional<double> relative{};
  std::optional<double> absolute{};
  /// Regular expressions for lines that are left out, and for lines whose every field is a result.
  std::vector<std::string> ignoredLines{};
  std::vector<std::string> resultLines{};
  /// Every rule that matches applies, the later over the earlier. These also hold for integers.
  std::vector<ToleranceRule> lines{};
  std::vector<ToleranceRule> buffers{};
  std::vector<ToleranceRule> files{};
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
  Verdict verdict = Verdict::Inconclusive;
  std::string reason;
  std::vector<Row> rows;
  std::vector<Measurement> measurements;
  std::vector<std::string> notes;
  /// Those that differ come first, in the order in which they went wrong.
  std::vector<DataResult> buffers{};
  std::vector<DataResult> files{};
};

} // namespace hipshift::compare
