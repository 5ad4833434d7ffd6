// Sorts a trace's runs into those that can be compared and those that are evidence.

#include "lib/support/text.h"
#include "verify/compare/data/traces.h"

namespace hipshift::compare {
namespace {

using record::Record;
using record::TracedOutcome;

bool endAlike(const ProcessResult &first, const ProcessResult &second) {
  return first.ending == second.ending && first.status == second.status;
}

void addRun(TracedSide &side, const TracedOutcome &outcome, const TracedRun &run) {
  const Record &record = side.record;
  if (std::ranges::none_of(record.runs,
                           [&](const ProcessResult &timed) { return endAlike(timed, outcome); })) {
    const std::string cause = outcome.ending == Ending::TimedOut ? "tracing is slower, so raise --timeout"
                              : !record.trace->stop.empty()      ? record.trace->stop
                                                                 : "it may read memory that it never wrote";
    side.gaps["a traced run"] =
        fmt::format("it {}, unlike the timed runs; {}", outcome.describeEnding(), cause);
    return;
  }
  side.runs.push_back(&run);
  for (const trace::Gap &gap : run.gaps)
    side.gaps.try_emplace(gap.what, gap.why);
  if (record.hasEvidence)
    side.evidence.steady.push_back({&outcome, run.summary ? run.summary->mappings : AddressRanges()});
}

/// Whether some buffer is the same in the steady runs, by `part`, and not in the other.
template <class Part> bool movesData(const TracedSide &side, const TracedRun &other, Part part) {
  const std::vector<TracedBuffer> &buffers = side.runs.front()->buffers;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const auto isSame = [&](const TracedRun *run) {
      return index < run->buffers.size() && part(buffers[index], run->buffers[index]);
    };
    if (std::ranges::all_of(side.runs, isSame) && !isSame(&other))
      return true;
  }
  return false;
}

/// A program that seeds its inputs from a clock, or works until a time is up, computes something else.
bool clocksChangeWork(const TracedSide &side, const TracedRun &other) {
  const auto haveSameUploads = [](const TracedBuffer &first, const TracedBuffer &second) {
    return std::ranges::equal(first.uploads, second.uploads, {}, &trace::Upload::checksum,
                              &trace::Upload::checksum);
  };
  const auto haveSameResults = [](const TracedBuffer &first, const TracedBuffer &second) {
    return std::ranges::equal(first.snapshots, second.snapshots, {}, &trace::Snapshot::contents,
                              &trace::Snapshot::contents);
  };
  const bool kernelsReadClock = side.record.observations && side.record.observations->readClock;
  return movesData(side, other, haveSameUploads) ||
         (!kernelsReadClock && movesData(side, other, haveSameResults));
}

void addExperiment(TracedSide &side, const record::Experiment &experiment, const TracedRun &run) {
  const bool isClocks = experiment.change == record::Experiment::Change::Clocks;
  const bool isSound = endAlike(experiment.outcome, *side.evidence.steady.front().outcome) &&
                       !run.isCutShort() && run.launchedKernels() == side.runs.front()->launchedKernels() &&
                       !(isClocks && clocksChangeWork(side, run));
  (isClocks ? side.evidence.clocks : side.evidence.device) = {isSound ? Trial::Sound : Trial::Upset,
                                                              &experiment.outcome};
  (isClocks ? side.otherClocks : side.otherDevice) = isSound ? &run : nullptr;
}

} // namespace

OpenedTrace::OpenedTrace(const Record &record) : record(record), untraced_{.isOld = !record.hasEvidence} {
  if (!record.trace)
    return;
  const record::TraceFile &file = *record.trace;
  const std::vector<TracedRun> &runs = trace_.emplace(file.path).runs();
  if (file.runs.size() + file.experiments.size() != runs.size())
    throw badInput("{} is cut off or corrupt: it has {}, and its record says {}", file.path.string(),
                   counted(runs.size(), "run"), file.runs.size() + file.experiments.size());
  TracedSide &side =
      side_.emplace(TracedSide{.record = record, .trace = *trace_, .runs = {}, .evidence = untraced_});
  for (std::size_t index = 0; index < file.runs.size(); ++index)
    addRun(side, file.runs[index], runs[index]);
  if (side.evidence.steady.empty())
    return;
  side.evidence.readsRealDeviceClock = !record.job.isEmulated() && record.job.types.kernelsReadClock;
  if (const std::optional<trace::Summary> &summary = side.runs.front()->summary) {
    if (!summary->readClock &&
        !(record.observations ? record.observations->readClock : record.job.types.kernelsReadClock))
      side.evidence.clocks.trial = Trial::Needless;
    if (!summary->askedAboutDevice)
      side.evidence.device.trial = Trial::Needless;
  }
  for (std::size_t index = 0; index < file.experiments.size(); ++index)
    addExperiment(side, file.experiments[index], runs[file.runs.size() + index]);
}

} // namespace hipshift::compare
