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

/// The project of one file, in which no #include is redirected, since no header is copied.
Project scanAlone(const fs::path &file, const Arguments &flags, const Options &options,
                  const RuleSet &rules) {
  Project project = Project::scan(file, flags, rules, {.database = options.database});
  for (SourceFile &source : project.sources)
    for (Include &include : source.includes)
      include.needsNewPath = false;
  // hipify-clang takes device code in a file of any name.
  project.sources.front().holdsKernelCode |= reachesToken(project, 0, {"__global__", "__device__"});
  return project;
}

/// Takes back all that was done in branches that neither side compiles.
void keepToCompiledBranches(Conversion &conversion, const Project &project, const RuleSet &rules) {
  const FileFacts facts = parseProject(project, rules, 1, ignoreProgress).files.front();
  const TokenizedText &tokens = *project.sources.front().tokens;
  std::set<unsigned> skipped;
  for (TokenIndex index = 0; index < tokens.size(); ++index)
    if (facts.parsed && tokens[index].branch >= 0 && !facts.activeBranches.contains(tokens[index].branch))
      skipped.insert(tokens.position(tokens[index].offset).line);
  const auto isSkipped = [&](const auto &item) { return skipped.contains(item.position.line); };
  std::erase_if(conversion.references, isSkipped);
  std::erase_if(conversion.warnings, isSkipped);
  std::erase_if(conversion.edits,
                [&](const Edit &edit) { return skipped.contains(tokens.position(edit.begin).line); });
  conversion.text = applyEdits(tokens.text(), conversion.edits).text;
}

void takeFindings(Conversion &conversion, const Port &port, const fs::path &file, const Options &options) {
  for (Finding finding : port.findings) {
    const bool isOwn = finding.file == file;
    if (isOwn)
      finding.file = conversion.name;
    const bool isWhitelisted = std::ranges::any_of(options.whitelist, [&](const std::string &name) {
      return contains(finding.message, "'" + name + "'");
    });
    if (finding.id == "not-parsed")
      conversion.failure = finding;
    else if (isOwn && finding.severity != Severity::Note && !isWhitelisted)
      conversion.warnings.push_back(finding);
  }
}

} // namespace

Conversion convert(const std::string &name, const std::string &contents, const Options &options,
                   const RuleSet &rules) {
  const auto start = std::chrono::steady_clock::now();
  fs::path file = name;
  const std::string text = withSupportHeadersIncluded(contents);
  Arguments flags = options.compilerFlags;
  if (text != contents)
    flags.push_back("-I" + (rulesFolder() / "support").string());
  std::optional<TemporaryFolder> folder;
  if (!fs::is_regular_file(file) || !languageOf(fs::canonical(file)) || readFile(file) != text) {
    flags.insert(flags.begin(), "-I" + fs::absolute(file).parent_path().string());
    file = folder.emplace().path() / file.filename();
    // Both tools take a file of any name for CUDA.
    if (!languageOf(file))
      file += ".cu";
    writeFile(file, text);
  }
  const Project project = scanAlone(file, flags, options, rules);
  const Port port = portProject(project, rules, {.parse = options.parses()});
  const PortedFile &ported = port.files.front();
  Conversion conversion{.name = name,
                        .original = text,
                        .text = ported.text,
                        .edits = ported.edits,
                        .references = ported.references};
  takeFindings(conversion, port, project.sources.front().path, options);
  if (options.onlyCompiledBranches)
    keepToCompiledBranches(conversion, project, rules);
  conversion.text = withSupportHeadersInlined(conversion.text);
  conversion.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return conversion;
}

} // namespace hipshift::hipify
