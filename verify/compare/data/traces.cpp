#include "verify/compare/data/traces.h"

#include "lib/support/text.h"

#include <fnmatch.h>

namespace hipshift::compare {
namespace {

void addNotCompared(std::vector<DataResult> &results, std::string name, std::string why) {
  results.push_back({.name = std::move(name), .outcome = Outcome::NotCompared, .remark = std::move(why)});
}

} // namespace

Tolerance WildcardRules::toleranceFor(const std::vector<std::string> &names) {
  Tolerance tolerance;
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    const std::string &pattern = rules_[index].pattern;
    if (std::ranges::any_of(names, [&](const std::string &name) {
          return name == pattern || ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
        })) {
      tolerance = overridden(tolerance, rules_[index].tolerance);
      wasUsed_[index] = true;
    }
  }
  return tolerance;
}

void WildcardRules::noteUnused(std::string_view noun, std::vector<std::string> &notes) const {
  for (std::size_t index = 0; index < rules_.size(); ++index)
    if (!wasUsed_[index])
      notes.push_back(fmt::format("no {} matches '{}'", noun, rules_[index].pattern));
}

void compareTraces(const OpenedTrace &reference, const OpenedTrace &candidate, const CompareOptions &options,
                   Comparison &comparison) {
  if (reference.side() == nullptr || candidate.side() == nullptr) {
    const std::string lacking = reference.side() != nullptr   ? candidate.record.job.target + " was not"
                                : candidate.side() != nullptr ? reference.record.job.target + " was not"
                                                              : "neither side was";
    comparison.notes.push_back(fmt::format("buffers and output files were not compared: {} traced", lacking));
    return;
  }
  const TracedSide &first = *reference.side();
  const TracedSide &second = *candidate.side();
  for (const TracedSide *side : {&first, &second})
    for (const auto &[what, why] : side->gaps)
      addNotCompared(comparison.buffers, fmt::format("{} on {}", what, side->record.job.target), why);
  if (!first.runs.empty() && !second.runs.empty()) {
    const bool referenceWasSeen = first.runs.front()->sawRuntime();
    const TracedSide &unseen = referenceWasSeen ? second : first;
    if (referenceWasSeen != second.runs.front()->sawRuntime() && !unseen.runs.front()->isCutShort())
      addNotCompared(comparison.buffers, "every buffer",
                     fmt::format("{} was not seen to use the GPU; is its runtime linked statically?",
                                 unseen.record.job.target));
    else
      compareBuffers(first, second, options, comparison);
    comparison.files = compareFiles(first, second, options, comparison.notes);
    if (comparison.buffers.empty())
      comparison.notes.emplace_back("no buffer was seen to come back from the device");
    else if (first.runs.size() == 1)
      comparison.notes.emplace_back(
          "the reference was traced only once, which cannot show the values that vary from run to run");
  }
  first.trace.checkUnreadBlocks();
  second.trace.checkUnreadBlocks();
}

} // namespace hipshift::compare
