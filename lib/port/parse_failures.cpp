#include "lib/port/parse_failures.h"

#include "lib/project/pytorch.h"
#include "lib/project/units.h"
#include "lib/support/text.h"
#include "lib/toolchain/python.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipshift::port {
namespace {

using frontend::ParseFailure;

std::string missingHeaderOf(const ParseFailure &failure) {
  const std::vector<std::string_view> parts = split(failure.firstError.message, '\'');
  return std::string(parts.size() >= 3 && parts[2].starts_with(" file not found") ? parts[1] : "");
}

rules::Finding findingAt(std::string_view id, const project::Project &project, const ParseFailure &failure,
                         std::string message) {
  const frontend::Diagnostic &error = failure.firstError;
  return rules::Finding::of(id,
                            error.file.empty() ? project.sources[failure.source].path : fs::path(error.file),
                            error.position, std::move(message));
}

} // namespace

std::vector<bool> sourcesSetAside(const project::Project &project, const frontend::ProjectFacts &facts,
                                  bool usedParser) {
  std::vector<bool> setAside(project.sources.size());
  for (std::size_t source = 0; source < setAside.size(); ++source)
    setAside[source] =
        !facts.files[source].parsed && (project.build || (usedParser && !project.sources[source].showsCuda));
  // What a unit that did not parse includes is not known, so all that it may include counts.
  for (const std::size_t unit : project.units())
    if (!facts.files[unit].parsed && (project.build || project::reachesCuda(project, unit)))
      for (const std::size_t reached : project.reachableFrom(unit))
        setAside[reached] = false;
  return setAside;
}

std::vector<rules::Finding> describeParseFailures(const project::Project &project,
                                                  const frontend::ProjectFacts &facts,
                                                  const std::vector<bool> &setAside) {
  std::vector<rules::Finding> findings;
  // Without CUDA, a unit has nothing that parsing could have shown.
  const auto add = [&](rules::Finding finding, bool matters) {
    finding.severity = matters ? finding.severity : rules::Severity::Warning;
    findings.push_back(std::move(finding));
  };
  std::map<std::string, std::vector<const ParseFailure *>> byMissingHeader;
  for (const ParseFailure &failure : facts.failures) {
    const project::SourceFile &source = project.sources[failure.source];
    if (setAside[failure.source])
      continue;
    if (const std::string header = missingHeaderOf(failure); !header.empty() && source.isUnit)
      byMissingHeader[header].push_back(&failure);
    else
      add(findingAt(source.isUnit ? "not-parsed" : "header-not-parsed", project, failure,
                    fmt::format("{} did not parse, so it is ported from its tokens alone: {}",
                                source.relative.string(), failure.firstError.message)),
          project::reachesCuda(project, failure.source));
  }
  for (const auto &[header, failures] : byMissingHeader) {
    std::vector<std::string> names;
    bool matters = false;
    for (const ParseFailure *failure : failures) {
      names.push_back(project.sources[failure->source].relative);
      matters = matters || project::reachesCuda(project, failure->source);
    }
    rules::Finding finding = findingAt("missing-dependency", project, *failures.front(),
                                       fmt::format("'{}' is not found, so {} did not parse: {}", header,
                                                   counted(names.size(), "unit"), join(names, ", ")));
    if (project::isPyTorchHeader({.spelling = header, .source = {}}) && !toolchain::PyTorch::findIfAny())
      finding.advice = toolchain::howToGetPyTorch;
    add(std::move(finding), matters);
  }
  return findings;
}

} // namespace hipshift::port
