#include "verify/compare/speed/speed.h"

#include "lib/support/listed.h"
#include "lib/support/text.h"
#include "verify/compare/speed/peaks.h"
#include "verify/compare/text/printed_output.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace hipshift::compare {
namespace {

using record::Record;

/// A process's end is noticed within this time.
constexpr double wholeRunResolution = 0.002;

bool mentions(std::string_view lower, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(lower, phrase); });
}

Better directionOf(const Measurement &measurement) {
  const std::string unit = toLower(measurement.unit);
  if (unit.empty())
    return toLower(measurement.label).ends_with("elapsed") ? Better::Lower : Better::Higher;
  // Of the units that are recognised, only rates hold a slash or end as "GFLOPS", "Gbps" and "fps" do.
  return contains(unit, "/") || unit.ends_with("ps") ? Better::Higher : Better::Lower;
}

/// The coarsest decimal step, up to 1, that all the values are multiples of.
double printedResolution(const Measurement &measurement) {
  for (int decimals = 0; decimals < 10; ++decimals) {
    const double scale = std::pow(10, decimals);
    const auto isRound = [&](double value) {
      return std::abs(value * scale - std::round(value * scale)) <= 1e-12 * value * scale;
    };
    if (std::ranges::all_of(measurement.reference, isRound) &&
        std::ranges::all_of(measurement.candidate, isRound))
      return 1 / scale;
  }
  return 0;
}

double resolutionOf(const Speed &speed) {
  if (speed.source == SpeedSource::Printed)
    return printedResolution(speed.measurement);
  return speed.source == SpeedSource::WholeRun ? wholeRunResolution : 0;
}

/// The longest first.
std::vector<Speed> kernelSpeeds(const Record &reference, const Record &candidate) {
  std::map<std::string, Measurement> byName;
  for (const auto &[record, side] :
       {std::pair(&reference, &Measurement::reference), std::pair(&candidate, &Measurement::candidate)})
    for (const record::KernelTime &kernel : record->kernels)
      for (const double seconds : kernel.seconds)
        (byName[kernel.name].*side).push_back(seconds * 1e3);
  std::vector<Speed> speeds;
  for (auto &[name, measurement] : byName) {
    measurement.label = "kernel " + name;
    measurement.unit = "ms";
    speeds.push_back({.measurement = std::move(measurement), .source = SpeedSource::Kernel});
  }
  std::ranges::stable_sort(speeds, std::greater(), [](const Speed &speed) {
    return std::fmax(median(speed.measurement.reference), median(speed.measurement.candidate));
  });
  return speeds;
}

Speed wholeRunSpeed(const Record &reference, const Record &candidate) {
  const auto seconds = [](const Record &record) {
    std::vector<double> values(record.runs.size());
    std::ranges::transform(record.runs, values.begin(), &ProcessResult::seconds);
    return values;
  };
  return {.measurement = {"whole run", "s", seconds(reference), seconds(candidate)},
          .source = SpeedSource::WholeRun};
}

/// The whole run is mostly the driver's start, so it counts only where nothing else was measured.
bool counts(const Speed &speed, const std::vector<Speed> &all) {
  return speed.source != SpeedSource::WholeRun || all.size() == 1;
}

std::string deviceName(const Record &record) {
  return record.devices.empty() ? "" : record.devices.front().name;
}

std::vector<std::string> notesOn(const Record &reference, const Record &candidate,
                                 const std::vector<Speed> &speeds) {
  std::vector<std::string> notes;
  if (deviceName(reference) != deviceName(candidate))
    notes.emplace_back("the GPUs differ, so the ratios compare the hardware as well as the versions");
  else if (reference.session.empty() || reference.session != candidate.session)
    notes.emplace_back("the runs were not interleaved, so a change in the machine between them counts as a "
                       "change of speed");
  const auto isInDoubt = [&](const Speed &speed) {
    return counts(speed, speeds) && speed.ratio.verdict == SpeedVerdict::TooNoisy;
  };
  if (std::ranges::any_of(speeds, isInDoubt))
    notes.emplace_back("a higher --repeat narrows the intervals of what is too noisy");
  return notes;
}

/// As in "speed: 2 slower, 5 same".
std::string summaryOf(const std::vector<Speed> &speeds) {
  std::vector<std::string> parts;
  for (const SpeedVerdict verdict :
       {SpeedVerdict::Slower, SpeedVerdict::Faster, SpeedVerdict::Same, SpeedVerdict::TooNoisy}) {
    const auto hasIt = [&](const Speed &speed) {
      return counts(speed, speeds) && speed.ratio.verdict == verdict;
    };
    if (const auto count = std::ranges::count_if(speeds, hasIt); count > 0)
      parts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
  }
  return fmt::format("speed: {}{}", join(parts, ", "),
                     speeds.size() > 1 ? " (the whole run's time is not counted)" : "");
}

void applyLimit(SpeedComparison &comparison, double percentAllowed) {
  std::vector<std::string> exceeding;
  std::vector<std::string> undecided;
  for (const Speed &speed : comparison.speeds) {
    if (!counts(speed, comparison.speeds))
      continue;
    const auto percentLonger = [&](double ratio) {
      return 100 * ((speed.better == Better::Lower ? ratio : 1 / ratio) - 1);
    };
    const auto [least, most] = std::minmax({percentLonger(speed.ratio.low), percentLonger(speed.ratio.high)});
    const double likely = percentLonger(speed.ratio.value);
    if (least > 0 && likely > percentAllowed)
      exceeding.push_back(fmt::format("{} takes {:.1f}% longer", speed.measurement.label, likely));
    else if (most > percentAllowed)
      undecided.push_back(speed.measurement.label);
  }
  if (!exceeding.empty()) {
    comparison.verdict = Verdict::Fail;
    comparison.reason = fmt::format("slower by more than {}%: {}", percentAllowed, listed(exceeding, 1));
  } else if (!undecided.empty()) {
    comparison.verdict = Verdict::Inconclusive;
    comparison.reason =
        fmt::format("too noisy to rule out a slowdown of {}%: {}", percentAllowed, listed(undecided, 1));
  } else {
    comparison.verdict = Verdict::Pass;
    comparison.reason = fmt::format("nothing is slower by more than {}%", percentAllowed);
  }
}

} // namespace

bool hasTimings(const Record &record) {
  return record.ranOnGpu() && record.notRun.empty() &&
         std::ranges::all_of(record.runs, &ProcessResult::succeeded);
}

std::vector<Measurement> measurementsOf(const Record &record, const CompareOptions &options) {
  if (!hasTimings(record))
    return {};
  Record printed;
  printed.devices = record.devices;
  printed.runs = record.runs;
  Comparison comparison;
  comparePrintedOutput(printed, printed, {}, options, comparison);
  return comparison.measurements;
}

MeasurementPlace placeOf(std::string_view label) {
  const std::size_t bracket = label.rfind(" [");
  if (bracket == std::string_view::npos || !label.ends_with(']'))
    return {label, {}};
  MeasurementPlace place{label.substr(0, bracket), {}};
  for (const std::string_view part : split(label.substr(bracket + 2, label.size() - bracket - 3), ',')) {
    double &value = place.position.emplace_back();
    const auto [end, failure] =
        std::from_chars(std::to_address(part.begin()), std::to_address(part.end()), value);
    if (failure != std::errc() || end != std::to_address(part.end()) || !std::isfinite(value))
      return {label, {}};
  }
  return place;
}

std::optional<double> bytesPerSecond(std::string_view unit) {
  static const std::map<std::string, double> amounts = {
      {"b", 1},        {"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9},  {"tb", 1e12},    {"kib", 0x1p10},
      {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}, {"bytes", 1}, {"mbytes", 1e6}, {"gbytes", 1e9}};
  const auto found = amounts.find(toLower(unit.substr(0, unit.find('/'))));
  // "Gb/s" counts bits.
  return found == amounts.end() || contains(unit, "b/") ? std::nullopt : std::optional(found->second);
}

std::optional<double> shareOfPeak(const Measurement &measurement, double value, const Record &record) {
  const std::optional<double> scale = bytesPerSecond(measurement.unit);
  const std::vector<double> position = placeOf(measurement.label).position;
  const std::string label = toLower(measurement.label);
  const bool betweenGpus =
      position.size() == 2 ? position[0] != position[1] : mentions(label, {"peer", "p2p"});
  const bool crossesLink = mentions(label, {"to host", "to device", "h2d", "d2h", "htod", "dtoh", "pcie",
                                            "pinned", "pageable", "upload", "download"}) &&
                           !contains(label, "device to device");
  if (!scale || record.devices.empty() || betweenGpus || (!crossesLink && mentions(label, {"cpu", "host"})))
    return std::nullopt;
  const record::Device &device = record.devices.front();
  const std::optional<double> peak = crossesLink ? peakLinkBandwidth(device) : peakMemoryBandwidth(device);
  return peak ? std::optional(value * *scale / *peak) : std::nullopt;
}

SpeedComparison compareSpeeds(const Record &reference, const Record &candidate,
                              const std::vector<Measurement> &printed, const SpeedOptions &options) {
  SpeedComparison comparison;
  if (!hasTimings(reference) || !hasTimings(candidate))
    return comparison;
  std::vector<Speed> &speeds = comparison.speeds;
  for (const Measurement &measurement : printed)
    speeds.push_back({.measurement = measurement, .better = directionOf(measurement)});
  if (!reference.kernels.empty() && !candidate.kernels.empty())
    std::ranges::move(kernelSpeeds(reference, candidate), std::back_inserter(speeds));
  speeds.push_back(wholeRunSpeed(reference, candidate));
  for (Speed &speed : speeds) {
    speed.ratio = estimateRatio(speed.measurement.reference, speed.measurement.candidate, speed.better,
                                {.comparisons = speeds.size(),
                                 .margin = options.sameWithin / 100,
                                 .resolution = resolutionOf(speed)});
    speed.referenceShare = shareOfPeak(speed.measurement, speed.ratio.reference, reference);
    speed.candidateShare = shareOfPeak(speed.measurement, speed.ratio.candidate, candidate);
  }
  comparison.notes = notesOn(reference, candidate, speeds);
  comparison.reason = summaryOf(speeds);
  if (options.allowedSlowdown)
    applyLimit(comparison, *options.allowedSlowdown);
  return comparison;
}

} // namespace hipshift::compare
