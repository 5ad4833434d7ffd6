#include "lib/frontend/parse_project.h"

#include "lib/cache/cached_result.h"
#include "lib/frontend/frontend.h"
#include "lib/frontend/unit_facts.h"
#include "lib/project/units.h"
#include "lib/support/isolation.h"
#include "lib/support/text.h"

#include <fmt/format.h>
#include <llvm/Support/ErrorHandling.h>

namespace hipshift::frontend {
namespace {

UnitFacts factsOf(const IsolatedResult &result) {
  const auto failure = [](std::string message) {
    return UnitFacts{.files = {}, .errors = {{.file = {}, .position = {}, .message = std::move(message)}}};
  };
  switch (result.ending) {
  case IsolatedResult::Ending::Finished:
    return UnitFacts::fromBytes(result.bytes);
  case IsolatedResult::Ending::TimedOut:
    return failure(fmt::format("the parser needed more than {} seconds", parserLimits.seconds));
  case IsolatedResult::Ending::OutOfMemory:
    return failure(fmt::format("the parser needed more than {} GiB", parserLimits.memoryBytes >> 30));
  case IsolatedResult::Ending::Crashed:
    break;
  }
  return failure("the parser crashed");
}

class ProjectParser {
public:
  ProjectParser(const project::Project &project, const rules::RuleSet &rules, const ParseOptions &options)
      : project_(project), rules_(rules), options_(options) {
    facts_.files.resize(project.sources.size());
    for (const project::SourceFile &source : project.sources)
      textFingerprints_.push_back(cache::fingerprint(source.tokens->text()));
  }

  void parseAll(const std::vector<std::size_t> &sources) {
    std::vector<ParseTask> tasks;
    for (const std::size_t source : sources) {
      const bool sidesDiffer = project::needsGpuCompiler(project_, source) &&
                               project::reachesToken(project_, source, {"__CUDA_ARCH__"});
      tasks.push_back(
          {.source = source, .side = Side::Host, .level = options_.level, .showsDeviceCode = !sidesDiffer});
      if (sidesDiffer)
        tasks.push_back({.source = source, .side = Side::Device, .level = options_.level});
    }
    std::erase_if(tasks, [&](const ParseTask &task) {
      const std::optional<std::string> bytes = cacheOf(task).find();
      if (bytes)
        add(task, UnitFacts::fromBytes(*bytes));
      return bytes.has_value();
    });
    precompileSharedHeaders(project_, rules_, tasks, options_.jobs, options_.progress);

    std::size_t done = 0;
    const auto parse = [&](std::size_t task) {
      const cache::CachedResult cached = cacheOf(tasks[task]);
      const UnitFacts found = parseUnit(project_, rules_, tasks[task], options_.astRules);
      std::string bytes = found.toBytes();
      cached.store(bytes, found.filesRead);
      return bytes;
    };
    runIsolated(tasks.size(), options_.jobs, parserLimits, parse,
                [&](std::size_t task, const IsolatedResult &result) {
                  add(tasks[task], factsOf(result));
                  options_.progress("Parsing", ++done, tasks.size());
                });
  }

  [[nodiscard]] std::vector<std::size_t> headersThatNothingIncludes() const {
    std::set<std::size_t> included;
    for (const project::SourceFile &file : project_.sources)
      for (const project::Include &include : file.includes)
        if (include.source)
          included.insert(*include.source);
    std::vector<std::size_t> headers;
    for (std::size_t source = 0; source < project_.sources.size(); ++source)
      if (!project_.sources[source].isUnit && !facts_.files[source].parsed && !included.contains(source) &&
          !source::languageOf(project_.sources[source].path.stem()))
        headers.push_back(source);
    return headers;
  }

  ProjectFacts takeFacts() {
    for (const auto &[task, error] : errors_)
      if (facts_.failures.empty() || facts_.failures.back().source != task.first)
        facts_.failures.push_back({.source = task.first, .firstError = error});
    return std::move(facts_);
  }

private:
  /// Facts name sources by their number, so they hold only while the project has the same files.
  [[nodiscard]] cache::CachedResult cacheOf(const ParseTask &task) const {
    Arguments key = Arguments{"unit", rules_.changes, rules_.rocm.text(),
                              fmt::format("{} {} {}", task.showsDeviceCode, options_.astRules != nullptr,
                                          project_.sources[task.source].isWrittenInHip)} +
                    surroundings_ + parseCommand(project_, task.source, task.side, task.level);
    for (const std::size_t source : project_.reachableFrom(task.source))
      key.push_back(textFingerprints_[source]);
    return cache::CachedResult(key);
  }

  void add(const ParseTask &task, UnitFacts found) {
    facts_.traits.insert(found.traits.begin(), found.traits.end());
    facts_.code.merge(std::move(found.code));
    for (const auto &[file, facts] : found.files)
      facts_.files[file].merge(facts);
    if (!found.errors.empty())
      errors_[{task.source, task.side}] = found.errors.front();
  }

  const project::Project &project_;
  const rules::RuleSet &rules_;
  const ParseOptions &options_;
  Arguments surroundings_ = surroundingsOfParses(project_);
  std::vector<std::string> textFingerprints_;
  ProjectFacts facts_;
  std::map<std::pair<std::size_t, Side>, Diagnostic> errors_;
};

} // namespace

ProjectFacts parseProject(const project::Project &project, const rules::RuleSet &rules,
                          const ParseOptions &options) {
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { endWorkerOutOfMemory(); });
  ProjectParser parser(project, rules, options);
  parser.parseAll(project.units());
  if (!project.build)
    parser.parseAll(parser.headersThatNothingIncludes());
  return parser.takeFacts();
}

} // namespace hipshift::frontend
