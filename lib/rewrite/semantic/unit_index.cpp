#include "lib/rewrite/semantic/unit_index.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hipshift::rewrite::semantic {
namespace {

class Indexer : public clang::DynamicRecursiveASTVisitor {
public:
  explicit Indexer(UnitIndex &index) : index_(index) { ShouldVisitTemplateInstantiations = true; }

  bool TraverseDecl(clang::Decl *declaration) override {
    const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->isDependentContext())
      return true;
    const llvm::SaveAndRestore inside(function_, function != nullptr ? function : function_);
    return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitStmt(clang::Stmt *statement) override {
    for (const clang::Stmt *child : statement->children())
      index_.parents[child] = statement;
    if (llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(statement)) {
      const auto *name = llvm::cast<clang::Expr>(statement);
      index_.uses[declarationNamedBy(*name)->getCanonicalDecl()].push_back({name, function_});
    }
    return true;
  }

private:
  UnitIndex &index_;
  const clang::FunctionDecl *function_ = nullptr;
};

} // namespace

UnitIndex::UnitIndex(const std::vector<clang::Decl *> &declarations) {
  Indexer indexer(*this);
  for (clang::Decl *declaration : declarations)
    indexer.TraverseDecl(declaration);
}

const std::vector<UnitIndex::Use> &UnitIndex::usesOf(const clang::Decl &declared) const {
  static const std::vector<Use> none;
  const auto found = uses.find(declared.getCanonicalDecl());
  return found != uses.end() ? found->second : none;
}

const clang::Stmt *UnitIndex::around(const clang::Stmt &statement) const {
  const clang::Stmt *parent = parents.lookup(&statement);
  while (llvm::isa_and_present<clang::ParenExpr, clang::CastExpr, clang::FullExpr,
                               clang::MaterializeTemporaryExpr>(parent))
    parent = parents.lookup(parent);
  return parent;
}

const clang::ValueDecl *declarationNamedBy(const clang::Expr &expression) {
  if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(expression.IgnoreParenCasts()))
    return name->getDecl();
  const auto *member = llvm::dyn_cast<clang::MemberExpr>(expression.IgnoreParenCasts());
  return member != nullptr ? member->getMemberDecl() : nullptr;
}

const clang::ValueDecl *declarationAddressedBy(const clang::Expr &expression) {
  const auto *address = llvm::dyn_cast<clang::UnaryOperator>(expression.IgnoreParenCasts());
  return address != nullptr && address->getOpcode() == clang::UO_AddrOf
             ? declarationNamedBy(*address->getSubExpr())
             : nullptr;
}

std::vector<const clang::Stmt *> partsOf(const clang::Stmt *statement) {
  std::vector<const clang::Stmt *> parts;
  if (statement != nullptr)
    parts.push_back(statement);
  for (std::size_t next = 0; next < parts.size(); ++next)
    for (const clang::Stmt *child : parts[next]->children())
      if (child != nullptr)
        parts.push_back(child);
  return parts;
}

} // namespace hipshift::rewrite::semantic
