#pragma once

#include "lib/frontend/ast_rules.h"
#include "lib/frontend/repairs.h"
#include "lib/project/project.h"

#include <clang/Basic/SourceLocation.h>

#include <map>

namespace clang {
class ASTContext;
class Decl;
class NamedDecl;
class Preprocessor;
class QualType;
class VarDecl;
} // namespace clang

// The bridge from Clang's locations to a project's files.
namespace hipshift::frontend {

class FactRecorder {
public:
  FactRecorder(const project::Project &project, const rules::RuleSet &rules,
               const clang::SourceManager &sources, const Repairs &repairs)
      : project_(project), rules_(rules), sources_(sources), repairs_(repairs) {}

  std::set<std::string> traits;
  analysis::Code code;

  struct Place {
    std::size_t source = 0;
    source::Offset offset = 0;
  };

  [[nodiscard]] const rules::RuleSet &rules() const { return rules_; }
  [[nodiscard]] const source::TokenizedText &tokensOf(std::size_t source) const {
    return *project_.sources[source].tokens;
  }
  /// Where the token is written, if that is in one of the project's files.
  std::optional<Place> spelledAt(clang::SourceLocation location);
  /// Whether the code at `location` belongs to the project, also when a macro produced it.
  bool isInProject(clang::SourceLocation location);
  /// The bytes from one token to another, as they are written in one source; otherwise an empty span.
  analysis::Span spanOf(clang::SourceLocation first, clang::SourceLocation last);
  /// The token at `location`, or the use of the macro that made it.
  analysis::Span placeOf(clang::SourceLocation location);

  FileFacts &factsOf(std::size_t source) { return facts_[source]; }
  void report(std::string_view id, clang::SourceLocation location, std::string message);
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
  const Repairs &repairs_;
  std::map<clang::FileID, std::optional<std::size_t>> sourceOfFile_;
  std::map<clang::FileID, Inclusion> inclusions_;
  std::map<std::size_t, FileFacts> facts_;
};

/// The name of the class or enumeration that `type` is or refers to; otherwise empty.
std::string_view tagName(clang::QualType type);

/// Records macros' uses and skipped branches while the unit is parsed.
void watchPreprocessor(clang::Preprocessor &preprocessor, FactRecorder &recorder);
/// The same in every unit.
analysis::Key keyOf(const clang::NamedDecl &declaration);

/// Records what the project's declarations and expressions refer to, and returns the global ones.
std::vector<clang::Decl *> recordAst(clang::ASTContext &context, FactRecorder &recorder);
/// Its part that looks at types, overloads and values, for one global declaration.
void recordObservations(clang::Decl &declaration, FactRecorder &recorder);
/// Records the device functions among the declarations, and all that they call, for lib/analysis.
void recordDeviceCode(const std::vector<clang::Decl *> &declarations, FactRecorder &recorder);

/// A __shared__ variable with a constructor, which Clang takes only as a local one.
bool isSharedShownAsLocal(const clang::VarDecl &variable);

} // namespace hipshift::frontend
