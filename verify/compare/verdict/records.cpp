#include "verify/compare/verdict/records.h"

#include "lib/support/text.h"
#include "verify/compare/data/traces.h"
#include "verify/compare/text/printed_output.h"

#include "verify/compare/verdict/grounds.h"
#include <fmt/format.h>
#include <span>

namespace hipshift::compare {
namespace {

using record::Record;

const ProcessResult *firstFailure(const Record &record, int expectedStatus) {
  const auto failed = std::ranges::find_if(record.runs, [&](const ProcessResult &run) {
    return run.ending != Ending::Exited || run.status != expectedStatus;
  });
  return failed != record.runs.end() ? &*failed : nullptr;
}

/// The last lines of what a run that failed has to say; empty if it says nothing.
std::string describeErrorsOf(const Record &record, const ProcessResult &run) {
  constexpr std::size_t mostLines = 8;
  constexpr std::size_t longest = 300;
  std::string text;
  const std::vector<std::string_view> lines = splitLines(trim(run.err));
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), mostLines)))
    text += fmt::format("\n  {}", line.substr(0, longest));
  return text.empty() ? "" : fmt::format("\nstandard error of {}:{}", record.job.target, text);
}

std::vector<std::string> notesOn(const Record &reference, const Record &candidate) {
  std::vector<std::string> notes;
  if (reference.job.launcher != candidate.job.launcher)
    notes.push_back(fmt::format("the runs had different launchers: [{}] and [{}]",
                                shellCommand(reference.job.launcher), shellCommand(candidate.job.launcher)));
  const auto isCuda = [](const Record &record) { return record.job.target.starts_with("cuda"); };
  if (isCuda(reference) == isCuda(candidate) && reference.job.sourcesHash != candidate.job.sourcesHash)
    notes.emplace_back("the records are of different sources");
  // A port's folder is usually named after the original's.
  if (!contains(candidate.job.program, reference.job.program))
    notes.push_back(fmt::format("the programs are {} and {}", reference.job.program, candidate.job.program));
  if (reference.devices.size() != candidate.devices.size())
    notes.push_back(
        fmt::format("the machines have {} and {} GPUs, so a program that uses them all prints other lines",
                    reference.devices.size(), candidate.devices.size()));
  if (!(reference.hasEvidence && candidate.hasEvidence) &&
      reference.runs.front().err != candidate.runs.front().err)
    notes.emplace_back("standard error differs, and is not compared; the records hold both");
  return notes;
}

/// An emulated run's times are the CPU's, and must not be taken for a GPU's.
void withholdTimings(const Record &reference, const Record &candidate, Comparison &comparison) {
  comparison.measurements.clear();
  for (PrintedLines *lines : {&comparison.output, &comparison.errors})
    for (Row &row : lines->rows)
      for (const auto &[record, text] :
           {std::pair(&reference, &row.reference), std::pair(&candidate, &row.candidate)})
        if (row.kind == RowKind::Measurement && !record->ranOnGpu())
          *text = fmt::format("({} timing not shown)", record->simulated ? "simulated" : "emulated");
  for (const Record *record : {&reference, &candidate})
    if (record->simulated)
      comparison.notes.push_back(
          fmt::format("{} is taken for simulated, since its launcher showed it a GPU that the machine does "
                      "not have; it is judged by its results alone",
                      record->job.target));
  if (!reference.job.isEmulated() && !candidate.job.isEmulated())
    return;
  const bool modelsAmd = reference.job.platform == record::Platform::EmulatedAmd ||
                         candidate.job.platform == record::Platform::EmulatedAmd;
  comparison.notes.push_back(
      fmt::format("an emulated run is judged by its results alone{}",
                  modelsAmd ? ", and hip-emu has not been checked against AMD hardware" : ""));
}

/// The first buffer with this outcome, or else the first file, in words; empty if there is none.
std::string describeFirst(const Comparison &comparison, Outcome outcome) {
  for (const auto &[noun, results] :
       {std::pair("buffer", &comparison.buffers), std::pair("file", &comparison.files)}) {
    const auto result = std::ranges::find(*results, outcome, &DataResult::outcome);
    if (result == results->end())
      continue;
    const std::string remedy = result->rule.empty() ? "" : fmt::format("\n{} settles it", result->rule);
    if (outcome == Outcome::NotCompared)
      return fmt::format("not compared: {}: {}{}", result->name, result->remark, remedy);
    if (outcome == Outcome::Nondeterministic)
      return fmt::format("{} {} is nondeterministic: {}{}", noun, result->name, result->remark, remedy);
    if (!result->divergence)
      return fmt::format("{} {}: {}", noun, result->name, result->remark);
    const Divergence &first = *result->divergence;
    return fmt::format(
        "{} {} at {}: {} against the reference's {}{}", noun, result->name, first.place, first.candidate,
        first.reference,
        first.kernel.empty() || !comparison.differingInput.empty() ? "" : ", after kernel " + first.kernel);
  }
  return {};
}

/// "7 lines, 2 buffers"; empty if nothing was compared.
std::string describeAgreement(const Comparison &comparison) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view noun) {
    if (count > 0)
      parts.push_back(counted(count, noun));
  };
  add(comparison.output.total() + comparison.errors.total(), "line");
  add(std::ranges::count(comparison.buffers, Outcome::Same, &DataResult::outcome), "buffer");
  add(std::ranges::count(comparison.files, Outcome::Same, &DataResult::outcome), "file");
  return join(parts, ", ");
}

using Finding = std::optional<std::pair<Verdict, std::string>>;

/// What makes the values meaningless.
Finding judgeRuns(const OpenedTrace &referenceTrace, const OpenedTrace &candidateTrace, int expectedStatus) {
  const Record &reference = referenceTrace.record;
  const Record &candidate = candidateTrace.record;
  if (reference.job.arguments != candidate.job.arguments)
    return {{Verdict::Inconclusive,
             fmt::format("the runs had different arguments: [{}] and [{}]",
                         shellCommand(reference.job.arguments), shellCommand(candidate.job.arguments))}};
  if (areOtherPrograms(referenceTrace, candidateTrace))
    return {{Verdict::Inconclusive, "the records are of different programs: they have no kernel in common"}};
  if (!reference.fault.empty())
    return {{Verdict::Inconclusive,
             "the reference stopped at a fault: " + reference.fault +
                 (contains(reference.fault, "out of bounds")
                      ? "\nfix that in the original. If it is only a harmless read, pass --no-memory-checks"
                      : "")}};
  if (!candidate.fault.empty())
    return {{Verdict::Fail, "fault: " + candidate.fault}};
  for (const Record *record : {&reference, &candidate})
    if (!record->ranOnGpu() && record->runs.back().ending == Ending::TimedOut)
      return {{Verdict::Inconclusive,
               fmt::format(
                   "the run on {} timed out: it hangs, or needs a smaller problem or a longer --timeout\n{}",
                   record->job.target, record->runs.back().err)}};
  if (const ProcessResult *failure = firstFailure(reference, expectedStatus);
      failure != nullptr && failure->ending != Ending::Exited)
    return {{Verdict::Inconclusive,
             "the reference " + failure->describeEnding() + describeErrorsOf(reference, *failure)}};
  return std::nullopt;
}

std::vector<std::string> differencesIn(const Comparison &comparison) {
  std::vector<std::string> differences;
  for (const auto &[lines, suffix] :
       {std::pair(&comparison.output, ""), {&comparison.errors, " of standard error"}})
    if (const std::size_t differing = lines->count(RowKind::Differs))
      differences.push_back(fmt::format("{} of {}{}", differing, counted(lines->total(), "line"), suffix));
  if (std::string data = describeFirst(comparison, Outcome::Differs); !data.empty())
    differences.push_back(std::move(data));
  return differences;
}

/// A GPU mostly hands out zeros, and a port may make sure of that. The emulators hand out NaN.
bool referenceComputesFromFreshMemory(const Comparison &comparison) {
  const auto isFreshRead = [](const JudgedHazard &judged) {
    return judged.side == JudgedHazard::Side::Reference && judged.hazard.memory == "global" &&
           judged.hazard.kind == emulator::Hazard::Kind::Uninitialised;
  };
  if (comparison.buffers.empty() || std::ranges::none_of(comparison.basis.hazards, isFreshRead))
    return false;
  const std::optional<Divergence> &first = comparison.buffers.front().divergence;
  return first && (comparison.buffers.front().largest.ulps == 0 || contains(first->reference, "nan"));
}

/// What keeps values that were not seen to differ from passing.
std::string doubtIn(const Comparison &comparison) {
  for (const RowKind kind : {RowKind::Varies, RowKind::Unsure})
    for (const PrintedLines *lines : {&comparison.output, &comparison.errors})
      if (const auto row = std::ranges::find(lines->rows, kind, &Row::kind); row != lines->rows.end())
        return fmt::format(
            kind == RowKind::Varies
                ? fmt::runtime(
                      "the reference prints different values from run to run in {}; leave such lines "
                      "out with {}, or widen --rtol")
                : fmt::runtime("going by the label alone, {} may differ as a timing or a "
                               "description of the device; if that is so, pass {}"),
            counted(lines->count(kind), "line"), row->rule.empty() ? "--ignore" : row->rule);
  for (const Outcome outcome : {Outcome::NotCompared, Outcome::Nondeterministic})
    if (std::string data = describeFirst(comparison, outcome); !data.empty())
      return data;
  return {};
}

std::pair<Verdict, std::string> judge(const OpenedTrace &referenceTrace, const Record &candidate,
                                      int expectedStatus, Comparison &comparison) {
  const Record &reference = referenceTrace.record;
  const ProcessResult *referenceFailure = firstFailure(reference, expectedStatus);
  const ProcessResult *candidateFailure = firstFailure(candidate, expectedStatus);
  const ProcessResult &expected = referenceFailure != nullptr ? *referenceFailure : reference.runs.front();
  const ProcessResult &actual = candidateFailure != nullptr ? *candidateFailure : candidate.runs.front();
  std::vector<std::string> differences = differencesIn(comparison);
  std::string details;
  if (expected.ending != actual.ending || expected.status != actual.status) {
    const std::string data = describeFirst(comparison, Outcome::Differs);
    differences = {fmt::format("{} {}, and the reference {}{}{}", candidate.job.target,
                               actual.describeEnding(), expected.describeEnding(), data.empty() ? "" : "; ",
                               data)};
    details = candidateFailure != nullptr ? describeErrorsOf(candidate, actual)
                                          : describeErrorsOf(reference, expected);
  }
  if (!differences.empty() && !comparison.differingInput.empty())
    details += fmt::format(
        "\nthe inputs differ: the two versions upload different data to buffer {} before that, so no kernel "
        "is "
        "shown "
        "to be at fault. Look for host code that depends on the compiler, such as two calls of rand() in one "
        "expression, or for memory that is never set",
        comparison.differingInput);
  const std::vector<JudgedHazard> &hazards = comparison.basis.hazards;
  const bool hasNewHazard = !hazards.empty() && hazards.front().fails;
  if (!differences.empty() && !hasNewHazard && actual.ending == Ending::Exited &&
      referenceComputesFromFreshMemory(comparison))
    return {Verdict::Inconclusive,
            "the reference reads device memory that it never set, so its results mean nothing: " +
                differences.back() +
                "\nset that memory in the original, as with cudaMemset, or try --zeroed-memory"};
  comparison.restsOnValues = !hasNewHazard && actual.ending == Ending::Exited;
  if (hasNewHazard)
    differences.push_back(
        fmt::format("only {} has a {}", candidate.job.target, hazards.front().hazard.describe()));
  if (!differences.empty())
    return {Verdict::Fail, join(differences, "; ") + details};
  if (referenceFailure != nullptr)
    return {Verdict::Inconclusive,
            fmt::format("both {}, so neither is known to have done its work. If the program needs arguments, "
                        "give them after --. If that status is right, pass "
                        "--expect-status {}{}",
                        expected.describeEnding(), expected.status, describeErrorsOf(reference, expected))};
  for (const std::string &doubt : {doubtIn(comparison), explainLackOfResults(referenceTrace, comparison)})
    if (!doubt.empty())
      return {Verdict::Inconclusive, doubt};
  const std::string agreed = describeAgreement(comparison);
  if (agreed.empty())
    return {Verdict::Inconclusive, "neither program printed anything to compare"};
  return {Verdict::Pass, agreed + " and the exit status agree"};
}

} // namespace

Comparison compareRecords(const Record &reference, const Record &candidate, const CompareOptions &options) {
  Comparison comparison;
  std::vector<std::string> absences;
  for (const Record *record : {&reference, &candidate})
    if (!record->notRun.empty())
      absences.push_back(fmt::format("{} was {}: {}", record->job.target,
                                     record->runs.empty() ? "not run" : "stopped", record->notRun));
  if (!absences.empty()) {
    comparison.reason = join(absences, "; ");
    return comparison;
  }
  const OpenedTrace referenceTrace(reference);
  const OpenedTrace candidateTrace(candidate);
  comparePrintedOutput(reference, candidate, referenceTrace.evidence(), options, comparison);
  comparison.notes = notesOn(reference, candidate);
  compareTraces(referenceTrace, candidateTrace, options, comparison);
  if (!reference.ranOnGpu() || !candidate.ranOnGpu())
    withholdTimings(reference, candidate, comparison);
  if (!comparison.differingInput.empty())
    comparison.notes.push_back("the two versions upload different data to buffer " +
                               comparison.differingInput);
  comparison.basis = basisOf(referenceTrace, candidateTrace, options, comparison);
  const Finding ofRuns = judgeRuns(referenceTrace, candidateTrace, options.expectedStatus);
  std::tie(comparison.verdict, comparison.reason) =
      ofRuns ? *ofRuns : judge(referenceTrace, candidate, options.expectedStatus, comparison);
  return comparison;
}

} // namespace hipshift::compare
