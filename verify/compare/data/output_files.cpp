#include "verify/compare/data/element_types.h"
#include "verify/compare/data/npy.h"
#include "verify/compare/data/text_files.h"
#include "verify/compare/data/traces.h"
#include "verify/compare/data/values.h"

#include "lib/support/text.h"
#include <algorithm>
#include <set>
#include <span>

namespace hipshift::compare {
namespace {

void compareArrays(const FileVersions &versions, const CompareOptions &options, const Tolerance &own,
                   DataResult &result) {
  const std::optional<NpyArray> array = readNpyHeader(versions.reference.front());
  const auto describe = [](const StoredBytes &file) {
    const std::optional<NpyArray> header = readNpyHeader(file);
    return header ? fmt::format("{} in {} bytes", header->describe(), file.size() - header->dataOffset)
                  : fmt::format("{} bytes", file.size());
  };
  const auto dataOf = [](const StoredBytes &file) {
    return Counterpart{file.part(readNpyHeader(file).value_or(NpyArray()).dataOffset)};
  };
  const std::string form = describe(versions.reference.front());
  OtherRuns others;
  for (const StoredBytes &repeat : std::span(versions.reference).subspan(1)) {
    if (describe(repeat) != form) {
      result.outcome = Outcome::Nondeterministic;
      result.remark = "its size varies between the reference's own runs";
      return;
    }
    others.repeats.push_back(dataOf(repeat));
  }
  if (versions.otherClocks && describe(*versions.otherClocks) == form)
    others.otherClocks = dataOf(*versions.otherClocks);
  if (versions.otherDevice && describe(*versions.otherDevice) == form)
    others.otherDevice = dataOf(*versions.otherDevice);
  if (describe(versions.candidate) != form) {
    const bool followsDevice = versions.otherDevice && !others.otherDevice;
    result.outcome = followsDevice ? Outcome::LeftOut : Outcome::Differs;
    result.remark = followsDevice ? "its size depends on the device's properties"
                                  : fmt::format("the candidate writes {}, and the reference {}",
                                                describe(versions.candidate), form);
    return;
  }

  const StoredBytes reference = dataOf(versions.reference.front()).bytes;
  const Counterpart candidate = dataOf(versions.candidate);
  const bool hasOwnType =
      !own.type && array && !array->element.members.empty() && reference.size() % array->element.bytes == 0;
  types::Layout element = hasOwnType ? array->element
                                     : types::Layout::of(own.type ? *own.type
                                                         : array  ? types::Scalar::UInt8
                                                                  : guessScalar(reference, candidate.bytes));
  if (reference.size() % element.bytes != 0) {
    result.outcome = Outcome::NotCompared;
    result.remark = fmt::format("its {} bytes are not a whole number of {}", reference.size(), element.name);
    return;
  }
  result.type = element.name;
  result.typeOrigin = hasOwnType ? "header" : own.type ? "configuration" : "guessed";
  const Tolerance tolerance = overridden({options.relative, options.absolute}, own);
  const bool isDefault =
      !tolerance.relative && !tolerance.absolute && !tolerance.ulps && !versions.referenceSide.evidence.isOld;
  const ArrayFormat format{&element, 0, tolerance, own, isDefault};
  bool wouldAgree = false;
  const ValueComparison values = isDefault && result.typeOrigin == "guessed"
                                     ? compareGuessedValues(reference, others, candidate, format, wouldAgree)
                                     : compareValues(reference, others, candidate, format);
  addTo(result, values);
  if (wouldAgree && result.outcome < Outcome::NotCompared) {
    result.outcome = Outcome::NotCompared;
    result.remark =
        fmt::format("its bytes differ, and its type is not known; as {} it would agree", result.type);
    result.rule = "--file " + shellCommand({fmt::format("{}:type={}", result.name, result.type)});
  }
  if (!values.first)
    return;
  const std::uint64_t index = values.first->position / element.bytes;
  result.divergence = {.place = (hasOwnType ? array->placeOf(index) : fmt::format("[{}]", index)) +
                                values.first->member,
                       .index = index,
                       .reference = values.first->reference,
                       .candidate = values.first->candidate,
                       .differing = values.differing,
                       .values = values.values};
}

DataResult compareFile(const std::string &name, const TracedSide &reference, const TracedSide &candidate,
                       const TracedRun &run, const CompareOptions &options, const Tolerance &own) {
  const auto versionIn = [&](const TracedRun *of) {
    return of != nullptr && of->files.contains(name)
               ? std::optional(StoredBytes(reference.trace, of->files.at(name)))
               : std::nullopt;
  };
  std::vector<StoredBytes> versions;
  for (const TracedRun *repeat : reference.runs)
    if (const std::optional<StoredBytes> version = versionIn(repeat))
      versions.push_back(*version);
  const auto written = run.files.find(name);
  if (own.ignored)
    return {.name = name, .outcome = Outcome::LeftOut, .remark = "as asked"};
  if (written == run.files.end() ? run.isCutShort()
                                 : versions.empty() && reference.runs.front()->isCutShort())
    return {.name = name,
            .outcome = Outcome::NotCompared,
            .remark = "recording had stopped before it; raise --trace-limit"};
  if (versions.empty())
    return {.name = name, .outcome = Outcome::LeftOut, .remark = "only the candidate writes it"};
  if (written == run.files.end() && versions.size() < reference.runs.size())
    return {.name = name,
            .outcome = Outcome::Nondeterministic,
            .remark = "only some of the reference's runs write it"};
  if (written == run.files.end())
    return {.name = name, .outcome = Outcome::Differs, .remark = "the candidate does not write it"};

  const FileVersions all{reference,
                         candidate,
                         versions,
                         {candidate.trace, written->second},
                         versionIn(reference.otherClocks),
                         versionIn(reference.otherDevice)};
  DataResult result{.name = name};
  if (!own.type && looksLikeText(versions.front()))
    compareText(all, options, own, result);
  else
    compareArrays(all, options, own, result);
  if (const std::string tolerance = toleranceCovering(result.largest);
      result.divergence && !tolerance.empty())
    result.rule = "--file " + shellCommand({name + ":" + tolerance});
  return result;
}

} // namespace

std::vector<DataResult> compareFiles(const TracedSide &reference, const TracedSide &candidate,
                                     const CompareOptions &options, std::vector<std::string> &notes) {
  std::set<std::string> names;
  for (const TracedSide *side : {&reference, &candidate})
    for (const auto &[name, contents] : side->runs.front()->files)
      names.insert(name);
  WildcardRules rules(options.files);
  std::vector<DataResult> results;
  for (const std::string &name : names) {
    const Tolerance own = rules.toleranceFor({name, fs::path(name).filename()});
    DataResult &worst = results.emplace_back();
    for (const TracedRun *run : candidate.runs)
      if (DataResult result = compareFile(name, reference, candidate, *run, options, own);
          worst.name.empty() || result.outcome > worst.outcome)
        worst = std::move(result);
  }
  rules.noteUnused("output file", notes);
  std::ranges::stable_partition(results,
                                [](const DataResult &result) { return result.outcome == Outcome::Differs; });
  return results;
}

} // namespace hipshift::compare
