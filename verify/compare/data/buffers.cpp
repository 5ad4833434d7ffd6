#include "lib/support/text.h"
#include "verify/compare/data/buffer_comparer.h"

#include <ranges>
#include <span>

namespace hipshift::compare {
namespace {

bool mentionsOnlyDouble(const TracedRun &run) {
  const auto mentions = [&](std::string_view type) {
    return std::ranges::any_of(run.kernels,
                               [&](const std::string &signature) { return contains(signature, type); });
  };
  return mentions("double") && !mentions("float");
}

std::vector<OtherRun> matchRuns(const TracedRun &base, std::span<const TracedRun *const> runs) {
  std::vector<OtherRun> matched;
  for (const TracedRun *run : runs)
    if (run != nullptr)
      matched.push_back({*run, matchBuffers(base, *run)});
  return matched;
}

/// The sequence of the buffer's first upload that the reference repeats and the candidate does not.
std::optional<std::uint64_t> firstOtherUpload(const Sides &sides, std::size_t index,
                                              const OtherRun &candidate) {
  const std::vector<trace::Upload> &uploads = sides.base.buffers[index].uploads;
  for (std::size_t upload = 0; upload < uploads.size(); ++upload) {
    const auto differsIn = [&](const OtherRun &run) {
      const TracedBuffer *other = run.matches.counterparts[index];
      return other != nullptr && upload < other->uploads.size() &&
             other->uploads[upload].checksum != uploads[upload].checksum;
    };
    if (differsIn(candidate) && std::ranges::none_of(sides.repeats, differsIn))
      return uploads[upload].sequence;
  }
  return std::nullopt;
}

} // namespace

void compareBuffers(const TracedSide &reference, const TracedSide &candidate, const CompareOptions &options,
                    Comparison &comparison) {
  std::vector<std::string> &notes = comparison.notes;
  const TracedRun &base = *reference.runs.front();
  const Sides sides{reference,
                    candidate,
                    base,
                    matchRuns(base, std::span(reference.runs).subspan(1)),
                    matchRuns(base, {&reference.otherClocks, 1}),
                    matchRuns(base, {&reference.otherDevice, 1}),
                    mentionsOnlyDouble(base)};
  const std::vector<OtherRun> candidates = matchRuns(base, candidate.runs);
  const bool candidateIsDeep = candidate.record.job.trace.everyLaunch;
  if (reference.record.job.trace.everyLaunch != candidateIsDeep)
    notes.emplace_back("only one side was recorded with --every-launch, so launches were not compared");
  if (const std::size_t extra = candidates.front().matches.extra; extra > 0 && !base.isCutShort())
    notes.push_back(fmt::format("{} also reads {} that the reference does not have",
                                candidate.record.job.target, counted(extra, "buffer")));

  WildcardRules rules(options.buffers);
  std::multimap<std::uint64_t, DataResult> results;
  std::pair<std::uint64_t, std::string> otherInput{UINT64_MAX, ""};
  std::size_t number = 0;
  for (std::size_t index = 0; index < base.buffers.size(); ++index) {
    const TracedBuffer &buffer = base.buffers[index];
    number += buffer.allocation.name.empty() ? 1 : 0;
    if (const auto sequence = firstOtherUpload(sides, index, candidates.front());
        sequence && *sequence < otherInput.first)
      otherInput = {*sequence, BufferDescription(base, buffer, number, reference.record.job.types).label()};
    if (candidateIsDeep ? buffer.snapshots.empty() : bytesBack(buffer) == 0)
      continue;
    const BufferDescription description(base, buffer, number, reference.record.job.types);
    const Tolerance own = rules.toleranceFor(description.names());
    std::pair<std::uint64_t, DataResult> worst;
    for (const OtherRun &run : candidates) {
      if (auto result =
              compareBuffer(sides, index, description, run, {options.relative, options.absolute}, own);
          &run == &candidates.front() || result.second.outcome > worst.second.outcome)
        worst = std::move(result);
      if (worst.second.outcome == Outcome::Differs)
        break;
    }
    results.insert(std::move(worst));
  }
  rules.noteUnused("buffer", notes);
  // An upload after the first wrong result may differ merely because of that result.
  if (results.empty() || otherInput.first < results.begin()->first)
    comparison.differingInput = otherInput.second;
  const auto inOrder = std::views::values(results);
  comparison.buffers.insert(comparison.buffers.begin(), std::make_move_iterator(inOrder.begin()),
                            std::make_move_iterator(inOrder.end()));
}

} // namespace hipshift::compare
