#include "verify/compare/data/element_types.h"
#include "verify/compare/data/npy.h"
#include "verify/compare/data/text_files.h"
#include "verify/compare/data/traces.h"
#include "verify/compare/data/values.h"

#include <algorithm>
#include <set>
#include <span>

namespace hipshift::compare {
namespace {

/// `versions` are the reference's runs and then the candidate's.
void compareArrays(const std::vector<WrittenFile> &versions, const CompareOptions &options,
                   const Tolerance &own, DataResult &result) {
  const std::optional<NpyArray> array = readNpyHeader(versions.front().bytes);
  const auto describe = [](const WrittenFile &file) {
    const std::optional<NpyArray> header = readNpyHeader(file.bytes);
    return header ? fmt::format("{} in {} bytes", header->describe(), file.bytes.size() - header->dataOffset)
                  : fmt::format("{} bytes", file.bytes.size());
  };
  const auto dataOf = [](const WrittenFile &file) {
    return Counterpart{file.bytes.part(readNpyHeader(file.bytes).value_or(NpyArray()).dataOffset)};
  };
  const std::string form = describe(versions.front());
  std::vector<Counterpart> repeats;
  for (const WrittenFile &repeat : std::span(versions).subspan(1, versions.size() - 2)) {
    if (describe(repeat) != form) {
      result.outcome = Outcome::Nondeterministic;
      result.remark = "its size varies between the reference's own runs";
      return;
    }
    repeats.push_back(dataOf(repeat));
  }
  if (describe(versions.back()) != form) {
    result.outcome = Outcome::Differs;
    result.remark =
        fmt::format("the candidate writes {}, and the reference {}", describe(versions.back()), form);
    return;
  }

  const StoredBytes reference = dataOf(versions.front()).bytes;
  const Counterpart candidate = dataOf(versions.back());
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
  const ValueComparison values =
      compareValues(reference, repeats, candidate,
                    {&element, 0, overridden({options.relative, options.absolute}, own), own});
  addTo(result, values);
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
  std::vector<WrittenFile> versions;
  for (const TracedRun *repeat : reference.runs)
    if (const auto file = repeat->files.find(name); file != repeat->files.end())
      versions.push_back({{reference.trace, file->second}, &reference.record});
  const auto written = run.files.find(name);
  if (own.ignored)
    return {.name = name, .outcome = Outcome::LeftOut, .remark = "as asked"};
  if (written == run.files.end() ? run.isCutShort()
                                 : versions.empty() && reference.runs.front()->isCutShort())
    return {.name = name, .outcome = Outcome::NotCompared, .remark = "it is past the end of a trace"};
  if (versions.empty())
    return {.name = name, .outcome = Outcome::LeftOut, .remark = "only the candidate writes it"};
  if (written == run.files.end() && versions.size() < reference.runs.size())
    return {.name = name,
            .outcome = Outcome::Nondeterministic,
            .remark = "only some of the reference's runs write it"};
  if (written == run.files.end())
    return {.name = name, .outcome = Outcome::Differs, .remark = "the candidate does not write it"};

  versions.push_back({{candidate.trace, written->second}, &candidate.record});
  DataResult result{.name = name};
  if (!own.type && looksLikeText(versions.front().bytes))
    compareText(versions, options, own, result);
  else
    compareArrays(versions, options, own, result);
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
