#include "verify/report/table.h"
#include "lib/support/text.h"
#include "verify/bench/health.h"
#include "verify/bench/ports.h"
#include "verify/bench/report.h"

#include <algorithm>

#include <fmt/format.h>

namespace hipshift::bench {
namespace {

using Cells = std::vector<std::string>;

std::string aligned(const std::vector<Cells> &lines) {
  std::map<std::size_t, std::size_t> widths;
  for (const Cells &cells : lines)
    for (std::size_t index = 0; index + 1 < cells.size(); ++index)
      widths[index] = std::max(widths[index], printable(cells[index]).size());
  std::string text;
  for (const Cells &cells : lines) {
    for (std::size_t index = 0; index < cells.size(); ++index)
      text += fmt::format("  {:<{}}", printable(cells[index]), index + 1 < cells.size() ? widths[index] : 0);
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string section(std::string_view title, const std::vector<Cells> &lines) {
  return lines.empty() ? "" : fmt::format("{}\n{}\n", title, aligned(lines));
}

std::string numberOf(std::size_t column) { return fmt::format("[{}]", column + 1); }

std::string formatBenchmark(const Results &results, const Benchmark &benchmark) {
  std::vector<Cells> lines = {{"", ""}};
  for (std::size_t column = 0; column < results.columns.size(); ++column)
    lines.front().push_back(numberOf(column));
  for (const Row &row : results.rows)
    if (row.benchmark == &benchmark && results.isHeadline(row)) {
      Cells &cells = lines.emplace_back(Cells{labelOf(row.quantity), row.quantity.unit});
      for (std::size_t column = 0; column < results.columns.size(); ++column)
        cells.push_back(row.samples.contains(column) ? formatCell(results, row, column) : "-");
    }
  if (lines.size() == 1)
    return "";
  std::vector<Cells> notes;
  for (const Note &note : results.notes)
    if (note.benchmark == &benchmark)
      notes.push_back({numberOf(note.column), note.text});
  return fmt::format("{}\n{}{}\n", benchmark.title, aligned(lines), aligned(notes));
}

} // namespace

std::string labelOf(const Quantity &quantity) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  std::string label = quantity.figure + ", " + quantity.series;
  if (quantity.axis == "peer")
    return fmt::format("{}, to GPU {}", label, quantity.position);
  if (quantity.axis == "bytes" && quantity.position % mebibyte == 0)
    return fmt::format("{}, {} MiB", label, quantity.position / mebibyte);
  return quantity.axis.empty() ? label : fmt::format("{}, {} {}", label, quantity.position, quantity.axis);
}

std::string formatCell(const Results &results, const Row &row, std::size_t column) {
  if (!row.samples.contains(column))
    return "";
  const double value = row.median(column);
  if (row.quantity.unit.empty())
    return value > 0 ? "yes" : "no";
  std::string cell = verify_report::formatValue(value);
  if (const std::optional<double> peak = results.peakOf(row, column))
    cell += fmt::format(" ({:.1f}% of peak)", 100 * value / *peak);
  if (const double base = row.median(results.baseline); column != results.baseline && base > 0)
    cell += fmt::format(" x{:.3f}", value / base);
  return cell;
}

std::string summaryOf(const Results &results) {
  std::vector<std::string> parts;
  for (const State state : {State::Passed, State::Failed, State::Skipped, State::Inconclusive})
    if (const auto count = std::ranges::count(results.outcomes, state, &Outcome::state);
        count > 0 || state == State::Passed)
      parts.push_back(fmt::format("{} {}", count, nameOf(state)));
  std::string summary = join(parts, ", ") + ".";
  const std::vector<HealthFinding> health = judgeHealth(results);
  if (const auto problems = std::ranges::count(health, true, &HealthFinding::isProblem))
    summary += fmt::format(" Health: {} far below what is expected.", counted(problems, "result"));
  else if (const auto judged = std::ranges::count(health, true, &HealthFinding::isJudged))
    summary += fmt::format(" Health: sound, in {} of {}.", judged, counted(health.size(), "test"));
  if (results.rows.empty() && std::ranges::count(results.outcomes, State::Passed, &Outcome::state) > 0)
    summary += " Quick and emulated runs check results only, so there are no timings.";
  return summary;
}

std::string formatTable(const Results &results) {
  std::vector<Cells> columns;
  columns.reserve(results.columns.size());
  for (std::size_t column = 0; column < results.columns.size(); ++column)
    columns.push_back(
        {numberOf(column), results.columns[column].name,
         column == results.baseline && results.columns.size() > 1 ? "the baseline of the ratios (x)" : ""});
  std::string text = section("Columns", columns);
  for (const Benchmark &benchmark : suite)
    text += formatBenchmark(results, benchmark);

  std::vector<Cells> ports;
  for (const PortComparison &comparison : comparePorts(results))
    ports.push_back({std::string(comparison.benchmark->name),
                     numberOf(comparison.port) + " against " + numberOf(comparison.original),
                     comparison.summary()});
  std::vector<Cells> health;
  for (const HealthFinding &finding : judgeHealth(results))
    health.push_back({finding.gpu, (finding.isProblem ? "PROBLEM: " : "") + finding.text});
  std::vector<Cells> checks;
  checks.reserve(results.outcomes.size());
  for (const Outcome &outcome : results.outcomes)
    checks.push_back(
        {std::string(outcome.benchmark->name), outcome.place, std::string(nameOf(outcome.state)),
         outcome.state == State::Passed ? counted(outcome.checks.size(), "check") : outcome.reason});
  return text + section("Ports", ports) + section("Health", health) + section("Checks", checks) +
         summaryOf(results) + "\n";
}

} // namespace hipshift::bench
