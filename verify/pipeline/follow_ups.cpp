#include "verify/pipeline/follow_ups.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/support/text.h"
#include "verify/compare/verdict/records.h"

#include <fmt/format.h>

namespace hipshift::pipeline {
namespace {

using compare::Comparison;
using compare::DataResult;
using compare::Outcome;
using compare::Verdict;
using record::Record;

bool hasDifferences(const Comparison &comparison) {
  const auto lacksType = [](const DataResult &data) { return contains(data.rule, ":type="); };
  return comparison.restsOnValues && comparison.verdict != Verdict::Pass &&
         (comparison.verdict == Verdict::Fail || std::ranges::any_of(comparison.buffers, lacksType) ||
          std::ranges::any_of(comparison.files, lacksType));
}

bool anyTextHas(const project::Project &project, std::initializer_list<std::string_view> words) {
  const auto hasOne = [&](std::string_view text) {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(text, word); });
  };
  return std::ranges::any_of(
             project.sources,
             [&](const project::SourceFile &source) { return hasOne(source.tokens->text()); }) ||
         std::ranges::any_of(project.otherFiles, [&](const fs::path &file) {
           return buildfile::isBuildFile(file) && fs::is_regular_file(project.root / file) &&
                  hasOne(readFile(project.root / file));
         });
}

/// An original that forbids fusing, and does not fuse, has asked for its exact results.
bool forbidsFusing(const project::Project &original, const Record &before, const Record &unfused,
                   compare::CompareOptions options) {
  options.relative = options.absolute = 0;
  return anyTextHas(original, {"fmad=false", "fmad false", "mul_rn", "add_rn", "sub_rn"}) &&
         compare::compareRecords(before, unfused, options).verdict == Verdict::Pass;
}

/// These runs are for their values alone.
void withoutTimings(record::Job &job) {
  job.repeats = std::min(job.repeats, 2);
  job.warmUps = job.kernelTimings = 0;
  job.emulation.raceChecks = false;
}

void blameFusing(compare::ProgramResult &result, const project::Project &original,
                 const BuiltVersions &unfused) {
  const std::vector<Record> records = unfused.run(withoutTimings);
  for (std::size_t index = 1; index < records.size(); ++index) {
    Comparison &first = result.judgements[index - 1].results;
    if (!hasDifferences(first))
      continue;
    Comparison second = compare::compareRecords(records.front(), records[index], result.options);
    const std::string difference(split(first.reason, '\n').front());
    if (!second.differingInput.empty())
      continue;
    if (second.verdict != Verdict::Pass) {
      first.notes.push_back("with fused multiply-adds off on both sides: " +
                            std::string(split(second.reason, '\n').front()));
    } else if (forbidsFusing(original, result.records.front(), records.front(), result.options)) {
      first.reason += "\nthe port fuses multiply-adds that the original keeps apart on purpose";
    } else {
      second.notes.push_back(
          "what is shown is from builds with fused multiply-adds off; as built, they differ in " +
          difference);
      second.reason = fmt::format(
          "fused multiply-adds are the only cause of a difference; with them off on both sides, {}",
          second.reason);
      second.basis = std::move(first.basis);
      first = std::move(second);
    }
  }
}

void findFirstWrongLaunch(compare::ProgramResult &result, const BuiltVersions &built) {
  constexpr std::uint64_t mostBytes = std::uint64_t{2} << 30;
  double longest = 0;
  for (const Record &record : result.records)
    longest = std::max(longest, record.runs.empty() ? 0 : record.runs.front().seconds);
  const std::vector<Record> records = built.run([&](record::Job &job) {
    withoutTimings(job);
    job.repeats = 1;
    job.trace.everyLaunch = true;
    job.trace.bytesAllowed = std::min(job.trace.bytesAllowed, mostBytes);
    // A kernel that waits for the host hangs in such a run.
    job.secondsAllowed = std::min(job.secondsAllowed, 5 * longest + 10);
  });
  for (std::size_t index = 1; index < records.size(); ++index) {
    Comparison &first = result.judgements[index - 1].results;
    const Comparison second = compare::compareRecords(records.front(), records[index], result.options);
    if (!hasDifferences(first) || second.buffers.empty() || !second.differingInput.empty())
      continue;
    if (const DataResult &buffer = second.buffers.front();
        buffer.divergence && !buffer.divergence->kernel.empty())
      first.firstWrongLaunch =
          fmt::format("kernel {} ({}) leaves {} in buffer {} at {}, and the reference {}",
                      buffer.divergence->kernel, buffer.divergence->launch, buffer.divergence->candidate,
                      buffer.name, buffer.divergence->place, buffer.divergence->reference);
  }
}

} // namespace

void followUp(compare::ProgramResult &result, const std::vector<Version> &versions,
              const BuiltVersions &built, unsigned jobs) {
  const auto anyResult = [&](auto test) {
    return std::ranges::any_of(result.judgements, test, &compare::Judgement::results);
  };
  const project::Project &original = *versions.front().project;
  std::optional<BuiltVersions> unfused;
  if (anyResult(hasDifferences) && anyTextHas(original, {"float", "double", "half", "Complex"})) {
    fmt::print(stderr, "hipshift: results differ; building again with fused multiply-adds off, to tell "
                       "rounding from a fault\n");
    std::vector<Version> changed = versions;
    for (Version &version : changed)
      version.execution.build.mayFuse = false;
    blameFusing(result, original, unfused.emplace(changed, jobs));
  }
  const auto hasWrongBuffer = [](const Comparison &comparison) {
    return hasDifferences(comparison) && comparison.differingInput.empty() &&
           std::ranges::count(comparison.buffers, Outcome::Differs, &DataResult::outcome) > 0;
  };
  if (anyResult(hasWrongBuffer) && !versions.front().execution.trace.everyLaunch) {
    fmt::print(stderr,
               "hipshift: running again with every launch recorded, to find the first that is wrong\n");
    findFirstWrongLaunch(result, unfused ? *unfused : built);
  }
}

} // namespace hipshift::pipeline
