#include "verify/compare/verdict/judgement.h"

#include "verify/compare/verdict/records.h"

#include <algorithm>

namespace hipshift::compare {

Verdict Judgement::verdict() const {
  return results.verdict == Verdict::Pass ? speed.verdict.value_or(Verdict::Pass) : results.verdict;
}

std::string Judgement::conclusion() const {
  const std::string outcome = results.verdict == Verdict::Pass   ? "results match: "
                              : results.verdict == Verdict::Fail ? "results DIFFER: "
                                                                 : "inconclusive: ";
  const std::size_t firstLine = std::min(results.reason.find('\n'), results.reason.size());
  return outcome + results.reason.substr(0, firstLine) + (speed.reason.empty() ? "" : "; " + speed.reason) +
         results.reason.substr(firstLine) +
         (results.firstWrongLaunch.empty() ? "" : "\nfirst wrong launch: " + results.firstWrongLaunch);
}

Judgement judgeRecords(const record::Record &reference, const record::Record &candidate,
                       const CompareOptions &options, const SpeedOptions &speed) {
  Judgement judgement{.results = compareRecords(reference, candidate, options), .speed = {}};
  judgement.speed = compareSpeeds(reference, candidate, judgement.results.measurements, speed);
  return judgement;
}

std::string nameOf(const record::Record &record) {
  return record.job.target + (record.machine.empty() ? "" : "@" + record.machine);
}

std::vector<std::size_t> rowsToShow(const std::vector<Row> &rows, std::size_t most) {
  const auto isAlarming = [&](std::size_t index) {
    return index < rows.size() && rows[index].kind >= RowKind::Unsure;
  };
  std::vector<std::size_t> shown;
  for (std::size_t index = 0; index < rows.size() && shown.size() < most; ++index)
    if (rows.size() <= most || index < most / 8 || isAlarming(index - 1) || isAlarming(index) ||
        isAlarming(index + 1))
      shown.push_back(index);
  return shown;
}

std::vector<const Speed *> speedsToShow(const std::vector<Speed> &speeds, std::size_t most) {
  std::vector<const Speed *> shown(speeds.size());
  std::ranges::transform(speeds, shown.begin(), [](const Speed &speed) { return &speed; });
  std::ranges::stable_partition(shown, [](const Speed *speed) {
    return speed->source == SpeedSource::WholeRun || speed->ratio.verdict == SpeedVerdict::Slower ||
           speed->ratio.verdict == SpeedVerdict::Faster;
  });
  shown.resize(std::min(shown.size(), most));
  std::ranges::sort(shown);
  return shown;
}

} // namespace hipshift::compare
