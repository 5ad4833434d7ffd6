#include "verify/compare/data/error_bounds.h"

#include "verify/compare/data/scalars.h"

namespace hipshift::compare {
namespace {

using Floats [[gnu::vector_size(floatVectorBytes)]] = float;
using Signed [[gnu::vector_size(floatVectorBytes)]] = std::int32_t;
using Unsigned [[gnu::vector_size(floatVectorBytes)]] = std::uint32_t;

} // namespace

// Floats that are not negative sort as their bits.
std::pair<LargestErrors, float> boundErrors(std::string_view left, std::string_view right, float relative) {
  const auto bitsOf = [](Floats values) { return std::bit_cast<Signed>(values); };
  const auto floatsOf = [](Signed bits) { return std::bit_cast<Floats>(bits); };
  const auto most = [](auto first, auto second) { return first > second ? first : second; };
  constexpr std::int32_t magnitude = std::numeric_limits<std::int32_t>::max();
  Signed absolute{};
  Signed share{};
  Signed excess{};
  Unsigned ulps{};
  for (std::size_t at = 0; at < left.size(); at += sizeof(Floats)) {
    const auto expected = loaded<Signed>(left.data() + at);
    const auto actual = loaded<Signed>(right.data() + at);
    const Signed ifUnequal = (expected != actual) & magnitude;
    const Signed high = most(expected & magnitude, actual & magnitude);
    const Signed low = ((expected ^ actual) & magnitude) ^ high;
    const Floats error = floatsOf(bitsOf(floatsOf(expected) - floatsOf(actual)) & ifUnequal);
    const Floats larger = (high & ifUnequal) != 0 ? floatsOf(high) : Floats{} + 1;
    absolute = most(absolute, bitsOf(error));
    share = most(share, bitsOf(error / larger));
    excess = most(excess, bitsOf(error - relative * larger));
    ulps = most(ulps, std::bit_cast<Unsigned>(high) +
                          std::bit_cast<Unsigned>((expected ^ actual) < 0 ? low : -low));
  }
  const auto largestOf = [](auto lanes) { return std::max({lanes[0], lanes[1], lanes[2], lanes[3]}); };
  const auto largest = std::bit_cast<float>(largestOf(absolute));
  return {{largest, std::bit_cast<float>(largestOf(share)), largestOf(ulps)},
          std::isfinite(largest) ? std::bit_cast<float>(largestOf(excess)) : largest};
}

LargestErrors largerOf(const LargestErrors &first, const LargestErrors &second) {
  return {std::max(first.absolute, second.absolute), std::max(first.relative, second.relative),
          std::max(first.ulps, second.ulps)};
}

} // namespace hipshift::compare
