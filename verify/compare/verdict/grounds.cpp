#include "verify/compare/verdict/grounds.h"

#include "lib/support/text.h"
#include "lib/types/signatures.h"

#include <fmt/format.h>

namespace hipshift::compare {
namespace {

using record::Record;

/// With those that were never launched, where the trace has them.
std::set<std::string> kernelsOf(const TracedRun &run) {
  std::set<std::string> names = run.launchedKernels();
  for (const std::string &signature : run.summary ? run.summary->kernels : Arguments())
    names.emplace(types::kernelName(signature));
  return names;
}

bool isSupportHeader(const fs::path &file) { return file.parent_path().filename() == "hipshift"; }

LineCoverage coverageOf(const Record &record, const PortLines *port) {
  const emulator::Observations &seen = *record.observations;
  LineCoverage coverage{.target = record.job.target};
  emulator::SourceLines code = seen.lines;
  std::erase_if(code, [](const auto &file) { return isSupportHeader(file.first); });
  for (const auto &[file, lines] : code)
    for (const unsigned line : lines) {
      const bool ran = seen.linesRun.contains(file) && seen.linesRun.at(file).contains(line);
      ++coverage.lines;
      coverage.linesRun += ran ? 1 : 0;
      if (!ran)
        coverage.notRun[file].insert(line);
    }
  constexpr unsigned longestFunction = 100000;
  for (const auto &[file, first, last] : record.job.types.functions) {
    const auto known = seen.lines.find(file);
    // A file that the build names otherwise has no lines here, though its kernels ran.
    const auto isNamedOtherwise = [&](const auto &other) {
      return other.first != file && fs::path(other.first).filename() == fs::path(file).filename();
    };
    if (isSupportHeader(file) || last - first > longestFunction ||
        std::ranges::any_of(seen.lines, isNamedOtherwise) ||
        (known != seen.lines.end() && known->second.lower_bound(first) != known->second.upper_bound(last)))
      continue;
    for (unsigned line = first; line <= last; ++line) {
      coverage.notRun[file].insert(line);
      code[file].insert(line);
    }
  }
  if (port == nullptr)
    return coverage;
  coverage.changed = 0;
  for (const auto &[file, lines] : port->changed)
    for (const unsigned line : lines)
      if (code.contains(file) && code.at(file).contains(line)) {
        ++*coverage.changed;
        if (coverage.notRun.contains(file) && coverage.notRun.at(file).contains(line))
          coverage.changedNotRun[file].insert(line);
      }
  return coverage;
}

std::string describeRaceChecks(const Record &reference, const Record &candidate) {
  std::vector<std::string> sides;
  for (const Record *record : {&reference, &candidate})
    if (const auto &seen = record->observations; seen && seen->launches > 0)
      sides.push_back(seen->launchesWatched == seen->launches
                          ? fmt::format("{} on {}", counted(seen->launches, "launch"), record->job.target)
                          : fmt::format("the part of the run that was watched on {} ({} of {} in full)",
                                        record->job.target, seen->launchesWatched,
                                        counted(seen->launches, "launch")));
  return join(sides, "; ");
}

void addData(Basis &basis, const Comparison &comparison) {
  constexpr std::size_t mostNamed = 1000;
  for (const auto &[lines, name] :
       {std::pair(&comparison.output, "output"), {&comparison.errors, "standard error"}})
    if (lines->total() > 0)
      basis.compared.push_back(fmt::format("{} of {}", counted(lines->total(), "line"), name));
  const auto count = [&](RowKind kind) {
    return comparison.output.count(kind) + comparison.errors.count(kind);
  };
  if (count(RowKind::Measurement) > 0)
    basis.leftOut.push_back("the timings in " + counted(count(RowKind::Measurement), "line"));
  if (count(RowKind::Description) > 0)
    basis.leftOut.push_back("the device's description or addresses in " +
                            counted(count(RowKind::Description), "line"));
  for (const auto &[noun, results] : {std::pair("buffer", &comparison.buffers), {"file", &comparison.files}})
    for (const DataResult &result : *results) {
      const bool isCompared = result.outcome == Outcome::Same || result.outcome == Outcome::Differs;
      if (std::vector<std::string> &list = isCompared ? basis.compared : basis.leftOut;
          list.size() < mostNamed)
        list.push_back(fmt::format("{} {}", noun, result.name));
    }
}

void addLibraryCalls(Basis &basis, const TracedRun &run) {
  std::set<std::string> calls;
  for (const std::string &signature : run.kernels)
    if (types::isLibraryCall(signature) && !contains(signature, "::"))
      calls.insert(signature.substr(0, signature.find(' ')));
  if (calls.empty())
    return;
  basis.kernelsRun->push_back("calls of " + join({calls.begin(), calls.end()}, ", "));
  basis.lacking.emplace_back(
      "the calls of libraries were checked, and not the vendor's kernels behind them, whose "
      "rounding is their own");
}

void addLacks(Basis &basis, const OpenedTrace &reference, const OpenedTrace &candidate) {
  const Evidence &evidence = reference.evidence();
  if (evidence.isOld)
    basis.lacking.emplace_back(
        "the reference's record is older than the experiments, so words and units decided what is a "
        "timing or a description, and guessed types have a tolerance; record it again");
  if (evidence.isOld || !candidate.record.hasEvidence)
    basis.lacking.emplace_back("with an older record, standard error and inputs are not compared");
  for (const auto &[experiment, change] :
       {std::pair(&evidence.clocks, "other clocks"), {&evidence.device, "another device's description"}})
    if (!evidence.isOld && experiment->trial == Trial::Missing)
      basis.lacking.push_back(fmt::format("the reference was not run with {}", change));
    else if (experiment->trial == Trial::Upset)
      basis.lacking.push_back(fmt::format(
          "with {} the reference did different work, so that run could not show which values depend on it",
          change));
  if (candidate.record.job.emulation.zeroedMemory)
    basis.lacking.emplace_back(
        "fresh memory was zero, as asked, so reads of it went unseen; on AMD it holds old data");
  const auto wasWatched = [](const Record &record) {
    return record.observations && record.job.emulation.raceChecks;
  };
  if (!wasWatched(candidate.record))
    basis.lacking.emplace_back("races were not looked for; that takes an emulator, with its race checks on");
  else if (!wasWatched(reference.record) && !basis.hazards.empty())
    basis.lacking.emplace_back(
        "the reference was not watched for races, so it is not known whether it has these too");
}

} // namespace

Basis basisOf(const OpenedTrace &reference, const OpenedTrace &candidate, const CompareOptions &options,
              const Comparison &comparison) {
  const auto isCuda = [](const Record &record) { return record.job.target.starts_with("cuda"); };
  const PortLines *port = isCuda(candidate.record) ? nullptr : options.portLines.get();
  Basis basis{
      .raceChecks = describeRaceChecks(reference.record, candidate.record),
      .hazards = judgeHazards(reference.record, candidate.record, isCuda(reference.record) ? port : nullptr)};
  addData(basis, comparison);
  if (const TracedRun *run = candidate.firstRun(); run != nullptr && run->summary) {
    const std::set<std::string> launched = run->launchedKernels();
    basis.kernelsRun.emplace(launched.begin(), launched.end());
    if (std::ranges::any_of(run->kernels, types::isLibraryKernel))
      basis.kernelsRun->emplace_back("those of Thrust or CUB");
    addLibraryCalls(basis, *run);
    std::ranges::set_difference(kernelsOf(*run), launched, std::back_inserter(basis.kernelsNeverRun));
    if (run->summary->launches == 0 && run->summary->copies > 0)
      basis.compared.push_back(fmt::format("that its {} copies succeed", run->summary->copies));
  }
  if (candidate.record.observations)
    basis.coverage = coverageOf(candidate.record, port);
  else if (reference.record.observations)
    basis.coverage = coverageOf(reference.record, nullptr);
  addLacks(basis, reference, candidate);
  return basis;
}

std::string explainLackOfResults(const OpenedTrace &reference, const Comparison &comparison) {
  const Record &record = reference.record;
  const auto countResults = [](const PrintedLines &lines) {
    return lines.total() - lines.count(RowKind::Measurement);
  };
  const TracedRun *run = reference.firstRun();
  if (!record.hasEvidence)
    return {};
  if (run == nullptr || !run->summary || comparison.basis.kernelsRun == std::nullopt)
    return countResults(comparison.output) + countResults(comparison.errors) == 0 &&
                   comparison.output.total() > 0 && comparison.buffers.empty() && comparison.files.empty()
               ? "the program prints only timings, and its buffers were not recorded"
               : "";
  if (run->summary->launches == 0)
    return run->summary->kernels.empty()
               ? ""
               : "none of the program's kernels ran. It may have skipped its work on this device, or "
                 "its launches were refused; try other arguments, or another chip with --on";
  const bool kernelsPrinted =
      record.observations ? record.observations->printed : record.job.types.kernelsPrint;
  const auto isResult = [](const DataResult &buffer) {
    return buffer.outcome == Outcome::Same && buffer.isComputed;
  };
  // Where a rule or the device excuses a buffer, what the host made of it is the result.
  const auto isIgnored = [](const DataResult &buffer) { return buffer.outcome == Outcome::LeftOut; };
  const bool printsResults =
      comparison.output.count(RowKind::Same) + comparison.errors.count(RowKind::Same) > 0;
  if (std::ranges::any_of(comparison.buffers, isResult) ||
      (kernelsPrinted && comparison.output.total() > 0) ||
      (std::ranges::any_of(comparison.buffers, isIgnored) && (printsResults || !comparison.files.empty())))
    return {};
  return comparison.buffers.empty() ? "nothing that the kernels computed comes back to the host, so no "
                                      "result was compared; make the program copy one back"
                                    : "no result of a kernel was compared: what comes back is only clock "
                                      "readings, or memory that no kernel wrote";
}

bool areOtherPrograms(const OpenedTrace &reference, const OpenedTrace &candidate) {
  const auto namesIn = [](const TracedRun *run) {
    std::set<std::string> names;
    for (const std::string &name : run != nullptr ? kernelsOf(*run) : std::set<std::string>())
      names.insert(name.substr(0, name.find('<')));
    return names;
  };
  const std::set<std::string> first = namesIn(reference.firstRun());
  const std::set<std::string> second = namesIn(candidate.firstRun());
  return !first.empty() && !second.empty() && std::ranges::find_first_of(first, second) == first.end();
}

} // namespace hipshift::compare
