#include "lib/frontend/unit_facts.h"

#include "lib/frontend/fact_recorder.h"
#include "lib/frontend/frontend.h"
#include "lib/rules/cuda_facts.h"
#include "lib/rules/rules.h"
#include "lib/source/statements.h"
#include "lib/source/syntax.h"

#include <clang/Lex/Preprocessor.h>

namespace hipshift::frontend {
namespace {

/// The text as Clang must read it to see what nvcc sees, if that differs. Every token keeps its offset.
std::optional<std::string> asNvccReadsIt(const source::TokenizedText &tokens) {
  std::optional<std::string> text;
  const auto overwrite = [&](source::Offset offset, std::string_view with) {
    if (!text)
      text = tokens.text();
    text->replace(offset, with.size(), with);
  };
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    // Defining __NVCC__ itself would send the toolkit's headers down paths that Clang cannot parse.
    if (tokens[index] == "__NVCC__")
      overwrite(tokens[index].offset, "__CUDA__");
    // nvcc forgives a missing comma between the operands of inline PTX.
    if (tokens[index] == ")" && tokens[index + 1].text.starts_with('"') && tokens[index + 2] == "(" &&
        tokens[index].end() < tokens[index + 1].offset && tokens.text()[tokens[index].end()] == ' ')
      overwrite(tokens[index].end(), ",");
  }
  for (const source::TokenIndex test : source::testsAroundExecutionSpaces(tokens))
    overwrite(tokens[test].offset, "__CUDACC__   ");
  for (const source::TokenRange brackets : source::spacedLaunchBrackets(tokens))
    overwrite(tokens[brackets.first].offset, std::string(3, tokens[brackets.first].text.front()) +
                                                 std::string(tokens.spelling(brackets).size() - 3, ' '));
  return text;
}

class UnitParser {
public:
  UnitParser(const project::Project &project, const rules::RuleSet &rules, const ParseTask &task)
      : project_(project), rules_(rules), command_(parseCommand(project, task.source, task.side)) {
    for (const std::size_t reached : project.reachableFrom(task.source))
      if (std::optional<std::string> text = asNvccReadsIt(*project.sources[reached].tokens))
        overlays_[project.sources[reached].path] = std::move(*text);
  }

  UnitFacts parse(const fs::path &precompiled) {
    std::optional<FactRecorder> recorder;
    bool reachedEnd = false;
    FrontendJob job{.command = command_, .overlays = overlays_, .precompiled = precompiled};
    job.beforeParsing = [&](clang::Preprocessor &preprocessor) {
      watchPreprocessor(preprocessor, recorder.emplace(project_, rules_, preprocessor.getSourceManager()));
    };
    job.afterParsing = [&](clang::ASTContext &context, clang::Preprocessor &) {
      reachedEnd = true;
      recordAst(context, *recorder);
    };
    UnitFacts found{.files = {}, .errors = runFrontend(job)};
    // Clang has refused them, as after an update of the headers. The next run makes them again.
    if (std::error_code ignored; !reachedEnd && !precompiled.empty())
      fs::remove(precompiled, ignored);

    std::map<std::size_t, FileFacts> tolerated;
    std::erase_if(found.errors, [&](const Diagnostic &error) { return tolerate(error, tolerated); });
    found.errors.resize(std::min<std::size_t>(found.errors.size(), 1));
    if (recorder)
      found.files = recorder->takeFacts(found.errors.empty());
    for (const auto &[source, facts] : tolerated)
      found.files[source].merge(facts);
    return found;
  }

private:
  /// Clang's objection to what nvcc allows and a pass rewrites, or to a name of another version of CUDA.
  bool tolerate(const Diagnostic &error, std::map<std::size_t, FileFacts> &facts) const {
    std::error_code notOnDisk;
    const std::optional<std::size_t> source = project_.sourceAt(fs::canonical(error.file, notOnDisk));
    if (!source)
      return false;
    if (error.missing.ends_with('/'))
      return hasRuleForCall(*project_.sources[*source].tokens, error.offset);
    if (rules_.name(error.missing) != nullptr || rules::cudaFacts().removedMembers.contains(error.missing))
      return true;
    if (rules::cudaFacts().strictDiagnostics.contains(error.warning))
      facts[*source].observations.insert({.kind = ObservationKind::StrictDiagnostic, .text = error.warning});
    else if (error.message == "initialization is not supported for __shared__ variables")
      facts[*source].observations.insert(
          {.kind = ObservationKind::SharedWithConstructor, .offset = error.offset});
    else
      return false;
    return true;
  }

  [[nodiscard]] bool hasRuleForCall(const source::TokenizedText &tokens, source::Offset offset) const {
    const std::optional<source::TokenIndex> name = tokens.tokenAt(offset);
    const std::optional<source::Call> call = name ? source::callAt(tokens, *name) : std::nullopt;
    return call && rules_.call(tokens[*name].text, call->arguments.size()) != nullptr;
  }

  const project::Project &project_;
  const rules::RuleSet &rules_;
  Arguments command_;
  std::map<std::string, std::string> overlays_;
};

} // namespace

UnitFacts parseUnit(const project::Project &project, const rules::RuleSet &rules, const ParseTask &task) {
  UnitParser parser(project, rules, task);
  const auto precompiled = std::ranges::find_if(task.precompiled, [](const fs::path &file) {
    std::error_code unreadable;
    return fs::exists(file, unreadable);
  });
  if (precompiled != task.precompiled.end())
    if (UnitFacts found = parser.parse(*precompiled); found.errors.empty())
      return found;
  return parser.parse({});
}

} // namespace hipshift::frontend
