#include "tools/hipify/conversion.h"

#include "lib/frontend/parse_project.h"
#include "lib/port/standalone.h"
#include "lib/project/units.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"

#include <algorithm>
#include <chrono>
#include <set>

namespace hipshift::hipify {
namespace {

using project::Project;

/// The project of one file, in which no #include is redirected, since no header is copied.
Project scanAlone(const fs::path &file, const Arguments &flags, const Options &options,
                  const rules::RuleSet &rules) {
  Project project = Project::scan(file, flags, rules, {.database = options.database});
  for (project::SourceFile &source : project.sources)
    for (project::Include &include : source.includes)
      include.needsNewPath = false;
  // hipify-clang takes device code in a file of any name.
  project.sources.front().holdsKernelCode |= project::reachesToken(project, 0, {"__global__", "__device__"});
  return project;
}

/// Takes back all that was done in branches that neither side compiles.
void keepToCompiledBranches(Conversion &conversion, const Project &project, const rules::RuleSet &rules) {
  const frontend::FileFacts facts =
      frontend::parseProject(project, rules, {.level = project.level}).files.front();
  const source::TokenizedText &tokens = *project.sources.front().tokens;
  std::set<unsigned> skipped;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if (facts.parsed && tokens[index].branch >= 0 && !facts.activeBranches.contains(tokens[index].branch))
      skipped.insert(tokens.position(tokens[index].offset).line);
  const auto isSkipped = [&](const auto &item) { return skipped.contains(item.position.line); };
  std::erase_if(conversion.references, isSkipped);
  std::erase_if(conversion.warnings, isSkipped);
  std::erase_if(conversion.edits,
                [&](const source::Edit &edit) { return skipped.contains(tokens.position(edit.begin).line); });
  conversion.text = source::applyEdits(tokens.text(), conversion.edits).text;
}

void takeFindings(Conversion &conversion, const port::Port &port, const fs::path &file,
                  const Options &options) {
  for (rules::Finding finding : port.findings) {
    const bool isOwn = finding.file == file;
    if (isOwn)
      finding.file = conversion.name;
    const bool isWhitelisted = std::ranges::any_of(options.whitelist, [&](const std::string &name) {
      return contains(finding.message, "'" + name + "'");
    });
    if (isOneOf(finding.id, {"not-parsed", "missing-dependency"}))
      conversion.failure = finding;
    else if (isOwn && finding.severity != rules::Severity::Note && !isWhitelisted)
      conversion.warnings.push_back(finding);
  }
}

} // namespace

Conversion convert(const std::string &name, const std::string &contents, const Options &options,
                   const rules::RuleSet &rules) {
  const auto start = std::chrono::steady_clock::now();
  fs::path file = name;
  const std::string text = port::withSupportHeadersIncluded(contents);
  Arguments flags = options.compilerFlags;
  if (text != contents)
    flags.push_back("-I" + (rules::rulesFolder() / "support").string());
  std::optional<TemporaryFolder> folder;
  if (!fs::is_regular_file(file) || !source::languageOf(fs::canonical(file)) || readFile(file) != text) {
    flags.insert(flags.begin(), "-I" + fs::absolute(file).parent_path().string());
    file = folder.emplace().path() / file.filename();
    // Both tools take a file of any name for CUDA.
    if (!source::languageOf(file))
      file += ".cu";
    writeFile(file, text);
  }
  const Project project = scanAlone(file, flags, options, rules);
  const port::Port port = port::portProject(project, rules, {.parse = options.parses()});
  const port::PortedFile &ported = port.files.front();
  Conversion conversion{.name = name,
                        .original = text,
                        .text = ported.text,
                        .edits = ported.edits,
                        .references = ported.references};
  takeFindings(conversion, port, project.sources.front().path, options);
  if (options.onlyCompiledBranches)
    keepToCompiledBranches(conversion, project, rules);
  conversion.text = port::withSupportHeadersInlined(conversion.text);
  conversion.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return conversion;
}

} // namespace hipshift::hipify
