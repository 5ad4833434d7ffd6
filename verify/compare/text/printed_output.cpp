#include "verify/compare/text/printed_output.h"

#include "lib/support/line_diff.h"
#include "lib/support/text.h"
#include "verify/compare/text/line_rules.h"
#include "verify/compare/text/roles.h"

#include <fmt/format.h>

#include <set>

namespace hipshift::compare {
namespace {

using record::Record;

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

} // namespace

void validate(const CompareOptions &options) { const LineRules rules(options); }

Comparison comparePrintedOutput(const Record &reference, const Record &candidate,
                                const CompareOptions &options) {
  Comparer comparer(reference, options);
  comparer.add(reference, true);
  comparer.add(candidate, false);
  Comparison comparison;
  comparer.finish(comparison);
  return comparison;
}

} // namespace hipshift::compare
