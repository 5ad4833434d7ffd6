#include "verify/report/table.h"

#include "lib/support/text.h"
#include "verify/report/data_table.h"

#include <fmt/format.h>

#include "verify/report/basis_text.h"
#include <cmath>

namespace hipshift::verify_report {
namespace {

using compare::RowKind;
using compare::Speed;
using record::Record;

constexpr std::size_t outputWidth = 48;
constexpr std::size_t labelWidth = 64;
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
    return fmt::format("{} {}: not run\n", side, printable(compare::nameOf(record)));
  const std::string devices =
      record.devices.empty() ? "no device"
                             : fmt::format("{} x {}{}", record.devices.size(),
                                           record.simulated ? "simulated " : "", record.devices.front().name);
  const std::string launcher =
      record.job.launcher.empty() ? "" : ", through " + shellCommand(record.job.launcher);
  return printable(fmt::format("{} {} on {}; {}; {}; {}", side, compare::nameOf(record), devices + launcher,
                               record.driver, record.job.compiler, counted(record.runs.size(), "run"))) +
         "\n";
}

std::string remarkOn(const compare::Row &row) {
  switch (row.kind) {
  case RowKind::Description:
    return row.remark == "address" ? "address" : "device";
  case RowKind::Measurement:
    return "measurement";
  case RowKind::Unsure:
    return "UNSURE: " + row.remark;
  case RowKind::Varies:
    return "VARIES: " + row.remark;
  case RowKind::Differs:
    return "DIFFERS: " + row.remark;
  case RowKind::Same:
    break;
  }
  return "same";
}

std::string formatRows(const Record &reference, const Record &candidate, const compare::PrintedLines &lines,
                       std::string_view title) {
  const std::vector<compare::Row> &rows = lines.rows;
  if (rows.empty())
    return {};
  const auto line = [](std::string_view left, std::string_view right, std::string_view remark) {
    return fmt::format("{} | {} | {}\n", cell(left, outputWidth), cell(right, outputWidth),
                       printable(remark));
  };
  const std::string rule(outputWidth, '-');
  std::string text =
      "\n" + line(compare::nameOf(reference), compare::nameOf(candidate), title) + line(rule, rule, "----");
  const std::vector<std::size_t> shown = compare::rowsToShow(rows, mostRows);
  for (const std::size_t index : shown)
    if (const compare::Row &row = rows[index];
        row.kind != RowKind::Same || !trim(row.reference.value_or("")).empty())
      text += line(row.reference.value_or(""), row.candidate.value_or(""), remarkOn(row));
  return shown.size() < lines.total()
             ? text + fmt::format("({} not shown)\n", counted(lines.total() - shown.size(), "more line"))
             : text;
}

std::string formatShares(const Speed &speed) {
  const auto percent = [](std::optional<double> share) {
    return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
  };
  return speed.referenceShare || speed.candidateShare
             ? fmt::format("{} and {}", percent(speed.referenceShare), percent(speed.candidateShare))
             : "";
}

/// Cut in the middle, since the labels of a table's cells differ only at their ends.
std::string labelCell(std::string_view label, std::size_t width) {
  const std::string_view position = label.substr(compare::placeOf(label).title.size());
  return label.size() <= width || position.size() > width / 2
             ? cell(label, width)
             : cell(label, width - position.size()) + std::string(position);
}

std::string formatSpeeds(const Record &reference, const Record &candidate, const std::vector<Speed> &speeds) {
  std::size_t width = std::string_view("measurement").size();
  for (const Speed &speed : speeds)
    width = std::clamp(speed.measurement.label.size(), width, labelWidth);
  const auto line = [&](std::string_view label, std::string_view unit, const std::string &expected,
                        const std::string &actual, auto... rest) {
    const auto widthFor = [](const Record &record) {
      return std::max<std::size_t>(compare::nameOf(record).size(), 9);
    };
    std::string text =
        fmt::format("{}  {:>7}  {:>{}}  {:>{}}", labelCell(label, width), printable(unit),
                    printable(expected), widthFor(reference), printable(actual), widthFor(candidate)) +
        fmt::format("  {:>6}  {:<14}  {:<9}  {}", rest...);
    return text.erase(text.find_last_not_of(' ') + 1) + "\n";
  };
  const bool hasShares =
      std::ranges::any_of(speeds, [](const Speed &speed) { return !formatShares(speed).empty(); });
  std::string text =
      "\n" + line("measurement", "unit", compare::nameOf(reference), compare::nameOf(candidate), "ratio",
                  "95% interval", "verdict", hasShares ? "share of peak" : "");
  for (const Speed *shown : compare::speedsToShow(speeds, mostRows)) {
    const Speed &speed = *shown;
    const compare::Ratio &ratio = speed.ratio;
    text += line(speed.measurement.label, speed.measurement.unit, formatValue(ratio.reference),
                 formatValue(ratio.candidate),
                 std::isfinite(ratio.value) ? fmt::format("{:.3f}", ratio.value) : "-",
                 std::isfinite(ratio.high) ? fmt::format("{:.3f} to {:.3f}", ratio.low, ratio.high) : "-",
                 compare::nameOf(ratio.verdict), formatShares(speed));
  }
  if (speeds.size() > mostRows)
    text += fmt::format("({} not shown)\n", counted(speeds.size() - mostRows, "more measurement"));
  return text + "A ratio is the second over the first. The intervals hold together, with 95% confidence.\n";
}

} // namespace

std::string formatValue(double value) {
  if (std::isnan(value))
    return "-";
  return std::abs(value) >= 1000 && std::abs(value) < 1e9 ? fmt::format("{:.0f}", value)
                                                          : fmt::format("{:.4g}", value);
}

std::string formatJudgement(const Record &reference, const Record &candidate,
                            const compare::Judgement &judgement) {
  std::string text = describeSide("reference:", reference) + describeSide("candidate:", candidate);
  text += formatRows(reference, candidate, judgement.results.output, "line");
  text += formatRows(reference, candidate, judgement.results.errors, "line of standard error");
  text += formatBuffers(judgement.results);
  if (!judgement.speed.speeds.empty())
    text += formatSpeeds(reference, candidate, judgement.speed.speeds);
  text += "\n" + formatBasis(judgement.results);
  for (const std::string &note : judgement.results.notes + judgement.speed.notes)
    text += "note: " + printable(note) + "\n";
  const std::string conclusion = fmt::format("{} against {}: {}", compare::nameOf(candidate),
                                             compare::nameOf(reference), judgement.conclusion());
  for (const std::string_view line : splitLines(conclusion))
    text += printable(line) + "\n";
  return text;
}

std::string formatJudgements(const compare::ProgramResult &result) {
  std::vector<std::string> tables;
  tables.reserve(result.judgements.size());
  for (std::size_t index = 0; index < result.judgements.size(); ++index)
    tables.push_back(
        formatJudgement(result.records.front(), result.records[index + 1], result.judgements[index]));
  return join(tables, "\n") + (result.missedSpeedCheck ? "inconclusive: " + result.reason + "\n" : "");
}

} // namespace hipshift::verify_report
