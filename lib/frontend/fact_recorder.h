#pragma once

#include "lib/frontend/facts.h"
#include "lib/project/project.h"

#include <clang/Basic/SourceLocation.h>

#include <map>

namespace clang {
class ASTContext;
class Decl;
class Preprocessor;
class QualType;
} // namespace clang

// Internal to lib/parse: the bridge from Clang's locations to a project's files.
namespace hipshift::frontend {

class FactRecorder {
public:
  FactRecorder(const project::Project &project, const rules::RuleSet &rules,
               const clang::SourceManager &sources)
      : project_(project), rules_(rules), sources_(sources) {}

  struct Place {
    std::size_t source = 0;
    source::Offset offset = 0;
  };

  [[nodiscard]] const rules::RuleSet &rules() const { return rules_; }
  /// Where the token is written, if that is in one of the project's files.
  std::optional<Place> spelledAt(clang::SourceLocation location);
  /// Whether the code at `location` belongs to the project, also when a macro produced it.
  bool isInProject(clang::SourceLocation location);

  /// Records that the token at `location`, spelled `name`, refers to the vendor's entity or to another.
  void recordName(clang::SourceLocation location, std::string_view name, const NameUse &use);
  void observe(ObservationKind kind, clang::SourceRange range, std::string text = {});
  void recordEntry(clang::FileID file);
  void recordSkipped(clang::SourceRange range);

  /// The facts by source. Which branches were compiled counts only after a parse without errors.
  std::map<std::size_t, FileFacts> takeFacts(bool parsedCleanly);

private:
  std::optional<std::size_t> sourceOf(clang::FileID file);

  struct Inclusion {
    std::size_t source = 0;
    std::vector<std::pair<source::Offset, source::Offset>> skipped{};
  };

  const project::Project &project_;
  const rules::RuleSet &rules_;
  const clang::SourceManager &sources_;
  std::map<clang::FileID, std::optional<std::size_t>> sourceOfFile_;
  std::map<clang::FileID, Inclusion> inclusions_;
  std::map<std::size_t, FileFacts> facts_;
};

/// The name of the class or enumeration that `type` is or refers to; otherwise empty.
std::string_view tagName(clang::QualType type);

/// Records macros' uses and skipped branches while the unit is parsed.
void watchPreprocessor(clang::Preprocessor &preprocessor, FactRecorder &recorder);
/// Records what the project's declarations and expressions refer to.
void recordAst(clang::ASTContext &context, FactRecorder &recorder);
/// Its part that looks at types, overloads and values, for one global declaration.
void recordObservations(clang::Decl &declaration, FactRecorder &recorder);
/// Its part that finds conversions to half and bfloat16, likewise.
void recordNarrowConversions(clang::Decl &declaration, FactRecorder &recorder);
/// And its part that follows random numbers, through all of the project's global declarations.
void recordArgumentOrder(clang::ASTContext &context, const std::vector<clang::Decl *> &declarations,
                         FactRecorder &recorder);

} // namespace hipshift::frontend
