#include "lib/frontend/lowering.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Index/USRGeneration.h>
#include <llvm/Support/xxhash.h>

namespace hipshift::frontend {
namespace {

/// Lambdas and constexpr functions may run on the device without saying so; those count when device code
/// calls them.
class DeviceFunctionFinder : public clang::DynamicRecursiveASTVisitor {
public:
  DeviceFunctionFinder() { ShouldVisitTemplateInstantiations = true; }

  std::vector<const clang::FunctionDecl *> found;

  bool VisitFunctionDecl(clang::FunctionDecl *function) override {
    const auto *onDevice = function->getAttr<clang::CUDADeviceAttr>();
    if (function->hasAttr<clang::CUDAGlobalAttr>() || (onDevice != nullptr && !onDevice->isImplicit()))
      found.push_back(function);
    return true;
  }
  bool VisitLambdaExpr(clang::LambdaExpr *lambda) override {
    return VisitFunctionDecl(lambda->getCallOperator());
  }
};

} // namespace

analysis::Key keyOf(const clang::NamedDecl &declaration) {
  llvm::SmallString<256> name;
  clang::index::generateUSRForDecl(&declaration, name);
  // The lambdas of one function have no names to tell them apart, and one macro may make several.
  const clang::SourceManager &sources = declaration.getASTContext().getSourceManager();
  if (llvm::isa<clang::FunctionDecl>(declaration) && declaration.getParentFunctionOrMethod() != nullptr)
    for (clang::SourceLocation place = declaration.getLocation(); place.isValid();
         place = place.isMacroID() ? sources.getImmediateExpansionRange(place).getBegin()
                                   : clang::SourceLocation())
      name += " " + std::to_string(sources.getFileOffset(sources.getSpellingLoc(place)));
  // Two programs of one project may each have a kernel of this name.
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
      function != nullptr && function->hasAttr<clang::CUDAGlobalAttr>())
    name +=
        sources.getFilename(sources.getFileLoc(function->getFirstDecl()->getLocation())).rsplit('/').second;
  return static_cast<analysis::Key>(llvm::xxh3_64bits(name.str()));
}

void recordDeviceCode(const std::vector<clang::Decl *> &declarations, FactRecorder &recorder) {
  DeviceFunctionFinder finder;
  for (clang::Decl *declaration : declarations)
    finder.TraverseDecl(declaration);
  std::set<const clang::FunctionDecl *> done;
  for (std::vector<const clang::FunctionDecl *> &pending = finder.found; !pending.empty();) {
    const clang::FunctionDecl *function = pending.back()->getDefinition();
    pending.pop_back();
    if (function == nullptr || function->getBody() == nullptr || function->isDependentContext() ||
        !done.insert(function).second)
      continue;
    Lowering lowering(*function, recorder);
    recorder.code.merge({.functions = {{keyOf(*function), lowering.run()}}, .launches = {}, .callbacks = {}});
    pending.insert(pending.end(), lowering.callees.begin(), lowering.callees.end());
  }
}

} // namespace hipshift::frontend
