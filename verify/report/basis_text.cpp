#include "verify/report/basis_text.h"

#include "lib/support/listed.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <span>

namespace hipshift::verify_report {
namespace {

using compare::JudgedHazard;

constexpr std::size_t mostNames = 12;
constexpr std::size_t mostRanges = 20;
constexpr std::size_t mostHazards = 5;
constexpr std::size_t mostRules = 5;

std::string listOf(const std::vector<std::string> &names) { return listed(names, mostNames); }

} // namespace

std::vector<std::pair<std::string, std::string>> describeBasis(const compare::Basis &basis) {
  std::vector<std::pair<std::string, std::string>> items = {{"compared", listOf(basis.compared)},
                                                            {"left out", listOf(basis.leftOut)}};
  if (basis.kernelsRun)
    items.emplace_back("kernels run", !basis.kernelsRun->empty()      ? listOf(*basis.kernelsRun)
                                      : basis.kernelsNeverRun.empty() ? "the program has none"
                                                                      : "none");
  items.emplace_back("never run", listOf(basis.kernelsNeverRun));
  if (const std::optional<compare::LineCoverage> &coverage = basis.coverage) {
    if (coverage->lines > 0)
      items.emplace_back("device code",
                         fmt::format("{} of the {} of the launched kernels ran on {}", coverage->linesRun,
                                     counted(coverage->lines, "line"), coverage->target));
    items.emplace_back("not run", compare::describeLines(coverage->notRun, mostRanges));
    if (coverage->changed.value_or(0) > 0)
      items.emplace_back(
          "ported lines",
          fmt::format("the port changes {} of device code; {}",
                      counted(coverage->changed.value_or(0), "line"),
                      coverage->changedNotRun.empty()
                          ? "all ran"
                          : "NOT RUN: " + compare::describeLines(coverage->changedNotRun, mostRanges)));
  }
  if (!basis.raceChecks.empty())
    items.emplace_back(
        "races", fmt::format("{} in {}", basis.hazards.empty() ? "none" : "looked for", basis.raceChecks));
  for (const std::string &lack : basis.lacking)
    items.emplace_back("not known", lack);
  std::erase_if(items, [](const auto &item) { return item.second.empty(); });
  return items;
}

std::string describeHazard(const JudgedHazard &judged) {
  const std::string text = judged.hazard.describe();
  const std::size_t headline = text.find('\n');
  const char *side =
      judged.side == JudgedHazard::Side::Both        ? "the reference has it too, and it may show on AMD"
      : judged.side == JudgedHazard::Side::Reference ? "only the reference was seen to have it"
                                                     : "only the candidate was seen to have it";
  return fmt::format("{}; {}{}", text.substr(0, headline), side, text.substr(headline));
}

std::vector<std::string> suggestedRules(const compare::Comparison &comparison) {
  std::vector<std::string> rules;
  const auto add = [&](const std::string &rule) {
    if (!rule.empty() && rules.size() < mostRules && std::ranges::count(rules, rule) == 0)
      rules.push_back(rule);
  };
  for (const auto *results : {&comparison.buffers, &comparison.files})
    for (const compare::DataResult &result : *results)
      add(result.outcome == compare::Outcome::Differs ? result.rule : "");
  for (const compare::PrintedLines *lines : {&comparison.output, &comparison.errors})
    for (const compare::Row &row : lines->rows)
      add(row.kind == compare::RowKind::Differs ? row.rule : "");
  return rules;
}

std::string formatBasis(const compare::Comparison &comparison) {
  std::string text;
  const std::vector<JudgedHazard> &hazards = comparison.basis.hazards;
  for (const JudgedHazard &judged : std::span(hazards).first(std::min(hazards.size(), mostHazards))) {
    const std::string description = (judged.fails ? "error: " : "warning: ") + describeHazard(judged);
    for (const std::string_view line : splitLines(description))
      text += printable(line) + "\n";
  }
  if (hazards.size() > mostHazards)
    text += fmt::format("({} more not shown; --report lists them all)\n", hazards.size() - mostHazards);
  if (!text.empty())
    text += "\n";
  for (const auto &[label, value] : describeBasis(comparison.basis))
    text += fmt::format("{:<13} {}\n", label + ":", printable(value));
  if (const std::vector<std::string> rules = suggestedRules(comparison); !rules.empty())
    text += printable("note: if the differences are only rounding, these accept them: " + join(rules, " ")) +
            "\n";
  return text;
}

} // namespace hipshift::verify_report
