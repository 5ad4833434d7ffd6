#include "verify/compare/data/values.h"

#include "lib/emulator/protocol/poison.h"
#include "verify/compare/data/array_walk.h"
#include "verify/compare/data/error_bounds.h"

#include "lib/support/text.h"
#include "verify/compare/data/columns.h"
#include <set>
#include <utility>

namespace hipshift::compare {
namespace {

using types::Scalar;

template <class Format> std::string spell(Scalar scalar, const char *bytes) {
  using Bits = Format::Bits;
  const auto bits = loaded<Bits>(bytes);
  if (sizeof bits >= sizeof emulator::poisonWord && loaded<std::uint32_t>(bytes) == emulator::poisonWord)
    return "uninitialised";
  if constexpr (Format::isFloating)
    return scalar == Scalar::Double ? fmt::format("{}", Format::valueOf(bits))
                                    : fmt::format("{}", static_cast<float>(Format::valueOf(bits)));
  else
    return scalar == Scalar::Pointer ? fmt::format("{:#x}", bits) : fmt::format("{}", +bits);
}

/// How one member varies between the reference's own runs.
struct Noise {
  std::uint64_t count = 0;
  double largestError = 0;
  /// Every error is small beside its value, as when sums are taken in another order.
  bool isRounding = true;
};

/// Holds one array against the reference.
class Scan {
public:
  Scan(const StoredBytes &reference, Counterpart other, const ArrayFormat &format)
      : reference_(reference.part(0, other.bytes.size())), other_(std::move(other)), format_(format),
        noise_(format.element->members.size()) {
    result_.values = countValues(format, reference_.size());
  }

  /// Values that `noise` accounts for will not count as differing.
  void excuse(const std::vector<Noise> &noise, std::vector<Counterpart> repeats) {
    expected_ = &noise;
    repeats_ = std::move(repeats);
  }

  /// Values in which these runs differ from the reference will not count either.
  void exempt(std::vector<Counterpart> runs) { exempting_ = std::move(runs); }
  /// The same, but they are counted apart.
  void setAside(Counterpart run) { settingAside_.push_back(std::move(run)); }

  /// Whether the values that differ are only a few different ones in the reference.
  [[nodiscard]] bool differsInFewWays() const { return differingValues_.size() <= fewWays; }

  ValueComparison run() {
    forEachWindow(reference_.size(), [&](const Window &window) {
      const std::size_t bytes =
          std::min<std::uint64_t>(bytesToRead(format_), window.arrayBytes - window.start);
      if (reference_.sharesRange(other_.bytes, window.start, bytes))
        return;
      window_ = window;
      left_ = reference_.read(window.start, bytes);
      right_ = other_.bytes.read(window.start, bytes);
      for (member_ = 0; member_ < noise_.size() && left_ != right_; ++member_)
        withFormat(member().scalar, [&]<class Format>(Format) { scanMember<Format>(); });
    });
    return result_;
  }

  [[nodiscard]] const std::vector<Noise> &noise() const { return noise_; }

private:
  static constexpr std::size_t fewWays = 16;

  [[nodiscard]] const types::Member &member() const { return format_.element->members[member_]; }

  template <class Format> void scanMember() {
    typical_.reset();
    column_.clear();
    if constexpr (Format::isFloating)
      scanFloating<Format>();
    else
      scanIntegers<Format>();
  }

  template <class Format> void scanFloating() {
    using Bits = Format::Bits;
    const Tolerance &tolerance = format_.tolerance;
    const bool onlyUlps = tolerance.ulps && !tolerance.relative;
    const double relative = tolerance.relative.value_or(onlyUlps ? 0 : Format::relativeTolerance);
    const std::uint64_t allowedUlps = tolerance.ulps.value_or(0);
    const bool signedZero = tolerance.signedZero;
    double absolute = tolerance.absolute.value_or(0);
    bool isAbsoluteKnown = tolerance.absolute || relative == 0;
    // A value near zero is usually a difference of larger ones, and carries their rounding errors.
    const auto allowance = [&] {
      if (!std::exchange(isAbsoluteKnown, true))
        absolute = relative * std::max(typical<Format>(), Format::smallestNormal);
      return absolute;
    };
    const bool isFloatArray =
        member().scalar == Scalar::Float && format_.element->bytes == sizeof(float) && format_.phase == 0;
    if (isFloatArray && !signedZero && left_.size() % floatVectorBytes == 0) {
      const auto [errors, excess] = boundErrors(left_, right_, static_cast<float>(relative));
      // Whole numbers that differ are at least 1 apart.
      if (format_.looksAtColumns ? excess == 0 && errors.absolute < 1
                                 : excess == 0 || excess <= allowance()) {
        result_.largest = largerOf(result_.largest, errors);
        return;
      }
    }
    LargestErrors largest = result_.largest;
    const char *left = left_.data();
    const char *right = right_.data();
    const std::uint64_t start = window_.start;
    std::size_t next = 0;
    forEachValue<sizeof(Bits)>(format_, member(), window_, [&](std::uint64_t position) {
      const std::size_t index = next++;
      const auto expectedBits = loaded<Bits>(left + (position - start));
      const auto actualBits = loaded<Bits>(right + (position - start));
      const double expected = Format::valueOf(expectedBits);
      const double actual = Format::valueOf(actualBits);
      const double error = std::abs(expected - actual);
      const double larger = std::max(std::abs(expected), std::abs(actual));
      if (!std::isfinite(error)) [[unlikely]] {
        if (expected != actual && !(std::isnan(expected) && std::isnan(actual)))
          disagree<Format>(position, std::numeric_limits<double>::infinity(), 0);
        return;
      }
      const std::uint64_t ulps = ulpsBetween(expectedBits, actualBits);
      if (error > largest.absolute) [[unlikely]]
        largest.absolute = error;
      if (ulps > largest.ulps) [[unlikely]]
        largest.ulps = ulps;
      if (error > largest.relative * larger) [[unlikely]]
        largest.relative = std::max(largest.relative, error / larger);
      if (error > relative * larger) [[unlikely]] {
        const std::optional<double> scale = format_.looksAtColumns
                                                ? smallerScaleAt(column<Format>(), index, typical<Format>())
                                                : std::nullopt;
        if (error > (scale ? relative * *scale : allowance()) + relative * larger && ulps > allowedUlps)
          disagree<Format>(position, error, std::max(larger, scale.value_or(typical<Format>())));
      } else if (error >= 1 && format_.looksAtColumns) [[unlikely]] {
        if (isCountAt(column<Format>(), index, actual, Format::precision))
          disagree<Format>(position, error, 0);
      } else if (larger == 0 && signedZero) [[unlikely]] {
        if (expectedBits != actualBits)
          disagree<Format>(position, 0, 0);
      }
    });
    result_.largest = largest;
  }

  template <class Format> void scanIntegers() {
    using Bits = Format::Bits;
    const Tolerance &tolerance = format_.forIntegers;
    const double absolute =
        std::max(tolerance.absolute.value_or(0), static_cast<double>(tolerance.ulps.value_or(0)));
    const double relative = tolerance.relative.value_or(0);
    const bool isPointer = member().scalar == Scalar::Pointer;
    forEachValue<sizeof(Bits)>(format_, member(), window_, [&](std::uint64_t position) {
      const auto expected = loaded<Bits>(&left_[position - window_.start]);
      const auto actual = loaded<Bits>(&right_[position - window_.start]);
      if (expected == actual || holdsSamePointer(position))
        return;
      if (isPointer) {
        // Nothing can be said of an address on the host, on the device's heap or in code, but that it is one.
        if (expected == 0 || actual == 0 ||
            (other_.addresses != nullptr && other_.addresses->isKnown(expected)))
          disagree<Format>(position, 0, 0);
        return;
      }
      const auto [low, high] = std::minmax(expected, actual);
      const auto error =
          static_cast<double>(static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low));
      const double larger = std::max(std::abs(static_cast<double>(low)), std::abs(static_cast<double>(high)));
      result_.largest.absolute = std::max(result_.largest.absolute, error);
      result_.largest.relative = std::max(result_.largest.relative, error / larger);
      if (error > absolute + relative * larger)
        disagree<Format>(position, error, 0);
    });
  }

  /// Programs also keep pointers in integers, and in memory of no known type.
  [[nodiscard]] bool holdsSamePointer(std::uint64_t position) const {
    const std::size_t word = (position - window_.start) & ~(sizeof(std::uint64_t) - 1);
    return other_.addresses != nullptr && word + sizeof(std::uint64_t) <= left_.size() &&
           other_.addresses->correspond(loaded<std::uint64_t>(&left_[word]),
                                        loaded<std::uint64_t>(&right_[word]));
  }

  /// The reference's values of this member in this window.
  template <class Format> std::span<const double> column() {
    using Bits = Format::Bits;
    if (column_.empty())
      forEachValue<sizeof(Bits)>(format_, member(), window_, [&](std::uint64_t position) {
        column_.push_back(Format::valueOf(loaded<Bits>(&left_[position - window_.start])));
      });
    return column_;
  }

  template <class Format> double typical() {
    return typical_ ? *typical_ : typical_.emplace(typicalSize(column<Format>()));
  }

  bool movesAt(std::vector<Counterpart> &runs, std::uint64_t position, std::size_t size) {
    return std::ranges::any_of(runs, [&](Counterpart &run) {
      return run.bytes.read(position, size) != left_.substr(position - window_.start, size);
    });
  }

  /// Two runs show only a sample of what the reference can do, so the bounds are generous.
  bool isExcused(std::uint64_t position, std::size_t size, double error) {
    constexpr double roundingMargin = 64;
    constexpr std::uint64_t fewestScattered = 8;
    const Noise &noise = (*expected_)[member_];
    if (noise.count == 0)
      return false;
    if (noise.isRounding)
      return error <= roundingMargin * noise.largestError;
    // Where a tenth of the values vary, the others may have agreed by chance.
    const std::uint64_t values = window_.arrayBytes / format_.element->bytes * member().count;
    return (noise.count >= fewestScattered && noise.count * 10 >= values) ||
           movesAt(repeats_, position, size);
  }

  /// `scale` is the size against which the error is small or large; 0 if it cannot be rounding.
  template <class Format> void disagree(std::uint64_t position, double error, double scale) {
    constexpr double largestRounding = 1e-3;
    constexpr std::size_t size = sizeof(typename Format::Bits);
    // Memory that the candidate never wrote cannot be excused as a timing or a device's property.
    const bool isWritten = size < sizeof emulator::poisonWord ||
                           loaded<std::uint32_t>(&right_[position - window_.start]) != emulator::poisonWord;
    if (isWritten && movesAt(exempting_, position, size))
      return;
    // The port may zero fresh memory that the original expects to be zero, and never sets.
    if (const std::size_t at = position - window_.start;
        size >= sizeof emulator::poisonWord && loaded<std::uint32_t>(&left_[at]) == emulator::poisonWord &&
        loaded<typename Format::Bits>(&right_[at]) == 0)
      return;
    if (movesAt(settingAside_, position, size)) {
      ++result_.followingDevice;
      return;
    }
    if (differsInFewWays())
      differingValues_.emplace(left_.substr(position - window_.start, size));
    Noise &noise = noise_[member_];
    ++noise.count;
    noise.largestError = std::max(noise.largestError, error);
    noise.isRounding = noise.isRounding && error < largestRounding * scale;
    if (expected_ != nullptr && isExcused(position, size, error))
      return;
    ++result_.differing;
    if (result_.first && result_.first->position < position)
      return;
    const std::uint64_t index =
        ((position + format_.phase) % format_.element->bytes - member().offset) / size;
    result_.first = {position,
                     member().count > 1 ? fmt::format("{}[{}]", member().name, index) : member().name,
                     spell<Format>(member().scalar, &left_[position - window_.start]),
                     spell<Format>(member().scalar, &right_[position - window_.start])};
  }

  StoredBytes reference_;
  Counterpart other_;
  const ArrayFormat &format_;
  const std::vector<Noise> *expected_ = nullptr;
  std::vector<Counterpart> repeats_;
  std::vector<Counterpart> exempting_;
  std::vector<Counterpart> settingAside_;
  std::set<std::string> differingValues_;
  std::vector<Noise> noise_;
  ValueComparison result_;

  Window window_{};
  std::string_view left_;
  std::string_view right_;
  std::size_t member_ = 0;
  std::optional<double> typical_;
  std::vector<double> column_;
};

std::vector<Noise> noiseOf(const StoredBytes &reference, const std::vector<Counterpart> &repeats,
                           const ArrayFormat &format) {
  std::vector<Noise> noise(format.element->members.size());
  for (const Counterpart &repeat : repeats) {
    Scan scan(reference, repeat, format);
    scan.run();
    for (std::size_t member = 0; member < noise.size(); ++member) {
      const Noise &seen = scan.noise()[member];
      noise[member] = {std::max(noise[member].count, seen.count),
                       std::max(noise[member].largestError, seen.largestError),
                       noise[member].isRounding && seen.isRounding};
    }
  }
  return noise;
}

} // namespace

ValueComparison compareValues(const StoredBytes &reference, const OtherRuns &others,
                              const Counterpart &candidate, const ArrayFormat &format) {
  const std::vector<Counterpart> &repeats = others.repeats;
  std::vector<Counterpart> exempting = others.repeatsShowClock ? repeats : std::vector<Counterpart>();
  if (others.otherClocks)
    exempting.push_back(*others.otherClocks);
  std::uint64_t timings = 0;
  for (const Counterpart &run : exempting)
    timings = std::max(timings, Scan(reference, run, format).run().differing);
  // A value that varies between ordinary runs changes in an experiment too, so the experiment says nothing
  // about it.
  std::vector<Noise> noise =
      noiseOf(reference, others.repeatsShowClock ? std::vector<Counterpart>() : repeats, format);
  std::uint64_t varying = 0;
  for (const Noise &member : noise)
    varying += member.count;

  Scan scan(reference, candidate, format);
  std::uint64_t descriptions = 0;
  if (others.otherDevice && varying == 0) {
    Scan moved(reference, *others.otherDevice, format);
    moved.exempt(exempting);
    const std::uint64_t count = moved.run().differing;
    // A reduction with one block for each multiprocessor rounds differently on another device, and is still a
    // result.
    if (std::ranges::all_of(moved.noise(), &Noise::isRounding)) {
      noise = moved.noise();
    } else if (moved.differsInFewWays()) {
      exempting.push_back(*others.otherDevice);
      descriptions = count;
    } else {
      scan.setAside(*others.otherDevice);
    }
  }
  scan.excuse(noise, repeats);
  scan.exempt(exempting);
  ValueComparison result = scan.run();
  result.varying = varying;
  result.timings = timings;
  result.descriptions = descriptions;
  if (varying == 0 && result.differing == 0)
    return result;

  const std::uint64_t values = unorderedChecksum(reference, format);
  const auto hasSameValues = [&](const Counterpart &other) {
    return unorderedChecksum(other.bytes, format) == values;
  };
  const bool onlyOrderVaries = std::ranges::all_of(repeats, [&](const Counterpart &repeat) {
    return repeat.bytes.isSameAs(reference) || hasSameValues(repeat);
  });
  const bool isReordered = hasSameValues(candidate);
  if (isReordered && onlyOrderVaries && (varying > 0 || format.tolerance.anyOrder))
    return {.values = result.values, .varying = format.tolerance.anyOrder ? 0 : varying, .isReordered = true};
  // The reference's runs differ only in the order of their values, and the candidate has different values.
  if (varying > 0 && onlyOrderVaries &&
      std::ranges::none_of(format.element->members, types::isFloating, &types::Member::scalar))
    result = Scan(reference, candidate, format).run();
  result.isReordered = isReordered && result.differing > 0;
  return result;
}

ValueComparison compareGuessedValues(const StoredBytes &reference, const OtherRuns &others,
                                     const Counterpart &candidate, ArrayFormat format, bool &wouldAgree) {
  ValueComparison lenient = compareValues(reference, others, candidate, format);
  if (lenient.differing > 0 || lenient.largest.absolute == 0)
    return lenient;
  format.tolerance = {.relative = 0, .absolute = 0};
  format.looksAtColumns = false;
  wouldAgree = compareValues(reference, others, candidate, format).differing > 0;
  return lenient;
}

std::pair<std::uint64_t, bool> countNumbers(StoredBytes bytes, const ArrayFormat &format,
                                            std::uint64_t most) {
  std::uint64_t numbers = 0;
  bool hasNan = false;
  forEachWindow(bytes.size(), [&](const Window &window) {
    const std::string_view data = numbers < most ? bytes.read(window.start, bytesToRead(format)) : "";
    for (const types::Member &member : format.element->members)
      withFormat(member.scalar, [&]<class Format>(Format) {
        using Bits = Format::Bits;
        const auto count = [&](std::uint64_t position) {
          const std::size_t at = position - window.start;
          const std::size_t word =
              std::min(at - at % sizeof emulator::poisonWord, data.size() - sizeof emulator::poisonWord);
          if (data.size() >= sizeof emulator::poisonWord &&
              loaded<std::uint32_t>(&data[word]) == emulator::poisonWord)
            return;
          bool isNan = false;
          if constexpr (Format::isFloating)
            isNan = std::isnan(Format::valueOf(loaded<Bits>(&data[at])));
          hasNan = hasNan || isNan;
          numbers += isNan ? 0 : 1;
        };
        if (numbers < most)
          forEachValue<sizeof(Bits)>(format, member, window, count);
      });
  });
  return {std::min(numbers, most), hasNan};
}

void addTo(DataResult &result, const ValueComparison &comparison) {
  result.values += comparison.values;
  result.varying += comparison.varying;
  if (comparison.differing > 0) {
    result.outcome = Outcome::Differs;
    result.largest = comparison.largest;
    result.remark = comparison.isReordered
                        ? "the values are the same, in another order; if that is expected, set any-order"
                        : "";
    return;
  }
  if (comparison.timings + comparison.descriptions + comparison.followingDevice == 0)
    result.largest = largerOf(result.largest, comparison.largest);
  else if (result.outcome == Outcome::Same)
    result.remark = fmt::format("but for {} that the {} decides",
                                counted(comparison.timings + comparison.descriptions, "value"),
                                comparison.timings > 0 ? "clock" : "device's description");
  if (comparison.followingDevice > 0 && result.outcome <= Outcome::NotCompared) {
    result.outcome = Outcome::NotCompared;
    result.remark =
        fmt::format("{} of its values differ, and change with the device's description in the reference too; "
                    "if they are meant to, ignore it",
                    comparison.followingDevice);
  }
  if (comparison.varying > 0 && result.outcome <= Outcome::Nondeterministic) {
    result.outcome = Outcome::Nondeterministic;
    result.remark = comparison.isReordered
                        ? "the order varies between the reference's own runs, and the candidate has the same "
                          "values; set any-order to accept that"
                        : fmt::format("the reference's own runs disagree in {} of {} values", result.varying,
                                      result.values);
  }
}

} // namespace hipshift::compare
