#include "verify/compare/speed/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hipshift::compare {
namespace {

/// The trimmed mean of a sample's logarithms.
struct Centre {
  double mean = 0;
  double squaredError = 0;
  double degreesOfFreedom = 0;
};

Centre centreOf(std::vector<double> values) {
  constexpr std::size_t fewestToTrim = 10;
  for (double &value : values)
    value = std::log(value);
  std::ranges::sort(values);
  const auto trimmed = static_cast<std::ptrdiff_t>(values.size() < fewestToTrim ? 0 : values.size() / 5);
  const auto first = values.begin() + trimmed;
  const auto last = values.end() - trimmed;
  const auto kept = static_cast<double>(last - first);
  const double mean = std::accumulate(first, last, 0.0) / kept;

  // The error of a trimmed mean comes from the sample with its tails pulled in, not cut off.
  std::fill(values.begin(), first, *first);
  std::fill(last, values.end(), *(last - 1));
  const double pulledIn =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  double squares = 0;
  for (const double value : values)
    squares += (value - pulledIn) * (value - pulledIn);
  return {mean, squares / (kept * (kept - 1)), kept - 1};
}

/// Half the width of the interval for the difference of two centres.
double halfWidth(const Centre &first, const Centre &second, double risk) {
  const double squaredError = first.squaredError + second.squaredError;
  if (squaredError == 0)
    return 0;
  const auto weight = [&](const Centre &side) {
    return std::pow(side.squaredError / squaredError, 2) / side.degreesOfFreedom;
  };
  const boost::math::students_t spread(1 / (weight(first) + weight(second)));
  return quantile(complement(spread, risk / 2)) * std::sqrt(squaredError);
}

bool isUsable(const std::vector<double> &values) {
  return values.size() > 1 &&
         std::ranges::all_of(values, [](double value) { return std::isfinite(value) && value > 0; });
}

} // namespace

std::string_view nameOf(SpeedVerdict verdict) {
  switch (verdict) {
  case SpeedVerdict::Same:
    return "same";
  case SpeedVerdict::Slower:
    return "slower";
  case SpeedVerdict::Faster:
    return "faster";
  case SpeedVerdict::TooNoisy:
    break;
  }
  return "too noisy";
}

double median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  return values.empty() ? std::nan("") : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double typicalValue(const std::vector<double> &values) {
  return isUsable(values) ? std::exp(centreOf(values).mean) : median(values);
}

Ratio estimateRatio(const std::vector<double> &reference, const std::vector<double> &candidate, Better better,
                    const RatioOptions &options) {
  Ratio ratio{.reference = typicalValue(reference), .candidate = typicalValue(candidate)};
  ratio.value = ratio.candidate / ratio.reference;
  if (!isUsable(reference) || !isUsable(candidate))
    return ratio;
  const double change = std::log(ratio.value);
  // Bonferroni's share of the risk. Repeats do not average rounding away, so it is added in full.
  const double risk = (1 - options.confidence) / static_cast<double>(options.comparisons);
  const double doubt = halfWidth(centreOf(reference), centreOf(candidate), risk) +
                       options.resolution / 2 * (1 / ratio.reference + 1 / ratio.candidate);
  ratio.low = std::exp(change - doubt);
  ratio.high = std::exp(change + doubt);

  if (std::abs(change) > std::max(doubt, std::log1p(options.margin / 2)))
    ratio.verdict = (change > 0) == (better == Better::Higher) ? SpeedVerdict::Faster : SpeedVerdict::Slower;
  else if (std::abs(change) + doubt <= std::log1p(options.margin))
    ratio.verdict = SpeedVerdict::Same;
  return ratio;
}

} // namespace hipshift::compare
