#include "verify/compare/data/traces.h"

#include "lib/support/text.h"

#include <fnmatch.h>

namespace hipshift::compare {
namespace {

void addNotCompared(std::vector<DataResult> &results, std::string name, std::string why) {
  results.push_back({.name = std::move(name), .outcome = Outcome::NotCompared, .remark = std::move(why)});
}

/// Names, among the buffers, the runs that cannot be used and what the others did not record.
TracedSide usableRuns(const record::Record &record, StoredTrace &trace, Comparison &comparison) {
  const std::vector<ProcessResult> &endings = record.trace->runs;
  if (endings.size() != trace.runs().size())
    throw badInput("{} is cut off or corrupt: it has {}, and its record says {}", record.trace->path.string(),
                   counted(trace.runs().size(), "run"), endings.size());
  TracedSide side{record, trace, {}};
  std::map<std::string, std::string> gaps;
  for (std::size_t index = 0; index < endings.size(); ++index) {
    const ProcessResult &traced = endings[index];
    const auto endsAlike = [&](const ProcessResult &timed) {
      return timed.ending == traced.ending && timed.status == traced.status;
    };
    if (std::ranges::none_of(record.runs, endsAlike)) {
      const std::string cause = traced.ending == Ending::TimedOut ? "tracing is slower, so raise --timeout"
                                : !record.trace->stop.empty()
                                    ? record.trace->stop
                                    : "it may read memory that it never wrote, or its standard input";
      gaps["a traced run"] = fmt::format("it {}, unlike the timed runs; {}", traced.describeEnding(), cause);
      continue;
    }
    side.runs.push_back(&trace.runs()[index]);
    for (const trace::Gap &gap : side.runs.back()->gaps)
      gaps.try_emplace(gap.what, gap.why);
    if (index == 0 &&
        std::ranges::count(traced.out, '\n') != std::ranges::count(record.runs.front().out, '\n'))
      comparison.notes.push_back(fmt::format(
          "{} printed other lines when traced; only the first run has standard input", record.job.target));
  }
  for (const auto &[what, why] : gaps)
    addNotCompared(comparison.buffers, fmt::format("{} on {}", what, record.job.target), why);
  return side;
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

void compareTraces(const record::Record &reference, const record::Record &candidate,
                   const CompareOptions &options, Comparison &comparison) {
  if (!reference.trace || !candidate.trace) {
    const std::string lacking = reference.trace   ? candidate.job.target + " was not"
                                : candidate.trace ? reference.job.target + " was not"
                                                  : "neither side was";
    comparison.notes.push_back(fmt::format("buffers and output files were not compared: {} traced", lacking));
    return;
  }
  StoredTrace expected(reference.trace->path);
  StoredTrace actual(candidate.trace->path);
  const TracedSide first = usableRuns(reference, expected, comparison);
  const TracedSide second = usableRuns(candidate, actual, comparison);
  if (!first.runs.empty() && !second.runs.empty()) {
    const bool referenceWasSeen = first.runs.front()->sawRuntime();
    const TracedSide &unseen = referenceWasSeen ? second : first;
    if (referenceWasSeen != second.runs.front()->sawRuntime() && !unseen.runs.front()->isCutShort()) {
      addNotCompared(comparison.buffers, "every buffer",
                     fmt::format("{} was not seen to use the GPU; is its runtime linked statically?",
                                 unseen.record.job.target));
    } else {
      const std::vector<DataResult> buffers = compareBuffers(first, second, options, comparison.notes);
      comparison.buffers.insert(comparison.buffers.begin(), buffers.begin(), buffers.end());
    }
    comparison.files = compareFiles(first, second, options, comparison.notes);
    if (comparison.buffers.empty())
      comparison.notes.emplace_back("no buffer was seen to come back from the device");
    else if (first.runs.size() == 1)
      comparison.notes.emplace_back("the reference was traced once, which cannot show what varies by itself");
  }
  expected.checkUnreadBlocks();
  actual.checkUnreadBlocks();
}

} // namespace hipshift::compare
