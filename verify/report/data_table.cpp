#include "verify/report/data_table.h"

#include "lib/support/text.h"

#include <array>

#include <fmt/format.h>

namespace hipshift::verify_report {
namespace {

using compare::DataResult;
using compare::Outcome;

/// A longer list shows its worst.
constexpr std::size_t mostDataLines = 30;
constexpr std::size_t widestColumn = 40;

std::string describeErrors(const compare::LargestErrors &largest) {
  const std::string ulps = largest.ulps > 0 ? fmt::format(", {} ULP", largest.ulps) : "";
  return fmt::format("{:.3g} absolute, {:.3g} relative{}", largest.absolute, largest.relative, ulps);
}

std::string describeType(const DataResult &result) {
  return result.typeOrigin == "guessed" ? result.type + " (guessed)" : result.type;
}

std::string describeOutcome(const DataResult &result) {
  const std::string remark = result.remark.empty() ? "" : ": " + result.remark;
  switch (result.outcome) {
  case Outcome::LeftOut:
    return "left out" + remark;
  case Outcome::Nondeterministic:
    return "NONDETERMINISTIC" + remark;
  case Outcome::NotCompared:
    return "NOT COMPARED" + remark;
  case Outcome::Differs:
    return result.divergence
               ? fmt::format("DIFFERS at {}: {} against the reference's {}", result.divergence->place,
                             result.divergence->candidate, result.divergence->reference)
               : "DIFFERS" + remark;
  case Outcome::Same:
    break;
  }
  return (result.largest.absolute > 0 ? "same within " + describeErrors(result.largest) : "same") + remark;
}

std::string formatList(std::string_view noun, const std::vector<DataResult> &results) {
  if (results.empty())
    return {};
  std::vector<const DataResult *> shown(results.size());
  std::ranges::transform(results, shown.begin(), [](const DataResult &result) { return &result; });
  std::ranges::stable_sort(shown, std::greater(), &DataResult::outcome);
  shown.resize(std::min(shown.size(), mostDataLines));

  std::size_t nameWidth = noun.size();
  std::size_t typeWidth = std::string_view("type").size();
  for (const DataResult *result : shown) {
    nameWidth = std::clamp(result->name.size(), nameWidth, widestColumn);
    typeWidth = std::clamp(describeType(*result).size(), typeWidth, widestColumn);
  }
  const auto line = [&](std::string_view name, std::string_view type, std::string_view values,
                        std::string_view outcome) {
    return printable(
               fmt::format("{:<{}}  {:<{}} {:>12}  {}", name, nameWidth, type, typeWidth, values, outcome)) +
           "\n";
  };
  std::string text = "\n" + line(noun, "type", "values", "result");
  for (const DataResult *result : shown)
    text +=
        line(result->name, describeType(*result), std::to_string(result->values), describeOutcome(*result));
  if (shown.size() < results.size())
    text +=
        fmt::format("({} not shown)\n", counted(results.size() - shown.size(), fmt::format("more {}", noun)));
  return text;
}

std::string formatDivergence(std::string_view noun, const std::vector<DataResult> &results) {
  const auto first =
      std::ranges::find_if(results, [](const DataResult &result) { return result.divergence.has_value(); });
  if (first == results.end())
    return {};
  const compare::Divergence &divergence = *first->divergence;
  std::string text =
      printable(fmt::format("first divergence: {} {} at {}{}{}", noun, first->name, divergence.place,
                            divergence.moment.empty() ? "" : ", ", divergence.moment));
  const auto add = [&](std::string_view label, const std::string &value) {
    if (!value.empty())
      text += fmt::format("\n  {:<14} {}", label, printable(value));
  };
  add("reference", divergence.reference);
  add("candidate", divergence.candidate);
  add("differing", fmt::format("{} of {}", divergence.differing, counted(divergence.values, "value")));
  if (first->largest.absolute > 0)
    add("largest error", describeErrors(first->largest));
  if (!first->typeOrigin.empty())
    add("type", first->type + (first->typeOrigin == "guessed" ? ", guessed from the values"
                                                              : ", from the " + first->typeOrigin));
  add("last writer", divergence.kernel.empty()
                         ? divergence.launch
                         : fmt::format("kernel {} ({})", divergence.kernel, divergence.launch));
  add("note", first->remark);
  return "\n" + text + "\n";
}

} // namespace

std::string formatBuffers(const compare::Comparison &comparison) {
  return formatList("buffer", comparison.buffers) + formatDivergence("buffer", comparison.buffers) +
         formatList("file", comparison.files) + formatDivergence("file", comparison.files);
}

} // namespace hipshift::verify_report
