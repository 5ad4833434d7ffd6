#pragma once

#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

namespace hipshift::compare {

/// Rates are better when higher, and times when lower.
enum class Better { Higher, Lower };

enum class SpeedVerdict { Same, Slower, Faster, TooNoisy };

/// "same", "slower", "faster" or "too noisy".
std::string_view nameOf(SpeedVerdict verdict);

struct RatioOptions {
  /// How many ratios are judged together. `confidence` holds for all of them at once.
  std::size_t comparisons = 1;
  double confidence = 0.95;
  /// Same: the interval lies within this share of 1. Slower or faster: it leaves out 1, and the ratio is more
  /// than half of this from 1.
  double margin = 0.05;
  /// The step to which the values were rounded, such as 0.1 for a printed 51.7.
  double resolution = 0;
};

/// The candidate's typical value over the reference's, with its confidence interval.
struct Ratio {
  double reference = 0;
  double candidate = 0;
  double value = std::numeric_limits<double>::quiet_NaN();
  /// From 0 to infinity when the samples cannot show their noise.
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
  SpeedVerdict verdict = SpeedVerdict::TooNoisy;
};

/// Welch's t interval on the values' logarithms, since noise scales with a timing. From ten values on, the
/// highest and lowest fifths are trimmed (Yuen's form), so that a stray run does not hide a change.
/// A side with one value, or a value that is not positive and finite, is too noisy.
Ratio estimateRatio(const std::vector<double> &reference, const std::vector<double> &candidate, Better better,
                    const RatioOptions &options = {});

/// The value that `estimateRatio` takes for a side: the geometric mean, trimmed as there, or else the median.
double typicalValue(const std::vector<double> &values);

/// Of the values that are numbers; NaN if there are none.
double median(std::vector<double> values);

} // namespace hipshift::compare
