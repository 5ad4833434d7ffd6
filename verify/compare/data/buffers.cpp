#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "verify/compare/data/buffer_description.h"
#include "verify/compare/data/buffer_matching.h"
#include "verify/compare/data/element_types.h"
#include "verify/compare/data/traces.h"
#include "verify/compare/data/values.h"

#include <fmt/ranges.h>

#include <span>

namespace hipshift::compare {
namespace {

using trace::Cause;
using trace::Snapshot;
using Part = BufferDescription::Part;

/// Another run than the reference's first.
struct OtherRun {
  const TracedRun &run;
  BufferMatches matches;
};

/// A buffer of such a run, with its snapshots in the order of the reference's.
struct OtherBuffer {
  const OtherRun &owner;
  const TracedBuffer *buffer;
  std::vector<const Snapshot *> snapshots;
};

std::string describeExtent(const trace::Extent &extent) {
  return fmt::format("{}", fmt::join(std::span(extent).first(extent[2] > 1   ? 3
                                                             : extent[1] > 1 ? 2
                                                                             : 1),
                                     "x"));
}

std::string describeLaunch(const trace::Dispatch &launch) {
  return fmt::format("launch {}, grid {}, block {}", launch.number, describeExtent(launch.grid),
                     describeExtent(launch.block));
}

std::uint64_t bytesBack(const TracedBuffer &buffer) {
  std::uint64_t bytes = 0;
  for (const Snapshot &snapshot : buffer.snapshots)
    bytes += snapshot.cause == Cause::Launch ? 0 : snapshot.contents.bytes;
  return bytes;
}

bool mentionsOnlyDouble(const TracedRun &run) {
  const auto mentions = [&](std::string_view type) {
    return std::ranges::any_of(run.kernels,
                               [&](const std::string &signature) { return contains(signature, type); });
  };
  return mentions("double") && !mentions("float");
}

/// What all the buffers of a comparison share.
struct Sides {
  const TracedSide &reference;
  const TracedSide &candidate;
  const TracedRun &base;
  std::vector<OtherRun> repeats;
  bool likelyDouble;
};

/// Holds one buffer of one of the candidate's runs against the reference.
class BufferComparer {
public:
  BufferComparer(const Sides &sides, std::size_t index, const BufferDescription &description,
                 const OtherRun &candidate, const Tolerance &general, const Tolerance &own)
      : sides_(sides), buffer_(sides.base.buffers[index]), description_(description),
        isScratch_(candidate.matches.isScratch[index]), candidate_(counterpartIn(candidate, index)),
        tolerance_(overridden(general, own)), own_(own), result_{.name = description.label()} {
    for (const OtherRun &repeat : sides.repeats)
      repeats_.push_back(counterpartIn(repeat, index));
  }

  DataResult compare() {
    if (tolerance_.ignored || description_.holdsClock())
      conclude(Outcome::LeftOut, tolerance_.ignored ? "as asked" : "it holds readings of the device's clock");
    else if (candidate_.buffer == nullptr && isScratch_)
      conclude(Outcome::LeftOut,
               "it looks like a library's temporary storage, which the two sides use differently");
    else if (candidate_.buffer == nullptr)
      conclude(Outcome::NotCompared, candidate_.owner.run.isCutShort()
                                         ? "it is past the end of the trace"
                                         : "the candidate has no such buffer, or never reads it");
    else if (!isScratch_ && candidate_.buffer->allocation.bytes != buffer_.allocation.bytes)
      conclude(Outcome::NotCompared,
               fmt::format("the candidate allocates {} bytes and the reference {}; if that depends on the "
                           "device, ignore this buffer",
                           candidate_.buffer->allocation.bytes, buffer_.allocation.bytes));
    else
      compareSnapshots();
    return result_;
  }

  /// Where in the reference's run the buffer went wrong.
  [[nodiscard]] std::uint64_t sequence() const { return sequence_; }

private:
  [[nodiscard]] OtherBuffer counterpartIn(const OtherRun &run, std::size_t index) const {
    const TracedBuffer *other = run.matches.counterparts[index];
    return {run, other,
            other != nullptr ? matchSnapshots(buffer_, *other, run.matches.isScratch[index])
                             : std::vector<const Snapshot *>(buffer_.snapshots.size())};
  }

  void conclude(Outcome outcome, std::string remark) {
    if (outcome > result_.outcome) {
      result_.outcome = outcome;
      result_.remark = std::move(remark);
    }
  }

  void compareSnapshots() {
    for (std::size_t index = 0; index < buffer_.snapshots.size() && result_.outcome != Outcome::Differs;
         ++index) {
      const Snapshot &expected = buffer_.snapshots[index];
      const Snapshot *actual = candidate_.snapshots[index];
      sequence_ = expected.sequence;
      if (actual != nullptr)
        compareContents(index);
      if (actual != nullptr ? actual->contents.bytes != expected.contents.bytes
                            : expected.cause == Cause::Copy)
        explainMissing(index);
    }
    if (result_.values == 0 && bytesBack(buffer_) > 0)
      conclude(Outcome::NotCompared, "the candidate was not seen to wait for it or to copy it back");
  }

  /// The candidate lacks a copy, or copies another amount.
  void explainMissing(std::size_t index) {
    const Snapshot &expected = buffer_.snapshots[index];
    const Snapshot *actual = candidate_.snapshots[index];
    const std::string what =
        actual != nullptr ? fmt::format("{} takes {} bytes in the candidate and {} in the reference",
                                        momentOf(expected), actual->contents.bytes, expected.contents.bytes)
                          : fmt::format("the candidate does not make {}, of {} bytes from byte {}",
                                        momentOf(expected), expected.contents.bytes, expected.region.offset);
    const auto differsToo = [&](const OtherBuffer &repeat) {
      return !repeat.owner.run.isCutShort() &&
             (repeat.buffer == nullptr || bytesBack(*repeat.buffer) != bytesBack(buffer_));
    };
    if (actual == nullptr && candidate_.owner.run.isCutShort())
      conclude(Outcome::NotCompared, fmt::format("{} is past the end of the trace", momentOf(expected)));
    else if (std::ranges::any_of(repeats_, differsToo))
      conclude(Outcome::Nondeterministic, "the reference's own runs copy different amounts of it");
    else if (bytesBack(*candidate_.buffer) < bytesBack(buffer_) && candidate_.owner.run.gaps.empty())
      conclude(Outcome::Differs, what);
    else
      conclude(Outcome::NotCompared, what);
  }

  [[nodiscard]] std::string momentOf(const Snapshot &snapshot) const {
    if (snapshot.cause == Cause::Launch)
      return fmt::format("after launch {}", snapshot.writer.number);
    const auto count = [&](const Snapshot *end) {
      return std::ranges::count(buffer_.snapshots.data(), end, snapshot.cause, &Snapshot::cause);
    };
    return fmt::format("{} {} of {}", snapshot.cause == Cause::Copy ? "copy" : "synchronisation",
                       count(&snapshot) + 1, count(std::to_address(buffer_.snapshots.end())));
  }

  std::vector<Part> partsOf(const Snapshot &expected, const StoredBytes &reference,
                            const StoredBytes &candidate) {
    if (tolerance_.type)
      return {{0, types::Layout::of(*tolerance_.type)}};
    if (std::vector<Part> parts = description_.partsAt(expected); !parts.empty())
      return parts;
    // Guessing takes a read, and the type does not matter where the bytes are equal.
    if (!guess_ || !reference.isSameAs(candidate))
      guess_ = guessScalar(reference, candidate, sides_.likelyDouble);
    return {{0, types::Layout::of(
                    expected.contents.bytes % types::sizeOf(*guess_) == 0 ? *guess_ : types::Scalar::UInt8)}};
  }

  void compareContents(std::size_t index) {
    const Snapshot &expected = buffer_.snapshots[index];
    const StoredBytes reference(sides_.reference.trace, expected.contents);
    const StoredBytes candidate(sides_.candidate.trace, candidate_.snapshots[index]->contents);
    const std::vector<Part> parts = partsOf(expected, reference, candidate);
    result_.typeOrigin = tolerance_.type ? "configuration" : guess_ ? "guessed" : "source";
    // Rows are not side by side in the allocation, so they all take the type of the first.
    const bool isLinear = expected.region.rowBytes == expected.contents.bytes;
    const std::uint64_t start = isScratch_ ? 0 : expected.region.offset;
    for (auto part = parts.begin(); part != parts.end() && result_.outcome != Outcome::Differs; ++part) {
      const std::uint64_t next = part + 1 != parts.end() ? (part + 1)->offset : UINT64_MAX;
      const std::uint64_t from = std::max(part->offset, start) - start;
      if (next <= start || from >= reference.size() || (!isLinear && from > 0))
        continue;
      const std::uint64_t bytes = isLinear ? next - start - from : UINT64_MAX;
      std::vector<Counterpart> repeats;
      for (const OtherBuffer &repeat : repeats_)
        if (const Snapshot *again = repeat.snapshots[index];
            again != nullptr && again->contents.bytes == reference.size())
          repeats.push_back({StoredBytes(sides_.reference.trace, again->contents).part(from, bytes),
                             &repeat.owner.matches.addresses});
      const ValueComparison values = compareValues(
          reference.part(from, bytes), repeats,
          {candidate.part(from, bytes), &candidate_.owner.matches.addresses},
          {&part->element, (start + from - part->offset) % part->element.bytes, tolerance_, own_});
      result_.type = parts.size() == 1 || values.first ? part->element.name : "several";
      addTo(result_, values);
      if (values.first)
        locate(index, values, from, *part);
    }
  }

  void locate(std::size_t index, const ValueComparison &values, std::uint64_t from, const Part &part) {
    const Snapshot &expected = buffer_.snapshots[index];
    const trace::Dispatch &writer = candidate_.snapshots[index]->writer;
    const auto [place, element] =
        placeIn(buffer_.allocation, expected.region, from + values.first->position, part);
    const std::string_view kernel = types::kernelName(candidate_.owner.run.kernels[writer.kernel]);
    result_.divergence = {.moment = momentOf(expected),
                          .place = place + values.first->member,
                          .index = element,
                          .reference = values.first->reference,
                          .candidate = values.first->candidate,
                          .differing = values.differing,
                          .values = values.values,
                          .kernel = std::string(kernel),
                          .launch = writer.kernel != 0 ? describeLaunch(writer) : "no kernel that was seen"};
    const std::string_view original = types::kernelName(sides_.base.kernels[expected.writer.kernel]);
    const auto shapeOf = [](const trace::Dispatch &launch) {
      return std::tie(launch.number, launch.grid, launch.block);
    };
    if (result_.remark.empty() && !original.empty() && !types::isLibraryKernel(original) &&
        shapeOf(expected.writer) != shapeOf(writer))
      result_.remark = fmt::format("in the reference the last writer is {} ({})", original,
                                   describeLaunch(expected.writer));
  }

  const Sides &sides_;
  const TracedBuffer &buffer_;
  const BufferDescription &description_;
  bool isScratch_;
  OtherBuffer candidate_;
  std::vector<OtherBuffer> repeats_;
  Tolerance tolerance_;
  Tolerance own_;
  std::optional<types::Scalar> guess_;
  DataResult result_;
  std::uint64_t sequence_ = 0;
};

std::vector<OtherRun> matchRuns(const TracedRun &base, std::span<const TracedRun *const> runs) {
  std::vector<OtherRun> matched;
  for (const TracedRun *run : runs)
    matched.push_back({*run, matchBuffers(base, *run)});
  return matched;
}

} // namespace

std::vector<DataResult> compareBuffers(const TracedSide &reference, const TracedSide &candidate,
                                       const CompareOptions &options, std::vector<std::string> &notes) {
  const TracedRun &base = *reference.runs.front();
  const Sides sides{reference, candidate, base, matchRuns(base, std::span(reference.runs).subspan(1)),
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
  std::size_t number = 0;
  for (std::size_t index = 0; index < base.buffers.size(); ++index) {
    const TracedBuffer &buffer = base.buffers[index];
    number += buffer.allocation.name.empty() ? 1 : 0;
    if (candidateIsDeep ? buffer.snapshots.empty() : bytesBack(buffer) == 0)
      continue;
    const BufferDescription description(base, buffer, number, reference.record.job.types);
    const Tolerance own = rules.toleranceFor(description.names());
    std::pair<std::uint64_t, DataResult> worst;
    for (const OtherRun &run : candidates) {
      BufferComparer comparer(sides, index, description, run, {options.relative, options.absolute}, own);
      if (DataResult result = comparer.compare();
          &run == &candidates.front() || result.outcome > worst.second.outcome)
        worst = {result.outcome == Outcome::Differs ? comparer.sequence() : UINT64_MAX, std::move(result)};
      if (worst.second.outcome == Outcome::Differs)
        break;
    }
    results.insert(std::move(worst));
  }
  rules.noteUnused("buffer", notes);
  std::vector<DataResult> ordered;
  for (auto &[sequence, result] : results)
    ordered.push_back(std::move(result));
  return ordered;
}

} // namespace hipshift::compare
