#pragma once

#include "verify/compare/basis.h"
#include "verify/compare/data_result.h"
#include "verify/compare/port_lines.h"
#include "verify/compare/tolerance.h"
#include "verify/compare/verdict.h"
#include "verify/record/record.h"
#include <numeric>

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
  /// The exit status of a run that has done its work.
  int expectedStatus = 0;
  /// Known where both versions' sources are at hand.
  std::shared_ptr<const PortLines> portLines{};
};

/// From best to worst. A line is unsure if a value differs, and only its label suggests that the value is no
/// result.
enum class RowKind { Same, Description, Measurement, Unsure, Varies, Differs };

/// A line of the reference's first run beside the same line of the candidate.
struct Row {
  RowKind kind = RowKind::Same;
  std::optional<std::string> reference;
  std::optional<std::string> candidate;
  std::string remark;
  /// Counts the stream's rows from 1.
  std::size_t number = 0;
  /// The first two numbers that differ, as printed.
  std::pair<std::string, std::string> numbers{};
  /// The option that would settle it, if there is one.
  std::string rule{};
};

/// What the programs printed to one stream.
struct PrintedLines {
  /// For a long output: only the first rows, and some of those that differ, with their neighbours.
  std::vector<Row> rows{};
  /// Of all the rows, by their kind.
  std::array<std::size_t, 6> counts{};

  [[nodiscard]] std::size_t count(RowKind kind) const { return counts.at(static_cast<std::size_t>(kind)); }
  [[nodiscard]] std::size_t total() const { return std::reduce(counts.begin(), counts.end()); }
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
  PrintedLines output;
  PrintedLines errors;
  std::vector<Measurement> measurements;
  std::vector<std::string> notes;
  /// Those that differ come first, in the order in which they went wrong.
  std::vector<DataResult> buffers{};
  std::vector<DataResult> files{};
  /// The buffer whose upload differs between the sides before any result does; empty if there is none.
  std::string differingInput{};
  /// "launch 3 of kernel step ...", if runs that recorded every launch have found it.
  std::string firstWrongLaunch{};
  /// The verdict comes from printed lines, buffers or files alone, and not from how a run went.
  bool restsOnValues = false;
  Basis basis{};
};

} // namespace hipshift::compare
