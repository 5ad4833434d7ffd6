#include "verify/compare/data/element_types.h"

#include "lib/emulator/protocol/poison.h"
#include "lib/support/text.h"
#include "verify/compare/data/scalars.h"

namespace hipshift::compare {
namespace {

using types::Scalar;

/// Of the values that say anything, how many there are and how many pass a test.
struct Share {
  std::size_t telling = 0;
  std::size_t passing = 0;

  [[nodiscard]] bool isNearlyAll() const { return telling > 0 && passing * 10 >= telling * 9; }
};

template <class Bits, class Test> Share shareOf(std::string_view sample, Test test) {
  Share share;
  for (std::size_t at = 0; at + sizeof(Bits) <= sample.size(); at += sizeof(Bits))
    if (const auto bits = loaded<Bits>(&sample[at]);
        bits != 0 && static_cast<std::uint32_t>(bits) != emulator::poisonWord) {
      ++share.telling;
      share.passing += test(bits) ? 1 : 0;
    }
  return share;
}

/// Real floats mostly lie in this range. Small integers that are read as floats lie far below it, and random
/// bits hit it less than half the time.
bool isUsual(double value) { return std::abs(value) > 1e-18 && std::abs(value) < 1e15; }

std::optional<Scalar> guessFrom(std::string_view sample, bool likelyDouble, bool mayBeDouble) {
  constexpr std::size_t enoughToTell = 16;
  const Share floats =
      shareOf<std::uint32_t>(sample, [](std::uint32_t bits) { return isUsual(FloatFormat::valueOf(bits)); });
  if (floats.telling == 0)
    return std::nullopt;
  const Share doubles =
      shareOf<std::uint64_t>(sample, [](std::uint64_t bits) { return isUsual(DoubleFormat::valueOf(bits)); });
  // A double of few digits also reads as a zero and a float.
  const Share round = shareOf<std::uint64_t>(
      sample, [](std::uint64_t bits) { return static_cast<std::uint32_t>(bits) == 0; });
  if (mayBeDouble && doubles.isNearlyAll() &&
      (!floats.isNearlyAll() || (floats.telling < enoughToTell ? likelyDouble : round.isNearlyAll())))
    return Scalar::Double;
  if (floats.isNearlyAll())
    return Scalar::Float;
  constexpr std::int32_t small = 1 << 24;
  const Share integers =
      shareOf<std::int32_t>(sample, [](std::int32_t value) { return value > -small && value < small; });
  return integers.isNearlyAll() ? Scalar::Int32 : Scalar::UInt8;
}

} // namespace

Scalar guessScalar(StoredBytes reference, StoredBytes candidate, bool likelyDouble) {
  if (reference.size() % sizeof(float) != 0)
    return Scalar::UInt8;
  std::uint64_t start = 0;
  while (start + trace::blockBytes < reference.size() &&
         reference.sharesRange(candidate, start, trace::blockBytes))
    start += trace::blockBytes;
  const bool mayBeDouble = reference.size() % sizeof(double) == 0;
  for (StoredBytes *side : {&reference, &candidate})
    if (const std::optional<Scalar> scalar =
            guessFrom(side->read(start, trace::blockBytes), likelyDouble, mayBeDouble))
      return *scalar;
  return Scalar::Int32;
}

} // namespace hipshift::compare
