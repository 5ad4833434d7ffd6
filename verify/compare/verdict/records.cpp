#include "verify/compare/verdict/records.h"

#include "lib/support/text.h"
#include "verify/compare/data/traces.h"
#include "verify/compare/text/printed_output.h"

#include <fmt/format.h>

namespace hipshift::compare {
namespace {

using record::Record;

const ProcessResult *firstFailure(const Record &record) {
  const auto failed = std::ranges::find_if_not(record.runs, &ProcessResult::succeeded);
  return failed != record.runs.end() ? &*failed : nullptr;
}

std::vector<std::string> notesOn(const Record &reference, const Record &candidate) {
  std::vector<std::string> notes;
  if (reference.job.arguments != candidate.job.arguments)
    notes.push_back(fmt::format("the runs had different arguments: [{}] and [{}]",
                                shellCommand(reference.job.arguments),
                                shellCommand(candidate.job.arguments)));
  if (reference.job.launcher != candidate.job.launcher)
    notes.push_back(fmt::format("the runs had different launchers: [{}] and [{}]",
                                shellCommand(reference.job.launcher), shellCommand(candidate.job.launcher)));
  const auto isCuda = [](const Record &record) { return record.job.target.starts_with("cuda"); };
  if (isCuda(reference) == isCuda(candidate) && reference.job.sourcesHash != candidate.job.sourcesHash)
    notes.emplace_back("the records are of different sources");
  if (reference.job.program != candidate.job.program)
    notes.push_back(fmt::format("the programs are {} and {}", reference.job.program, candidate.job.program));
  if (reference.devices.size() != candidate.devices.size())
    notes.push_back(
        fmt::format("the machines have {} and {} GPUs, so a program that uses them all prints other lines",
                    reference.devices.size(), candidate.devices.size()));
  if (reference.runs.front().err != candidate.runs.front().err)
    notes.emplace_back("standard error differs, and is not compared; the records hold both");
  return notes;
}

/// An emulated run's times are the CPU's, and must not be taken for a GPU's.
void withholdTimings(const Record &reference, const Record &candidate, Comparison &comparison) {
  comparison.measurements.clear();
  for (Row &row : comparison.rows)
    for (const auto &[record, text] :
         {std::pair(&reference, &row.reference), std::pair(&candidate, &row.candidate)})
      if (row.kind == RowKind::Measurement && !record->ranOnGpu())
        *text =
            fmt::format("(results agree; {} timing not shown)", record->simulated ? "simulated" : "emulated");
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
    if (outcome == Outcome::NotCompared)
      return fmt::format("not compared: {}: {}", result->name, result->remark);
    if (outcome == Outcome::Nondeterministic)
      return fmt::format("{} {} is nondeterministic: {}", noun, result->name, result->remark);
    if (!result->divergence)
      return fmt::format("{} {}: {}", noun, result->name, result->remark);
    const Divergence &first = *result->divergence;
    return fmt::format("{} {} at {}: {} against {}{}", noun, result->name, first.place, first.candidate,
                       first.reference, first.kernel.empty() ? "" : ", after kernel " + first.kernel);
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
  add(comparison.rows.size(), "line");
  add(std::ranges::count(comparison.buffers, Outcome::Same, &DataResult::outcome), "buffer");
  add(std::ranges::count(comparison.files, Outcome::Same, &DataResult::outcome), "file");
  return join(parts, ", ");
}

std::pair<Verdict, std::string> judge(const Record &reference, const Record &candidate,
                                      const Comparison &comparison) {
  const std::vector<Row> &rows = comparison.rows;
  const auto count = [&](RowKind kind) { return std::ranges::count(rows, kind, &Row::kind); };
  const ProcessResult *referenceFailure = firstFailure(reference);
  const ProcessResult *candidateFailure = firstFailure(candidate);
  if (!reference.fault.empty())
    return {Verdict::Inconclusive, "the reference stopped at a fault: " + reference.fault};
  if (!candidate.fault.empty())
    return {Verdict::Fail, "fault: " + candidate.fault};
  for (const Record *record : {&reference, &candidate})
    if (!record->ranOnGpu() && record->runs.back().ending == Ending::TimedOut)
      return {Verdict::Inconclusive,
              fmt::format("the run on {} timed out: it hangs, or needs a longer --timeout\n{}",
                          record->job.target, record->runs.back().err)};
  if (referenceFailure != nullptr && referenceFailure->ending != Ending::Exited)
    return {Verdict::Inconclusive, "the reference " + referenceFailure->describeEnding()};
  const ProcessResult &expected = referenceFailure != nullptr ? *referenceFailure : reference.runs.front();
  const ProcessResult &actual = candidateFailure != nullptr ? *candidateFailure : candidate.runs.front();
  std::vector<std::string> differences;
  if (expected.ending != actual.ending || expected.status != actual.status)
    differences.push_back(fmt::format("{} {}, and the reference {}", candidate.job.target,
                                      actual.describeEnding(), expected.describeEnding()));
  else if (const std::size_t differing = count(RowKind::Differs))
    differences.push_back(fmt::format("{} of {}", differing, counted(rows.size(), "line")));
  if (std::string data = describeFirst(comparison, Outcome::Differs); !data.empty())
    differences.push_back(std::move(data));
  if (!differences.empty())
    return {Verdict::Fail, join(differences, "; ")};
  if (referenceFailure != nullptr)
    return {Verdict::Inconclusive,
            "both " + expected.describeEnding() + ", so neither is known to have done its work"};
  if (const std::size_t varying = count(RowKind::Varies))
    return {Verdict::Inconclusive,
            fmt::format("the reference does not repeat itself in {}; leave such lines out "
                        "with --ignore, or widen --rtol",
                        counted(varying, "line"))};
  for (const Outcome outcome : {Outcome::NotCompared, Outcome::Nondeterministic})
    if (const std::string data = describeFirst(comparison, outcome); !data.empty())
      return {Verdict::Inconclusive, data};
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
  comparison = comparePrintedOutput(reference, candidate, options);
  comparison.notes = notesOn(reference, candidate);
  compareTraces(reference, candidate, options, comparison);
  if (!reference.ranOnGpu() || !candidate.ranOnGpu())
    withholdTimings(reference, candidate, comparison);
  std::tie(comparison.verdict, comparison.reason) = judge(reference, candidate, comparison);
  return comparison;
}

} // namespace hipshift::compare
