#pragma once

#include "verify/compare/comparison.h"
#include "verify/compare/speed/statistics.h"

#include <optional>

namespace hipshift::compare {

struct SpeedOptions {
  /// How many percent more time the candidate may take. Without it, speed never affects the verdict.
  std::optional<double> allowedSlowdown{};
  /// Within how many percent two versions count as the same.
  double sameWithin = 5;
};

enum class SpeedSource { Printed, Kernel, WholeRun };

struct Speed {
  /// One side is empty for a kernel that only the other launched.
  Measurement measurement;
  SpeedSource source = SpeedSource::Printed;
  Better better = Better::Lower;
  Ratio ratio{};
  /// For a bandwidth: each side's share of its own GPU's peak, from 0 to 1.
  std::optional<double> referenceShare{};
  std::optional<double> candidateShare{};
};

struct SpeedComparison {
  std::vector<Speed> speeds;
  std::vector<std::string> notes;
  /// Whether the candidate kept within the allowed slowdown; nothing without a limit or without timings.
  std::optional<Verdict> verdict;
  /// The cause of that verdict, or else a count of the speeds' own. Empty without timings.
  std::string reason;
};

/// Judges what the programs printed, their kernels' times and their whole runs. Only runs that succeeded on
/// real GPUs have speeds.
SpeedComparison compareSpeeds(const record::Record &reference, const record::Record &candidate,
                              const std::vector<Measurement> &printed, const SpeedOptions &options);

/// Whether a record's times say something of a GPU.
bool hasTimings(const record::Record &record);

/// What one record printed, as the measurements' `reference`.
std::vector<Measurement> measurementsOf(const record::Record &record, const CompareOptions &options);

/// A label's parts, as in "Bandwidth Matrix (GB/s) [0,1]" or "Host to Device [1024]".
struct MeasurementPlace {
  std::string_view title;
  /// Row and column in a matrix, the first cell of a table's row if that is a number, or nothing.
  std::vector<double> position;
};
MeasurementPlace placeOf(std::string_view label);

/// 1e9 for "GB/s"; nothing for a unit that is no bandwidth.
std::optional<double> bytesPerSecond(std::string_view unit);

/// A bandwidth as a share of the first GPU's peak: its link's for a transfer to or from the host, and
/// otherwise its memory's. Nothing between two GPUs, whose link is not known.
std::optional<double> shareOfPeak(const Measurement &measurement, double value, const record::Record &record);

} // namespace hipshift::compare
