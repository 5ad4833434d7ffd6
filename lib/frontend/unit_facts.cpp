#include "lib/frontend/unit_facts.h"

#include "lib/cache/cached_result.h"
#include "lib/frontend/fact_recorder.h"
#include "lib/frontend/frontend.h"
#include "lib/rules/cuda_facts.h"
#include "lib/rules/rules.h"
#include "lib/source/syntax.h"

#include <clang/Lex/Preprocessor.h>

namespace hipshift::frontend {
namespace {

/// Each round of repairs can uncover errors that the earlier ones hid.
constexpr int mostRepairRounds = 5;

class UnitParser {
public:
  UnitParser(const project::Project &project, const rules::RuleSet &rules, const ParseTask &task,
             AstRules astRules)
      : project_(project), rules_(rules), task_(task), astRules_(astRules), repairs_(project, task.source) {}

  /// Tries the repairs that the errors suggest, for as long as there are new ones.
  UnitFacts parseRepairing(fs::path precompiled) {
    UnitFacts found = parse(precompiled);
    for (int round = 0; round < mostRepairRounds && repairs_.learnFrom(found.errors); ++round) {
      if (round == 0 && !precompiled.empty() && task_.precompileOwnHeaders)
        precompiled = task_.precompileOwnHeaders();
      found = parse(precompiled);
    }
    repairs_.addEditsTo(found.files);
    found.errors.resize(std::min<std::size_t>(found.errors.size(), 1));
    return found;
  }

private:
  UnitFacts parse(const fs::path &precompiled) {
    std::optional<FactRecorder> recorder;
    std::set<std::string> filesRead;
    bool reachedEnd = false;
    FrontendJob job{.command = parseCommand(project_, task_.source, task_.side, task_.level),
                    .overlays = repairs_.overlays(),
                    .precompiled = precompiled,
                    .filesRead = &filesRead};
    job.beforeParsing = [&](clang::Preprocessor &preprocessor) {
      watchPreprocessor(preprocessor,
                        recorder.emplace(project_, rules_, preprocessor.getSourceManager(), repairs_));
    };
    job.afterParsing = [&](clang::ASTContext &context, clang::Preprocessor &) {
      reachedEnd = true;
      const std::vector<clang::Decl *> own = recordAst(context, *recorder);
      if (astRules_ == nullptr || project_.sources[task_.source].isWrittenInHip)
        return;
      if (task_.showsDeviceCode)
        recordDeviceCode(own, *recorder);
      astRules_(context, own, *recorder);
    };
    UnitFacts found{.files = {}, .errors = runFrontend(job)};
    found.filesRead = std::move(filesRead);
    // Clang has refused them, as after an update of the headers. The next run makes them again.
    if (std::error_code ignored; !reachedEnd && !precompiled.empty())
      fs::remove(precompiled, ignored);

    repairs_.placeInOriginal(found.errors);
    std::map<std::size_t, FileFacts> tolerated;
    std::erase_if(found.errors, [&](const Diagnostic &error) { return tolerate(error, tolerated); });
    if (recorder) {
      found.files = recorder->takeFacts(found.errors.empty());
      found.traits = std::move(recorder->traits);
      found.code = std::move(recorder->code);
    }
    for (const auto &[source, facts] : tolerated)
      found.files[source].merge(facts);
    return found;
  }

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
    else if (error.message == "initialization is not supported for __shared__ variables" &&
             !repairs_.canShowShared(error))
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
  const ParseTask &task_;
  AstRules astRules_;
  Repairs repairs_;
};

} // namespace

UnitFacts parseUnit(const project::Project &project, const rules::RuleSet &rules, const ParseTask &task,
                    AstRules astRules) {
  UnitParser parser(project, rules, task, astRules);
  UnitFacts found = parser.parseRepairing(task.precompiled);
  if (found.errors.empty() || task.precompiled.empty())
    return found;
  // The unit may clash with a shared header that it does not include. Once a parse without those has shown
  // that an error is its own, that holds after an edit too.
  const cache::CachedResult isOwnError(
      Arguments{"own error", cache::ownStamp(), found.errors.front().file, found.errors.front().message} +
      parseCommand(project, task.source, task.side, task.level));
  if (isOwnError.find())
    return found;
  UnitFacts alone = parser.parseRepairing({});
  if (alone.toBytes() == found.toBytes())
    isOwnError.store("yes", {});
  return alone;
}

} // namespace hipshift::frontend
