#include "lib/parse/parse_project.h"

#include "base/parallel.h"
#include "lib/parse/fact_recorder.h"
#include "lib/parse/frontend.h"
#include "lib/parse/invocations.h"
#include "lib/parse/statements.h"
#include "lib/project/units.h"

#include <clang/Lex/Preprocessor.h>

#include <mutex>

namespace hipshift {
namespace {

/// The text as Clang must read it to see what nvcc sees. Every token keeps its offset.
std::string asNvccReadsIt(const TokenizedText &tokens) {
  std::string text = tokens.text();
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    // Defining __NVCC__ itself would send the toolkit's headers down paths that Clang cannot parse.
    if (tokens[index] == "__NVCC__")
      text.replace(tokens[index].offset, tokens[index].text.size(), "__CUDA__");
  }
  for (const TokenRange brackets : spacedLaunchBrackets(tokens)) {
    const std::size_t length = tokens.spelling(brackets).size();
    text.replace(tokens[brackets.first].offset, length,
                 std::string(3, tokens[brackets.first].text.front()) + std::string(length - 3, ' '));
  }
  return text;
}

class ProjectParser {
public:
  ProjectParser(const Project &project, const RuleSet &rules) : project_(project), rules_(rules) {
    facts_.files.resize(project.sources.size());
  }

  void parseAll(const std::vector<std::size_t> &sources, unsigned jobs) {
    parallelFor(sources.size(), jobs, [&](std::size_t index) {
      const std::size_t source = sources[index];
      const bool sidesDiffer =
          needsGpuCompiler(project_, source) && reachesToken(project_, source, {"__CUDA_ARCH__"});
      if (parse(source, Side::Host) && sidesDiffer)
        parse(source, Side::Device);
    });
  }

  [[nodiscard]] std::vector<std::size_t> headersThatNothingIncludes() const {
    std::set<std::size_t> included;
    for (const SourceFile &file : project_.sources)
      for (const Include &include : file.includes)
        if (include.source)
          included.insert(*include.source);
    std::vector<std::size_t> headers;
    for (std::size_t source = 0; source < project_.sources.size(); ++source)
      if (!project_.sources[source].isUnit && !facts_.files[source].parsed && !included.contains(source))
        headers.push_back(source);
    return headers;
  }

  ProjectFacts takeFacts() {
    std::ranges::sort(facts_.failures, {}, &ParseFailure::source);
    return std::move(facts_);
  }

private:
  /// Clang's objection to what nvcc allows and a pass rewrites.
  bool takeAsObservation(const Diagnostic &error) {
    std::error_code notOnDisk;
    const std::optional<std::size_t> source = project_.sourceAt(fs::canonical(error.file, notOnDisk));
    if (!source || error.message != "initialization is not supported for __shared__ variables")
      return false;
    facts_.files[*source].observations.insert(
        {.kind = ObservationKind::SharedWithConstructor, .offset = error.offset});
    return true;
  }

  bool parse(std::size_t source, Side side) {
    std::optional<FactRecorder> recorder;
    FrontendJob job{.command = parseCommand(project_, source, side)};
    for (const std::size_t reached : project_.reachableFrom(source)) {
      const SourceFile &file = project_.sources[reached];
      if (std::string text = asNvccReadsIt(*file.tokens); text != file.tokens->text())
        job.overlays[file.path] = std::move(text);
    }
    job.beforeParsing = [&](clang::Preprocessor &preprocessor) {
      watchPreprocessor(preprocessor, recorder.emplace(project_, rules_, preprocessor.getSourceManager()));
    };
    job.afterParsing = [&](clang::ASTContext &context, clang::Preprocessor &) {
      recordAst(context, *recorder);
      recordObservations(context, *recorder);
    };
    std::vector<Diagnostic> errors = runFrontend(job);

    const std::scoped_lock lock(mutex_);
    std::erase_if(errors, [this](const Diagnostic &error) { return takeAsObservation(error); });
    if (recorder)
      for (const auto &[file, found] : recorder->takeFacts(errors.empty()))
        facts_.files[file].merge(found);
    if (!errors.empty())
      facts_.failures.push_back({.source = source, .firstError = errors.front()});
    return errors.empty();
  }

  const Project &project_;
  const RuleSet &rules_;
  std::mutex mutex_;
  ProjectFacts facts_;
};

} // namespace

ProjectFacts parseProject(const Project &project, const RuleSet &rules, unsigned jobs, const Progress &) {
  ProjectParser parser(project, rules);
  parser.parseAll(project.units(), jobs);
  parser.parseAll(parser.headersThatNothingIncludes(), jobs);
  return parser.takeFacts();
}

} // namespace hipshift
