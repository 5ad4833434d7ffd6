#include "lib/report/coverage.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/formats/unicode.h"
#include "lib/port/output/writer.h"
#include "lib/port/positions.h"
#include "lib/project/units.h"
#include "lib/source/compare_lines.h"

namespace hipshift::report {
namespace {

using port::Reference;

Tally tallyOf(const Reference &reference, const FileCoverage &file) {
  if (reference.outcome == Reference::Outcome::Left)
    return {.left = 1};
  if (file.parsed == Check::Failed)
    return {.unchecked = 1};
  return reference.outcome == Reference::Outcome::Converted ? Tally{.converted = 1} : Tally{.sameInHip = 1};
}

/// Empty for a file outside the folder.
fs::path pathBelow(const fs::path &folder, const fs::path &file) {
  const fs::path relative = file.lexically_normal().lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." ? fs::path() : relative;
}

std::optional<std::size_t> sourceWrittenTo(const fs::path &file, const project::Project &project,
                                           const port::Destination &written) {
  for (std::size_t source = 0; source < project.sources.size(); ++source)
    if (written.pathOf(source) == file)
      return source;
  return std::nullopt;
}

PlacedFinding place(const rules::Finding &finding, const project::Project &project, const port::Port &port,
                    const port::Destination *written) {
  source::Position position = {std::max(finding.position.line, 1U), std::max(finding.position.column, 1U)};
  if (const std::optional<std::size_t> source = project.sourceAt(finding.file.lexically_normal())) {
    if (const std::string_view line = finding.sourceLine; !line.empty())
      position.column = 1 + static_cast<unsigned>(formats::utf16Length(line.substr(0, position.column - 1)));
    return {&finding, project.sources[*source].relative, position};
  }
  fs::path relative = pathBelow(project.root, finding.file);
  if (written != nullptr && !pathBelow(written->root(), finding.file).empty()) {
    if (const std::optional<std::size_t> source = sourceWrittenTo(finding.file, project, *written))
      return {&finding, project.sources[*source].relative,
              port::positionInOriginal(*project.sources[*source].tokens, port.files[*source], position)};
    if (relative.empty())
      relative = pathBelow(written->root(), finding.file);
  }
  return {&finding, relative.empty() ? finding.file : relative, position};
}

} // namespace

Tally &Tally::operator+=(const Tally &other) {
  converted += other.converted;
  sameInHip += other.sameInHip;
  left += other.left;
  unchecked += other.unchecked;
  return *this;
}

double Tally::percent() const {
  const std::size_t tenths = total() == 0 ? 1000 : covered() * 1000 / total();
  return static_cast<double>(tenths) / 10;
}

Coverage::Coverage(const project::Project &project, const port::Port &port, const port::Destination *written)
    : project(project), port(port) {
  for (std::size_t source = 0; source < project.sources.size(); ++source)
    addSource(project.sources[source], port.files[source]);
  for (const std::size_t unit : project.units())
    if (port.usedParser && project::reachesCuda(project, unit)) {
      ++cudaUnits;
      unparsedUnits += port.files[unit].parsed ? 0 : 1;
    }
  for (const project::SkippedFile &skipped : project.skipped)
    files[skipped.relative] = {.kind = FileKind::Skipped, .tally = {.unchecked = 1}};
  addBuildFiles();
  for (const auto &[path, file] : files)
    (file.isSetAside ? setAside : total) += file.tally;
  for (const rules::Finding &finding : port.findings)
    findings.push_back(place(finding, project, port, written));
}

void Coverage::addSource(const project::SourceFile &source, const port::PortedFile &ported) {
  FileCoverage &file = files[source.relative];
  file = {.original = source.tokens->text(), .edits = ported.edits, .references = &ported.references};
  file.isSetAside = ported.isSetAside;
  if (port.usedParser && !ported.isSetAside)
    file.parsed = ported.parsed ? Check::Passed : Check::Failed;
  if (ported.compiled)
    file.compiled = *ported.compiled ? Check::Passed : Check::Failed;
  for (const Reference &reference : ported.references) {
    const Tally use = tallyOf(reference, file);
    file.tally += use;
    if (!file.isSetAside)
      libraries[reference.library] += use;
  }
}

void Coverage::addBuildFiles() {
  for (const auto &[relative, text] : port.buildFiles) {
    const auto replaced = port.originalBuildFiles.find(relative);
    const std::string_view original =
        replaced != port.originalBuildFiles.end() ? replaced->second : std::string_view();
    files[relative] = {
        .kind = FileKind::Build, .original = original, .edits = source::lineEdits(original, text)};
  }
  for (const rules::Finding &finding : port.findings)
    if (const fs::path relative = pathBelow(project.root, finding.file);
        buildfile::isBuildFile(relative) && !files.contains(relative) && fs::is_regular_file(finding.file))
      files[relative] = {.kind = FileKind::Build,
                         .original = unchangedTexts_[relative] = readFile(finding.file)};
}

double Coverage::percent() const {
  return std::min(total.percent(),
                  Tally{.converted = cudaUnits - unparsedUnits, .unchecked = unparsedUnits}.percent());
}

std::map<std::string, Tally> Coverage::folders() const {
  std::map<std::string, Tally> tallies = {{".", total}};
  for (const auto &[path, file] : files)
    for (std::size_t slash = path.find('/');
         file.kind != FileKind::Build && !file.isSetAside && slash != std::string::npos;
         slash = path.find('/', slash + 1))
      tallies[path.substr(0, slash)] += file.tally;
  return tallies;
}

std::map<std::pair<std::string_view, std::string_view>, NameCoverage> Coverage::names() const {
  std::map<std::pair<std::string_view, std::string_view>, NameCoverage> byName;
  for (const auto &[path, file] : files)
    if (file.references != nullptr && !file.isSetAside)
      for (const Reference &reference : *file.references) {
        NameCoverage &uses = byName[{reference.library, reference.name}];
        uses.tally += tallyOf(reference, file);
        if (!reference.replacement.empty())
          uses.replacements.insert(reference.replacement);
      }
  return byName;
}

} // namespace hipshift::report
