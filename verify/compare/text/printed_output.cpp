#include "verify/compare/comparison.h"

#include "base/text.h"
#include "verify/compare/alignment.h"
#include "verify/compare/line_rules.h"
#include "verify/compare/roles.h"
#include "verify/compare/traces.h"

#include <fmt/format.h>

#include <set>

namespace hipshift {
namespace {

struct Output {
  std::vector<Line> lines;
  std::vector<std::string> shapes;
};

Output readOutput(const Record &record, const ProcessResult &run, const LineRules &rules) {
  std::vector<std::string_view> texts = splitLines(run.out);
  std::erase_if(texts, [&](std::string_view text) { return rules.ignores(text); });
  Output output{rules.read(texts, record), std::vector<std::string>(texts.size())};
  std::ranges::transform(output.lines, output.shapes.begin(), &Line::shape);
  return output;
}

/// "Device 1: <its name>": a machine with more GPUs prints more of these.
bool onlyNamesDevice(const Line &line) {
  const auto isResultNumber = [](const Field &field) { return field.isNumber && field.role == Role::Result; };
  return line.fields.size() > 2 && toLower(line.fields.front().text) == "device" &&
         std::ranges::count(line.fields, Role::Description, &Field::role) > 0 &&
         std::ranges::count_if(line.fields, isResultNumber) <= 1;
}

/// Holds runs against the first run of the reference, and keeps the worst that it sees of each line.
class Comparer {
public:
  Comparer(const Record &reference, const CompareOptions &options)
      : rules_(options), base_(readOutput(reference, reference.runs.front(), rules_)),
        rows_(base_.lines.size()), insertions_(base_.lines.size() + 1) {
    for (std::size_t line = 0; line < rows_.size(); ++line)
      rows_[line].reference = base_.lines[line].text;
  }

  /// All the reference's runs come before the candidate's.
  void add(const Record &record, bool isReference) {
    for (const ProcessResult &run : record.runs) {
      const Output output = readOutput(record, run, rules_);
      std::vector<std::vector<Row>> inserted(insertions_.size());
      std::size_t nextBase = 0;
      for (const auto &[left, right] : alignLines(base_.shapes, output.shapes)) {
        if (left) {
          addLine(*left, right ? &output.lines[*right] : nullptr,
                  right && base_.shapes[*left] == output.shapes[*right], isReference);
          nextBase = *left + 1;
        } else if (isReference) {
          referenceGrows_ = true;
        } else {
          const Line &line = output.lines[*right];
          const RowKind extra = referenceGrows_ ? RowKind::Varies : RowKind::Differs;
          inserted[nextBase].push_back({.kind = onlyNamesDevice(line) ? RowKind::Description : extra,
                                        .reference = {},
                                        .candidate = std::string(line.text),
                                        .remark = "extra line"});
        }
      }
      for (std::size_t line = 0; line < inserted.size(); ++line)
        if (inserted[line].size() > insertions_[line].size())
          insertions_[line] = std::move(inserted[line]);
    }
  }

  void finish(Comparison &comparison) {
    for (std::size_t line = 0; line < insertions_.size(); ++line) {
      comparison.rows.insert(comparison.rows.end(), insertions_[line].begin(), insertions_[line].end());
      if (line < rows_.size())
        comparison.rows.push_back(std::move(rows_[line]));
    }
    for (auto &[place, measurement] : measurements_)
      if (!measurement.candidate.empty())
        comparison.measurements.push_back(std::move(measurement));
  }

private:
  void addLine(std::size_t index, const Line *line, bool sameShape, bool isReference) {
    Row seen;
    if (sameShape)
      seen = compareFields(index, *line, isReference);
    else if (line == nullptr)
      seen = {onlyNamesDevice(base_.lines[index]) ? RowKind::Description : RowKind::Differs,
              {},
              {},
              "missing line"};
    else
      seen = {RowKind::Differs, {}, {}, "other text"};

    Row &row = rows_[index];
    if (isReference) {
      if (seen.kind == RowKind::Differs)
        varying_.insert(index);
      return;
    }
    if (varying_.contains(index) && (seen.kind != RowKind::Differs || seen.remark.empty() || !sameShape))
      seen = {RowKind::Varies, {}, {}, "varies between the reference's own runs"};
    if (seen.kind > row.kind || (!row.candidate && row.kind == RowKind::Same)) {
      row.kind = seen.kind;
      row.remark = seen.remark;
      row.candidate = line != nullptr ? std::optional(std::string(line->text)) : std::nullopt;
    }
  }

  Row compareFields(std::size_t index, const Line &line, bool isReference) {
    Row seen;
    const Tolerance own = rules_.toleranceFor(base_.lines[index].text);
    for (std::size_t column = 0; column < line.fields.size(); ++column) {
      const Field &expected = base_.lines[index].fields[column];
      const Field &actual = line.fields[column];
      if (expected.role == Role::Measurement && actual.role == Role::Measurement) {
        Measurement &measurement = measurements_[{index, column}];
        measurement.label = expected.label;
        measurement.unit = expected.unit;
        (isReference ? measurement.reference : measurement.candidate).push_back(actual.value());
        seen.kind = std::max(seen.kind, RowKind::Measurement);
      } else if (expected.role == Role::Description) {
        seen.kind = std::max(seen.kind, RowKind::Description);
      } else if (timings_.contains({index, column})) {
        seen.kind = std::max(seen.kind, RowKind::Measurement);
      } else if (expected.isNumber && !rules_.numbersAgree(expected, actual, own)) {
        if (isReference && !rules_.isAllResults(base_.lines[index].text) &&
            isCalledTime(base_.lines[index], column)) {
          timings_.emplace(index, column);
          continue;
        }
        seen.kind = RowKind::Differs;
        if (isReference)
          varyingFields_.emplace(index, column);
        else if (seen.remark.empty() && !varyingFields_.contains({index, column}))
          seen.remark = fmt::format("{} against {}", actual.text, expected.text);
      }
    }
    return seen;
  }

  using Place = std::pair<std::size_t, std::size_t>;

  LineRules rules_;
  Output base_;
  std::vector<Row> rows_;
  /// The candidate's extra lines, by the line of the reference that they come before.
  std::vector<std::vector<Row>> insertions_;
  std::map<Place, Measurement> measurements_;
  std::set<std::size_t> varying_;
  std::set<Place> varyingFields_;
  /// Measurements that have no unit.
  std::set<Place> timings_;
  bool referenceGrows_ = false;
};

const ProcessResult *firstFailure(const Record &record) {
  const auto failed = std::ranges::find_if_not(record.runs, &ProcessResult::succeeded);
  return failed != record.runs.end() ? &*failed : nullptr;
}

std::vector<std::string> notesOn(const Record &reference, const Record &candidate) {
  std::vector<std::string> notes;
  if (reference.job.arguments != candidate.job.arguments)
    notes.push_back(fmt::format("the runs had different arguments: [{}] and [{}]",
                                shellCommand(reference.job.arguments),
                                shellCommand(candidate.job.arguments)));
  const auto isCuda = [](const Record &record) { return record.job.target.starts_with("cuda"); };
  if (isCuda(reference) == isCuda(candidate) && reference.job.sourcesHash != candidate.job.sourcesHash)
    notes.emplace_back("the records are of different sources");
  if (reference.job.program != candidate.job.program)
    notes.push_back(fmt::format("the programs are {} and {}", reference.job.program, candidate.job.program));
  if (reference.devices.size() != candidate.devices.size())
    notes.push_back(
        fmt::format("the machines have {} and {} GPUs, so a program that uses them all prints other lines",
                    reference.devices.size(), candidate.devices.size()));
  if (reference.runs.front().err != candidate.runs.front().err)
    notes.emplace_back("standard error differs, and is not compared; the records hold both");
  return notes;
}

/// An emulated run's times are the CPU's, and must not be taken for a GPU's.
void withholdTimings(const Record &reference, const Record &candidate, Comparison &comparison) {
  comparison.measurements.clear();
  for (Row &row : comparison.rows)
    for (const auto &[record, text] :
         {std::pair(&reference, &row.reference), std::pair(&candidate, &row.candidate)})
      if (row.kind == RowKind::Measurement && record->job.isEmulated())
        *text = "(results agree; emulated timing not shown)";
  const bool modelsAmd =
      reference.job.platform == Platform::EmulatedAmd || candidate.job.platform == Platform::EmulatedAmd;
  comparison.notes.push_back(
      fmt::format("an emulated run is judged by its results alone{}",
                  modelsAmd ? ", and hip-emu has not been checked against AMD hardware" : ""));
}

/// The first buffer with this outcome, or else the first file, in words; empty if there is none.
std::string describeFirst(const Comparison &comparison, Outcome outcome) {
  for (const auto &[noun, results] :
       {std::pair("buffer", &comparison.buffers), std::pair("file", &comparison.files)}) {
    const auto result = std::ranges::find(*results, outcome, &DataResult::outcome);
    if (result == results->end())
      continue;
    if (outcome == Outcome::NotCompared)
      return fmt::format("not compared: {}: {}", result->name, result->remark);
    if (outcome == Outcome::Nondeterministic)
      return fmt::format("{} {} is nondeterministic: {}", noun, result->name, result->remark);
    if (!result->divergence)
      return fmt::format("{} {}: {}", noun, result->name, result->remark);
    const Divergence &first = *result->divergence;
    return fmt::format("{} {} at {}: {} against {}{}", noun, result->name, first.place, first.candidate,
                       first.reference, first.kernel.empty() ? "" : ", after kernel " + first.kernel);
  }
  return {};
}

/// "7 lines, 2 buffers"; empty if nothing was compared.
std::string describeAgreement(const Comparison &comparison) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view noun) {
    if (count > 0)
      parts.push_back(counted(count, noun));
  };
  add(comparison.rows.size(), "line");
  add(std::ranges::count(comparison.buffers, Outcome::Same, &DataResult::outcome), "buffer");
  add(std::ranges::count(comparison.files, Outcome::Same, &DataResult::outcome), "file");
  return join(parts, ", ");
}

std::pair<Status, std::string> judge(const Record &reference, const Record &candidate,
                                     const Comparison &comparison) {
  const std::vector<Row> &rows = comparison.rows;
  const auto count = [&](RowKind kind) { return std::ranges::count(rows, kind, &Row::kind); };
  const ProcessResult *referenceFailure = firstFailure(reference);
  const ProcessResult *candidateFailure = firstFailure(candidate);
  if (!reference.fault.empty())
    return {Status::Inconclusive, "the reference stopped at a fault: " + reference.fault};
  if (!candidate.fault.empty())
    return {Status::NeedsAttention, "fault: " + candidate.fault};
  for (const Record *record : {&reference, &candidate})
    if (record->job.isEmulated() && record->runs.back().ending == Ending::TimedOut)
      return {Status::Inconclusive,
              fmt::format("the run on {} timed out: it hangs, or needs a longer --timeout\n{}",
                          record->job.target, record->runs.back().err)};
  if (referenceFailure != nullptr && referenceFailure->ending != Ending::Exited)
    return {Status::Inconclusive, "the reference " + referenceFailure->describeEnding()};
  const ProcessResult &expected = referenceFailure != nullptr ? *referenceFailure : reference.runs.front();
  const ProcessResult &actual = candidateFailure != nullptr ? *candidateFailure : candidate.runs.front();
  std::vector<std::string> differences;
  if (expected.ending != actual.ending || expected.status != actual.status)
    differences.push_back(fmt::format("{} {}, and the reference {}", candidate.job.target,
                                      actual.describeEnding(), expected.describeEnding()));
  else if (const std::size_t differing = count(RowKind::Differs))
    differences.push_back(fmt::format("{} of {}", differing, counted(rows.size(), "line")));
  if (std::string data = describeFirst(comparison, Outcome::Differs); !data.empty())
    differences.push_back(std::move(data));
  if (!differences.empty())
    return {Status::NeedsAttention, join(differences, "; ")};
  if (referenceFailure != nullptr)
    return {Status::Inconclusive,
            "both " + expected.describeEnding() + ", so neither is known to have done its work"};
  if (const std::size_t varying = count(RowKind::Varies))
    return {Status::Inconclusive,
            fmt::format("the reference does not repeat itself in {}; leave such lines out "
                        "with --ignore, or widen --rtol",
                        counted(varying, "line"))};
  for (const Outcome outcome : {Outcome::NotCompared, Outcome::Nondeterministic})
    if (const std::string data = describeFirst(comparison, outcome); !data.empty())
      return {Status::Inconclusive, data};
  const std::string agreed = describeAgreement(comparison);
  if (agreed.empty())
    return {Status::Inconclusive, "neither program printed anything to compare"};
  return {Status::Success, agreed + " and the exit status agree"};
}

} // namespace

void validate(const CompareOptions &options) { const LineRules rules(options); }

Comparison compareRecords(const Record &reference, const Record &candidate, const CompareOptions &options) {
  Comparison comparison;
  std::vector<std::string> absences;
  for (const Record *record : {&reference, &candidate})
    if (!record->notRun.empty())
      absences.push_back(fmt::format("{} was {}: {}", record->job.target,
                                     record->runs.empty() ? "not run" : "stopped", record->notRun));
  if (!absences.empty()) {
    comparison.reason = join(absences, "; ");
    return comparison;
  }
  Comparer comparer(reference, options);
  comparer.add(reference, true);
  comparer.add(candidate, false);
  comparer.finish(comparison);
  comparison.notes = notesOn(reference, candidate);
  compareTraces(reference, candidate, options, comparison);
  if (reference.job.isEmulated() || candidate.job.isEmulated())
    withholdTimings(reference, candidate, comparison);
  std::tie(comparison.verdict, comparison.reason) = judge(reference, candidate, comparison);
  return comparison;
}

} // namespace hipshift
