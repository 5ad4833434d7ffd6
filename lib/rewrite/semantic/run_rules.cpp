#include "lib/rewrite/semantic/run_rules.h"

#include "lib/rewrite/semantic/rules.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hipshift::rewrite::semantic {
namespace {

template <class Attribute> bool says(const clang::FunctionDecl &function) {
  return function.hasAttr<Attribute>() && !function.getAttr<Attribute>()->isImplicit();
}

class RuleRunner : public clang::DynamicRecursiveASTVisitor {
public:
  explicit RuleRunner(Match &match) : match_(match) { ShouldVisitTemplateInstantiations = true; }

  bool TraverseDecl(clang::Decl *declaration) override {
    const auto traverse = [&] { return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration); };
    const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    return function == nullptr ? traverse() : function->isDependentContext() || within(*function, traverse);
  }

  bool TraverseLambdaExpr(clang::LambdaExpr *lambda) override {
    clang::FunctionTemplateDecl *generic = lambda->getDependentCallOperator();
    if (generic == nullptr)
      return within(*lambda->getCallOperator(),
                    [&] { return clang::DynamicRecursiveASTVisitor::TraverseLambdaExpr(lambda); });
    return llvm::all_of(generic->specializations(),
                        [&](clang::FunctionDecl *instance) { return TraverseDecl(instance); });
  }

  bool VisitStmt(clang::Stmt *statement) override {
    if (const auto *expression = llvm::dyn_cast<clang::Expr>(statement);
        expression == nullptr || !expression->isInstantiationDependent())
      for (const auto rule : statementRules)
        rule(*statement, match_);
    return true;
  }

  bool VisitDecl(clang::Decl *declaration) override {
    if (!declaration->isTemplated() && !declaration->isInvalidDecl())
      for (const auto rule : declarationRules)
        rule(*declaration, match_);
    return true;
  }

private:
  /// A lambda that does not say where it runs does so where it is written.
  bool within(const clang::FunctionDecl &function, const std::function<bool()> &traverse) {
    const bool isForDevice = says<clang::CUDADeviceAttr>(function) || says<clang::CUDAGlobalAttr>(function);
    const bool inherits = !isForDevice && function.getParentFunctionOrMethod() != nullptr;
    const llvm::SaveAndRestore inFunction(match_.function, &function);
    const llvm::SaveAndRestore onDevice(match_.mayRunOnDevice,
                                        inherits ? match_.mayRunOnDevice : isForDevice);
    const llvm::SaveAndRestore onHost(match_.mayRunOnHost,
                                      inherits ? match_.mayRunOnHost
                                               : !isForDevice || says<clang::CUDAHostAttr>(function));
    const llvm::SaveAndRestore inInstance(match_.isInstance,
                                          match_.isInstance || function.isTemplateInstantiation());
    return traverse();
  }

  Match &match_;
};

} // namespace

void runRules(clang::ASTContext &context, const std::vector<clang::Decl *> &declarations,
              frontend::FactRecorder &recorder) {
  Match match(context, declarations, recorder);
  RuleRunner runner(match);
  for (clang::Decl *declaration : declarations)
    runner.TraverseDecl(declaration);
}

} // namespace hipshift::rewrite::semantic
