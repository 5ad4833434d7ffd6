#include "lib/frontend/fact_recorder.h"
#include "lib/rules/rules.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>

namespace hipshift::frontend {
namespace {

class NameVisitor : public clang::DynamicRecursiveASTVisitor {
public:
  explicit NameVisitor(FactRecorder &recorder) : recorder_(recorder) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitNamedDecl(clang::NamedDecl *declaration) override {
    // A using-declaration names its target; it does not declare something new.
    if (const auto *usingDeclaration = llvm::dyn_cast<clang::UsingDecl>(declaration)) {
      for (const clang::UsingShadowDecl *shadow : usingDeclaration->shadows())
        record(declaration->getLocation(), shadow);
      return true;
    }
    return record(declaration->getLocation(), declaration);
  }
  bool VisitDeclRefExpr(clang::DeclRefExpr *reference) override {
    return record(reference->getLocation(), reference->getDecl());
  }
  bool VisitMemberExpr(clang::MemberExpr *access) override {
    return record(access->getMemberLoc(), access->getMemberDecl());
  }
  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc type) override {
    return record(type.getNameLoc(), type.getDecl());
  }
  bool VisitTagTypeLoc(clang::TagTypeLoc type) override { return record(type.getNameLoc(), type.getDecl()); }
  bool TraverseConstructorInitializer(clang::CXXCtorInitializer *initializer) override {
    if (initializer->isWritten() && initializer->isMemberInitializer())
      record(initializer->getMemberLocation(), initializer->getMember());
    return clang::DynamicRecursiveASTVisitor::TraverseConstructorInitializer(initializer);
  }

private:
  /// The vendor's names are global and first declared outside the project, which may declare them again.
  bool isVendors(const clang::NamedDecl *declaration) {
    const clang::DeclContext *scope = declaration->getDeclContext();
    if (llvm::isa<clang::EnumDecl>(scope))
      scope = scope->getParent();
    return scope->getRedeclContext()->isTranslationUnit() &&
           !recorder_.isInProject(declaration->getCanonicalDecl()->getLocation());
  }

  /// "Struct.member" for a field of one of the vendor's structs, named by its tag or else its typedef.
  std::string vendorMember(const clang::NamedDecl *declaration) {
    const auto *field = llvm::dyn_cast<clang::FieldDecl>(declaration);
    if (field == nullptr || !isVendors(field->getParent()))
      return {};
    const clang::NamedDecl *owner = field->getParent()->getTypedefNameForAnonDecl();
    return (owner != nullptr ? owner : field->getParent())->getNameAsString() + "." +
           field->getNameAsString();
  }

  bool record(clang::SourceLocation location, const clang::NamedDecl *found) {
    const clang::NamedDecl *declaration = found->getUnderlyingDecl();
    // C declares a function by calling it, which says nothing of whose it is.
    if (declaration->getIdentifier() == nullptr ||
        (declaration->isImplicit() && llvm::isa<clang::FunctionDecl>(declaration)))
      return true;
    const std::string_view name = declaration->getName();
    NameUse use;
    if (std::string member = vendorMember(declaration); recorder_.rules().member(member) != nullptr)
      use.member = std::move(member);
    else if (recorder_.rules().name(name) == nullptr)
      return true;
    use.vendor = !use.member.empty() || isVendors(declaration);
    use.program = !use.vendor;
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
      use.signatures = {(function->hasAttr<clang::CUDADeviceAttr>() ? "" : "host ") +
                        function->getType().getAsString()};
    recorder_.recordName(location, name, use);
    return true;
  }

  FactRecorder &recorder_;
};

} // namespace

std::vector<clang::Decl *> recordAst(clang::ASTContext &context, FactRecorder &recorder) {
  NameVisitor visitor(recorder);
  std::vector<clang::Decl *> own;
  // What is precompiled is never the project's, and stays on disk.
  for (clang::Decl *declaration : context.getTranslationUnitDecl()->noload_decls())
    if (recorder.isInProject(declaration->getLocation())) {
      visitor.TraverseDecl(declaration);
      recordObservations(*declaration, recorder);
      own.push_back(declaration);
    }
  return own;
}

} // namespace hipshift::frontend
