#include "verify/compare/table.h"

#include "base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace hipshift {
namespace {

constexpr std::size_t outputWidth = 48;
constexpr std::size_t labelWidth = 72;
/// A longer table shows only the lines that differ, with their neighbours.
constexpr std::size_t mostRows = 80;

std::string cell(std::string_view text, std::size_t width) {
  std::string shown = printable(text);
  if (shown.size() > width) {
    std::size_t end = width - 3;
    // Not in the middle of a UTF-8 sequence.
    while (end > 0 && (shown[end] & 0xC0) == 0x80)
      --end;
    shown = shown.substr(0, end) + "...";
  }
  return fmt::format("{:<{}}", shown, width);
}

std::string describeSide(std::string_view side, const Record &record) {
  if (record.runs.empty())
    return fmt::format("{} {}: not run\n", side, printable(record.job.target));
  const std::string devices =
      record.devices.empty() ? "no device"
                             : fmt::format("{} x {}", record.devices.size(), record.devices.front().name);
  return printable(fmt::format("{} {} on {}; {}; {}; {}", side, record.job.target, devices, record.driver,
                               record.job.compiler, counted(record.runs.size(), "run"))) +
         "\n";
}

std::string remarkOn(const Row &row) {
  switch (row.kind) {
  case RowKind::Description:
    return "device";
  case RowKind::Measurement:
    return "measurement";
  case RowKind::Varies:
    return "VARIES: " + row.remark;
  case RowKind::Differs:
    return "DIFFERS: " + row.remark;
  case RowKind::Same:
    break;
  }
  return "same";
}

std::string formatRows(const Record &reference, const Record &candidate, const std::vector<Row> &rows) {
  const auto line = [](std::string_view left, std::string_view right, std::string_view remark) {
    return fmt::format("{} | {} | {}\n", cell(left, outputWidth), cell(right, outputWidth),
                       printable(remark));
  };
  const auto isAlarming = [&](std::size_t index) {
    return index < rows.size() && rows[index].kind >= RowKind::Varies;
  };
  const std::string rule(outputWidth, '-');
  std::string text =
      "\n" + line(reference.job.target, candidate.job.target, "line") + line(rule, rule, "----");
  std::size_t shown = 0;
  for (std::size_t index = 0; index < rows.size() && shown < mostRows; ++index) {
    const Row &row = rows[index];
    if (rows.size() > mostRows && index >= mostRows / 8 && !isAlarming(index - 1) && !isAlarming(index) &&
        !isAlarming(index + 1))
      continue;
    ++shown;
    if (row.kind != RowKind::Same || !trim(row.reference.value_or("")).empty())
      text += line(row.reference.value_or(""), row.candidate.value_or(""), remarkOn(row));
  }
  return shown < rows.size()
             ? text + fmt::format("({} not shown)\n", counted(rows.size() - shown, "more line"))
             : text;
}

double median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  return values.empty() ? std::nan("") : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::string formatMeasurements(const Record &reference, const Record &candidate,
                               const std::vector<Measurement> &measurements) {
  std::size_t width = std::string_view("measurement").size();
  for (const Measurement &measurement : measurements)
    width = std::clamp(measurement.label.size(), width, labelWidth);
  std::string text = fmt::format("\n{}  {:>8} {:>16} {:>16} {:>7}  {}\n", cell("measurement", width), "unit",
                                 reference.job.target, candidate.job.target, "ratio", "range over repeats");
  for (const Measurement &measurement : measurements) {
    const auto [lowestExpected, highestExpected] = std::ranges::minmax(measurement.reference);
    const auto [lowest, highest] = std::ranges::minmax(measurement.candidate);
    const double expected = median(measurement.reference);
    const double actual = median(measurement.candidate);
    text += fmt::format("{}  {:>8} {:>16.6g} {:>16.6g} {:>7.3f}  {:.3f} to {:.3f}\n",
                        cell(measurement.label, width), printable(measurement.unit), expected, actual,
                        actual / expected, lowest / highestExpected, highest / lowestExpected);
  }
  return text + "Values are medians; a ratio is the second over the first. Measurements do not affect the "
                "verdict.\n";
}

} // namespace

std::string formatComparison(const Record &reference, const Record &candidate, const Comparison &comparison) {
  std::string text = describeSide("reference:", reference) + describeSide("candidate:", candidate);
  if (!comparison.rows.empty())
    text += formatRows(reference, candidate, comparison.rows);
  if (!comparison.measurements.empty())
    text += formatMeasurements(reference, candidate, comparison.measurements);
  text += "\n";
  for (const std::string &note : comparison.notes)
    text += "note: " + printable(note) + "\n";
  const char *verdict = comparison.verdict == Status::Success          ? "results match"
                        : comparison.verdict == Status::NeedsAttention ? "results DIFFER"
                                                                       : "inconclusive";
  const std::string conclusion = fmt::format("{} against {}: {}: {}", candidate.job.target,
                                             reference.job.target, verdict, comparison.reason);
  for (const std::string_view line : splitLines(conclusion))
    text += printable(line) + "\n";
  return text;
}

} // namespace hipshift
