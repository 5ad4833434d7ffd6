#include "verify/compare/data/buffer_comparer.h"

#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "verify/compare/data/element_types.h"
#include "verify/compare/data/values.h"

#include <fmt/ranges.h>

#include <span>

namespace hipshift::compare {
namespace {

using trace::Cause;
using trace::Snapshot;
using Part = BufferDescription::Part;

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

/// Holds one buffer of one of the candidate's runs against the reference.
class BufferComparer {
public:
  BufferComparer(const Sides &sides, std::size_t index, const BufferDescription &description,
                 const OtherRun &candidate, const Tolerance &general, const Tolerance &own)
      : sides_(sides), buffer_(sides.base.buffers[index]), description_(description),
        isScratch_(candidate.matches.isScratch[index]), candidate_(counterpartIn(candidate, index)),
        tolerance_(overridden(general, own)), own_(own), result_{.name = description.label()} {
    for (const auto &[runs, buffers] : {std::pair(&sides.repeats, &repeats_),
                                        {&sides.otherClocks, &otherClocks_},
                                        {&sides.otherDevice, &otherDevice_}})
      for (const OtherRun &run : *runs)
        buffers->push_back(counterpartIn(run, index));
  }

  DataResult compare() {
    if (tolerance_.ignored || (sides_.isOld() && description_.holdsOnlyClock()))
      conclude(Outcome::LeftOut, tolerance_.ignored ? "as asked" : "it holds readings of the device's clock");
    else if (!hasSameSize(candidate_) &&
             !std::ranges::all_of(otherDevice_, std::bind_front(&BufferComparer::hasSameSize, this)))
      conclude(Outcome::LeftOut, "its size depends on the device's properties");
    else if (candidate_.buffer == nullptr && isScratch_)
      conclude(Outcome::LeftOut,
               "it looks like a library's temporary storage, which the two sides use differently");
    else if (candidate_.buffer == nullptr)
      conclude(Outcome::NotCompared, candidate_.owner.run.isCutShort()
                                         ? "recording had stopped before it; raise --trace-limit"
                                         : "the candidate has no such buffer, or never reads it");
    else if (!isScratch_ && candidate_.buffer->allocation.bytes != buffer_.allocation.bytes)
      conclude(Outcome::NotCompared,
               fmt::format("the candidate allocates {} bytes and the reference {}; if that depends on the "
                           "device, ignore this buffer",
                           candidate_.buffer->allocation.bytes, buffer_.allocation.bytes));
    else
      compareSnapshots();
    finish();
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

  [[nodiscard]] bool hasSameSize(const OtherBuffer &other) const {
    return other.buffer != nullptr &&
           (isScratch_ || other.buffer->allocation.bytes == buffer_.allocation.bytes) &&
           bytesBack(*other.buffer) == bytesBack_;
  }

  void finish() {
    const std::string &name = description_.names().front();
    if (wouldAgree_ && result_.outcome < Outcome::NotCompared) {
      conclude(
          Outcome::NotCompared,
          fmt::format("its bytes differ, and its type is not known; as {} it would agree", result_.type));
      result_.rule = "--buffer " + shellCommand({fmt::format("{}:type={}", name, result_.type)});
    }
    // A clock's reading may be equal in all the reference's runs by chance, and so not be seen to vary.
    if (result_.divergence && description_.holdsClock() && sides_.reference.evidence.readsRealDeviceClock) {
      result_.outcome = Outcome::NotCompared;
      result_.remark = fmt::format("it differs at {}, which may be one of the clock readings that it holds",
                                   result_.divergence->place);
      result_.divergence.reset();
    }
    if (hasNan_ && !hasNumber_ && !sides_.isOld())
      conclude(Outcome::NotCompared, "it holds nothing but NaN, as after sums onto memory that was never "
                                     "set; set it, or try --zeroed-memory");
    if (const std::string tolerance = toleranceCovering(result_.largest);
        result_.divergence && result_.largest.ulps > 0 && !tolerance.empty())
      result_.rule = "--buffer " + shellCommand({name + ":" + tolerance});
    else if (result_.rule.empty() &&
             (result_.outcome == Outcome::NotCompared || result_.outcome == Outcome::Nondeterministic))
      result_.rule =
          "--buffer " +
          shellCommand({name + (contains(result_.remark, "any-order") ? ":any-order" : ":ignore")});
  }

  void conclude(Outcome outcome, std::string remark) {
    if (outcome > result_.outcome) {
      result_.outcome = outcome;
      result_.remark = std::move(remark);
    }
  }

  void compareSnapshots() {
    bool isExplained = false;
    for (std::size_t index = 0; index < buffer_.snapshots.size() && result_.outcome != Outcome::Differs;
         ++index) {
      const Snapshot &expected = buffer_.snapshots[index];
      const Snapshot *actual = candidate_.snapshots[index];
      sequence_ = expected.sequence;
      if (actual != nullptr)
        compareContents(index);
      if (!isExplained && (actual != nullptr ? actual->contents.bytes != expected.contents.bytes
                                             : expected.cause == Cause::Copy)) {
        explainMissing(index);
        isExplained = true;
      }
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

  /// What an emulator saw kernels store in it, on either side.
  [[nodiscard]] std::optional<types::Scalar> storedType() const {
    for (const auto &[side, buffer] :
         {std::pair(&sides_.reference, &buffer_), {&sides_.candidate, candidate_.buffer}})
      if (const auto &seen = side->record.observations;
          seen && seen->storedTypes.contains(buffer->allocation.address))
        return types::scalarNamed(seen->storedTypes.at(buffer->allocation.address));
    return std::nullopt;
  }

  std::vector<Part> partsOf(const Snapshot &expected, const StoredBytes &reference,
                            const StoredBytes &candidate) {
    result_.typeOrigin = tolerance_.type ? "configuration" : "source";
    if (tolerance_.type)
      return {{0, types::Layout::of(*tolerance_.type)}};
    if (std::vector<Part> parts = description_.partsAt(expected); !parts.empty())
      return parts;
    if (const std::optional<types::Scalar> stored = storedType();
        stored && expected.contents.bytes % types::sizeOf(*stored) == 0) {
      result_.typeOrigin = "kernels";
      return {{0, types::Layout::of(*stored)}};
    }
    result_.typeOrigin = "guessed";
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
    // Rows are not side by side in the allocation, so they all take the type of the first.
    const bool isLinear = expected.region.rowBytes == expected.contents.bytes;
    const std::uint64_t start = isScratch_ ? 0 : expected.region.offset;
    for (auto part = parts.begin(); part != parts.end() && result_.outcome != Outcome::Differs; ++part) {
      const std::uint64_t next = part + 1 != parts.end() ? (part + 1)->offset : UINT64_MAX;
      const std::uint64_t from = std::max(part->offset, start) - start;
      if (next <= start || from >= reference.size() || (!isLinear && from > 0))
        continue;
      const std::uint64_t bytes = isLinear ? next - start - from : UINT64_MAX;
      const auto partsIn = [&](const std::vector<OtherBuffer> &others) {
        std::vector<Counterpart> found;
        for (const OtherBuffer &other : others)
          if (const Snapshot *again = other.snapshots[index];
              again != nullptr && again->contents.bytes == reference.size())
            found.push_back({StoredBytes(sides_.reference.trace, again->contents).part(from, bytes),
                             &other.owner.matches.addresses});
        return found;
      };
      OtherRuns others{.repeats = partsIn(repeats_),
                       .repeatsShowClock =
                           description_.holdsClock() && sides_.reference.evidence.readsRealDeviceClock};
      for (const Counterpart &other : partsIn(otherClocks_))
        others.otherClocks = other;
      for (const Counterpart &other : partsIn(otherDevice_))
        others.otherDevice = other;
      const bool isDefault =
          !tolerance_.relative && !tolerance_.absolute && !tolerance_.ulps && !sides_.isOld();
      const ArrayFormat format{&part->element, (start + from - part->offset) % part->element.bytes,
                               tolerance_, own_, isDefault};
      const Counterpart actual{candidate.part(from, bytes), &candidate_.owner.matches.addresses};
      const ValueComparison values =
          isDefault && result_.typeOrigin == "guessed"
              ? compareGuessedValues(reference.part(from, bytes), others, actual, format, wouldAgree_)
              : compareValues(reference.part(from, bytes), others, actual, format);
      if (!result_.isComputed && expected.writer.kernel != 0) {
        const std::uint64_t exempt = values.timings + values.descriptions;
        const auto [numbers, hasNan] = countNumbers(reference.part(from, bytes), format, exempt + 1);
        result_.isComputed = numbers > exempt;
        hasNumber_ = hasNumber_ || numbers > 0;
        hasNan_ = hasNan_ || hasNan;
      }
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
    const std::string &signature = candidate_.owner.run.kernels[writer.kernel];
    const std::string_view kernel = types::kernelName(signature);
    result_.divergence = {.moment = momentOf(expected),
                          .place = place + values.first->member,
                          .index = element,
                          .reference = values.first->reference,
                          .candidate = values.first->candidate,
                          .differing = values.differing,
                          .values = values.values,
                          .kernel = std::string(kernel),
                          .launch = writer.kernel == 0 ? "no kernel that was seen"
                                    : types::isLibraryCall(signature)
                                        ? fmt::format("launch {}", writer.number)
                                        : describeLaunch(writer)};
    const std::string_view original = types::kernelName(sides_.base.kernels[expected.writer.kernel]);
    const auto shapeOf = [](const trace::Dispatch &launch) {
      return std::tie(launch.number, launch.grid, launch.block);
    };
    if (result_.remark.empty() && !original.empty() && types::isOwnKernel(original) &&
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
  std::vector<OtherBuffer> otherClocks_;
  std::vector<OtherBuffer> otherDevice_;
  std::uint64_t bytesBack_ = bytesBack(buffer_);
  bool wouldAgree_ = false;
  bool hasNumber_ = false;
  bool hasNan_ = false;
  Tolerance tolerance_;
  Tolerance own_;
  std::optional<types::Scalar> guess_;
  DataResult result_;
  std::uint64_t sequence_ = 0;
};

} // namespace

std::uint64_t bytesBack(const TracedBuffer &buffer) {
  std::uint64_t bytes = 0;
  for (const Snapshot &snapshot : buffer.snapshots)
    bytes += snapshot.cause == Cause::Launch ? 0 : snapshot.contents.bytes;
  return bytes;
}

std::pair<std::uint64_t, DataResult> compareBuffer(const Sides &sides, std::size_t index,
                                                   const BufferDescription &description,
                                                   const OtherRun &candidate, const Tolerance &general,
                                                   const Tolerance &own) {
  BufferComparer comparer(sides, index, description, candidate, general, own);
  DataResult result = comparer.compare();
  return {result.outcome == Outcome::Differs ? comparer.sequence() : UINT64_MAX, std::move(result)};
}

} // namespace hipshift::compare
