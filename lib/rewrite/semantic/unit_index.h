#pragma once

#include <clang/AST/ExprCXX.h>

#include <map>

namespace hipshift::rewrite::semantic {

/// Who uses what, in the project's part of one unit.
struct UnitIndex {
  explicit UnitIndex(const std::vector<clang::Decl *> &declarations);

  struct Use {
    /// The name of a variable, a field or a function.
    const clang::Expr *name = nullptr;
    const clang::FunctionDecl *function = nullptr;
  };

  /// In the order of the text.
  [[nodiscard]] const std::vector<Use> &usesOf(const clang::Decl &declared) const;
  /// The expression or statement around one, without the parentheses and casts between them.
  [[nodiscard]] const clang::Stmt *around(const clang::Stmt &statement) const;

  std::map<const clang::Decl *, std::vector<Use>> uses;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> parents;
};

/// The variable, field or function that an expression names, behind parentheses and casts; otherwise null.
const clang::ValueDecl *declarationNamedBy(const clang::Expr &expression);
/// The same for `&name`.
const clang::ValueDecl *declarationAddressedBy(const clang::Expr &expression);
/// The statement and all within it.
std::vector<const clang::Stmt *> partsOf(const clang::Stmt *statement);

} // namespace hipshift::rewrite::semantic
