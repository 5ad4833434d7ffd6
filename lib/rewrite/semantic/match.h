#pragma once

#include "lib/frontend/fact_recorder.h"
#include "lib/rewrite/semantic/unit_index.h"

#include <clang/AST/ASTContext.h>

namespace hipshift::rewrite::semantic {

/// Where a rule is looking, and what it can do there.
class Match {
public:
  Match(clang::ASTContext &context, const std::vector<clang::Decl *> &declarations,
        frontend::FactRecorder &recorder)
      : context(context), recorder(recorder), index(declarations) {}

  clang::ASTContext &context;
  frontend::FactRecorder &recorder;
  const UnitIndex index;

  /// Null outside functions.
  const clang::FunctionDecl *function = nullptr;
  bool mayRunOnDevice = false;
  bool mayRunOnHost = true;
  /// Other instances of the template share this text.
  bool isInstance = false;

  /// The name of the vendor's function that a statement calls; otherwise empty.
  [[nodiscard]] llvm::StringRef vendorCall(const clang::Stmt &statement) const;
  /// An expression's bytes in the text that also holds `anchor`, be that a file or the body of a macro. Empty
  /// if there are none.
  [[nodiscard]] analysis::Span spanBeside(clang::SourceRange range, clang::SourceLocation anchor) const;
  [[nodiscard]] std::string textOf(analysis::Span span) const;

  void wrap(analysis::Span span, std::string before, std::string after, std::string support);
  /// Has the file that holds the token include a support header.
  void require(clang::SourceLocation token, std::string support);
  /// Puts `hipshift::source_for<To>(...)` around what is converted to `target`. False if there is no place
  /// for it, or no name for the type that is right wherever the text is used.
  bool convertAsCuda(const clang::Expr &operand, clang::QualType target, std::string support);
};

} // namespace hipshift::rewrite::semantic
