#include "lib/port/port.h"

#include "lib/buildfile/port_build_files.h"
#include "lib/frontend/parse_project.h"
#include "lib/port/parse_failures.h"
#include "lib/port/references.h"
#include "lib/port/runtime_code.h"
#include "lib/port/support_headers.h"
#include "lib/rewrite/own_switch.h"
#include "lib/rewrite/passes/passes.h"
#include "lib/support/parallel.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include "lib/project/levels.h"
#include "lib/rewrite/semantic/run_rules.h"
#include <mutex>

namespace hipshift::port {
namespace {

using project::Project;
using rules::Finding;

void runPasses(rewrite::FileRewrite &rewrite) {
  if (!rewrite.isAlreadyHip)
    for (const auto pass : rewrite::passes::forCudaOnly)
      pass(rewrite);
  for (const auto pass : rewrite::passes::forAllFiles)
    pass(rewrite);
}

void reportFilesLeft(const Project &project, std::vector<Finding> &findings) {
  for (const project::SkippedFile &skipped : project.skipped)
    findings.push_back(
        Finding::of("not-ported", project.root / skipped.relative, {}, "not ported: " + skipped.reason));
  for (const fs::path &relative : project.buildProducts)
    findings.push_back(Finding::of("build-product", project.root / relative, {}, "left out of the port"));
}

void addBuildFiles(const Project &project, Port &port) {
  buildfile::PortedSources sources{.files = {}, .needsSupportHeaders = !port.supportHeaders.empty()};
  for (const PortedFile &file : port.files)
    sources.files.push_back({file.text, !file.edits.empty()});
  buildfile::PortedBuild build = buildfile::portBuildFiles(project, sources);
  port.findings.insert(port.findings.end(), build.findings.begin(), build.findings.end());
  port.buildFiles = std::move(build.files);
  for (const auto &[relative, text] : port.buildFiles)
    if (fs::is_regular_file(project.root / relative))
      port.originalBuildFiles[relative] = readFile(project.root / relative);
}

std::map<std::string, unsigned> largestBlocksIn(const frontend::ProjectFacts &facts) {
  std::map<std::string, unsigned> largest;
  std::set<std::string> unknown;
  for (const auto &launch : facts.code.launches) {
    const auto kernel = facts.code.functions.find(launch.kernel);
    if (kernel == facts.code.functions.end())
      continue;
    const std::string &name = kernel->second.name;
    if (launch.shapes.empty() || kernel->second.isIndirect)
      unknown.insert(name);
    for (const auto &[x, y, z] : launch.shapes)
      largest[name] = std::max(largest[name], x * y * z);
  }
  for (const std::string &name : unknown)
    largest[name] = 0;
  return largest;
}

Port portSources(const Project &project, const rules::RuleSet &rules, const PortOptions &options, int level) {
  frontend::ProjectFacts facts =
      options.parse
          ? frontend::parseProject(project, rules,
                                   {level, rewrite::semantic::runRules, options.jobs, options.progress})
          : frontend::ProjectFacts();
  facts.files.resize(project.sources.size());
  const rewrite::ProjectView view(project, facts, rules, level);
  const rewrite::Origins origins(project, facts, rules);

  const std::vector<bool> setAside = sourcesSetAside(project, facts, options.parse);

  Port port;
  port.files.resize(project.sources.size());
  port.usedParser = options.parse;
  port.level = level;
  port.largestBlocks = largestBlocksIn(facts);
  port.ownSwitch = view.survey<rewrite::OwnSwitch>().turnedOn();
  std::mutex mutex;
  std::size_t done = 0;
  const auto isPorted = [&](std::size_t source) {
    const project::SourceFile &file = project.sources[source];
    return !project::isSupportHeader(file) && (!setAside[source] || file.showsCuda);
  };
  std::vector<std::unique_ptr<rewrite::FileRewrite>> rewrites(project.sources.size());
  std::vector<std::map<source::TokenIndex, rewrite::VendorName>> vendorNames(project.sources.size());
  parallelFor(project.sources.size(), options.jobs, [&](std::size_t source) {
    rewrites[source] = std::make_unique<rewrite::FileRewrite>(view, source, origins.vendorNames(source));
    if (!isPorted(source))
      return;
    vendorNames[source] = rewrites[source]->vendorNames();
    rewrite::passes::launchBounds(*rewrites[source], options.bounds);
    runPasses(*rewrites[source]);
    vendorNames[source].merge(rewrites[source]->adopted);
  });
  portKernelsInStrings(project, rewrites, [&](const Project &kernels) {
    return portSources(kernels, rules, {.parse = options.parse, .jobs = options.jobs}, level);
  });
  includeSupportBeforeMacros(project, rewrites);
  parallelFor(project.sources.size(), options.jobs, [&](std::size_t source) {
    rewrite::FileRewrite &rewrite = *rewrites[source];
    if (isPorted(source))
      rewrite::passes::addedIncludes(rewrite);
    source::EditedText edited = source::applyEdits(rewrite.tokens.text(), std::move(rewrite.edits));
    for (const source::Edit &conflict : edited.conflicts)
      rewrite.findings.push_back(Finding::of("edit-conflict", rewrite.file.path,
                                             rewrite.tokens.position(conflict.begin),
                                             fmt::format("'{}' could not be written here", conflict.text)));
    std::vector<Reference> references = listReferences(rewrite, vendorNames[source], edited);
    port.files[source] = {.text = std::move(edited.text),
                          .edits = std::move(edited.applied),
                          .references = std::move(references),
                          .parsed = rewrite.facts.parsed,
                          .isSetAside = setAside[source],
                          .heading = rewrite.heading};
    for (Finding &finding : rewrite.findings)
      if (setAside[source] && finding.severity == rules::Severity::Error) {
        finding.severity = rules::Severity::Warning;
        finding.message += " (in a file that this build does not compile)";
      }

    const std::scoped_lock lock(mutex);
    port.findings.insert(port.findings.end(), rewrite.findings.begin(), rewrite.findings.end());
    rewrite.supportHeaders.merge(rewrite.headersInPlace);
    for (const std::string &header : rewrite.supportHeaders)
      addSupportHeader(port.supportHeaders, header);
    options.progress("Rewriting", ++done, project.sources.size());
  });

  std::ranges::move(describeParseFailures(project, facts, setAside), std::back_inserter(port.findings));
  fitSupportHeaders(port.supportHeaders, rewrites, level);
  fillRuntimeTables(port, rules, [&](auto &headers) { fitSupportHeaders(headers, {}, level); });
  return port;
}

/// Another level costs a second parse of every unit, and can only help one that tests the level.
bool hasErrorNearLevelTest(const Project &project, const Port &port) {
  std::set<fs::path> near;
  for (const std::size_t unit : project.units()) {
    const std::vector<std::size_t> reached = project.reachableFrom(unit);
    if (std::ranges::find_first_of(reached, project.levelTests, {}, {}, &project::LevelTest::source) !=
        reached.end())
      for (const std::size_t source : reached)
        near.insert(project.sources[source].path);
  }
  return std::ranges::any_of(port.findings, [&](const Finding &finding) {
    return finding.severity == rules::Severity::Error &&
           (near.contains(finding.file) || !project.sourceAt(finding.file));
  });
}

/// At the best level whose code can be ported.
Port portAtBestLevel(const Project &project, const rules::RuleSet &rules, const PortOptions &options) {
  const std::vector<int> levels = project::levelsToTry(project);
  Port best = portSources(project, rules, options, levels.front());
  const std::size_t errors = best.count(rules::Severity::Error);
  for (auto level = levels.begin() + 1;
       level != levels.end() && options.parse && hasErrorNearLevelTest(project, best); ++level)
    if (Port port = portSources(project, rules, options, *level);
        port.count(rules::Severity::Error) < best.count(rules::Severity::Error))
      best = std::move(port);
  if (best.level != levels.front())
    best.findings.push_back(
        Finding::of("level-lowered", project.root, {},
                    fmt::format("the port declares compute capability {}.{}, since the code for {}.{} has {}",
                                best.level / 10, best.level % 10, levels.front() / 10, levels.front() % 10,
                                counted(errors, "error"))));
  return best;
}

} // namespace

Port portProject(const Project &project, const rules::RuleSet &rules, const PortOptions &options) {
  Port port = portAtBestLevel(project, rules, options);
  reportFilesLeft(project, port.findings);
  addBuildFiles(project, port);
  acceptLoadedModules(project, port, std::ranges::any_of(port.buildFiles, [](const auto &file) {
                        return contains(file.second, "--genco");
                      }));
  std::ranges::stable_sort(port.findings, {}, [](const Finding &finding) {
    return std::tie(finding.file, finding.position.line, finding.position.column);
  });
  return port;
}

} // namespace hipshift::port
