#include "lib/port/keep/keep_cuda.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/port/keep/build_sides.h"
#include "lib/port/keep/generated_headers.h"
#include "lib/port/keep/source_sides.h"
#include "lib/project/kept_tree.h"
#include "lib/project/units.h"
#include "lib/source/amd_sides.h"
#include "lib/source/compare_lines.h"
#include "lib/support/error.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"

namespace hipshift::port {
namespace {

using rules::Finding;
using source::Edit;

void reportHandEdits(const fs::path &file, std::string_view text, const source::SwitchSyntax &syntax,
                     Port &port) {
  for (const Edit &side : source::AmdSides::of(text, syntax).changedByHand)
    port.findings.push_back(
        Finding::of("amd-side-kept", file,
                    {static_cast<unsigned>(std::ranges::count(text.substr(0, side.begin), '\n')) + 1, 1},
                    "this AMD side was changed by hand, so it stays as it is"));
}

void keepSources(const project::Project &project, const rules::RuleSet &rules, Port &port) {
  std::vector<KeptFile> files = startKeeping(project, rules, port);
  const NameMacros macros = takeRenamings(project, files, rules, port.supportHeaders);
  port.supportHeaders.merge(generateHeaders(project, rules, port.supportHeaders, files, macros));
  port.kept = {.names = macros.size()};
  for (std::size_t index = 0; index < files.size(); ++index) {
    const project::SourceFile &source = project.sources[index];
    PortedFile &file = port.files[index];
    file.text = withAmdSides(files[index], macros);
    file.edits = source::lineEdits(source.tokens->text(), file.text);
    const std::string nvidiaSide = source::applyEdits(source.tokens->text(), source.amdSides).text;
    port.kept->lines += std::ranges::count(nvidiaSide, '\n');
    for (const Edit &edit : source::lineEdits(nvidiaSide, file.text))
      port.kept->linesChanged += std::ranges::count(edit.text, '\n');
    reportHandEdits(source.path, source.tokens->text(), source::sourceSwitch, port);
  }
}

void keepBuildFiles(const project::Project &project, Port &port) {
  for (auto &[relative, text] : port.buildFiles) {
    // A script has its own switch already.
    if (liesIn(relative, project::supportFolder) || relative.extension() == ".py")
      continue;
    const auto original = port.originalBuildFiles.find(relative);
    if (original == port.originalBuildFiles.end())
      throw badInput("the build includes {} from outside {}, and --keep-cuda changes no path; port a folder "
                     "that holds both",
                     relative.filename().string(), project.root.string());
    const source::SwitchSyntax &syntax = buildfile::switchSyntaxOf(relative);
    text = withHipSwitch(
        relative,
        source::applyEdits(original->second, source::AmdSides::of(original->second, syntax).written).text,
        text);
    reportHandEdits(project.root / relative, original->second, syntax, port);
  }
}

} // namespace

void keepCuda(const project::Project &project, const rules::RuleSet &rules, Port &port) {
  for (const project::SourceFile &source : project.sources)
    if (!liesIn(source.path, project.root))
      throw badInput("{} lies outside {}, and --keep-cuda changes no path; port a folder that holds both, or "
                     "name a library's folder after `-- -isystem`",
                     source.path.string(), project.root.string());
  keepSources(project, rules, port);
  keepBuildFiles(project, port);
  port.supportHeaders[project::keptTreeMark()] = project::keptTreeMarkText();
  for (const fs::path &relative : project.otherFiles)
    if (project.isKept && liesIn(relative, project::supportFolder) &&
        !port.supportHeaders.contains(relative) && !port.buildFiles.contains(relative) &&
        fs::is_regular_file(project.root / relative))
      port.findings.push_back(
          Finding::of("output-left-over", project.root / relative, {}, "the port no longer needs this file"));
}

} // namespace hipshift::port
