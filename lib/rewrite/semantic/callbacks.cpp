// CUDA forbids calls of the runtime in a stream's callback, and they often work. On ROCm they deadlock. This
// gives lib/analysis the callbacks and the host's call graph.

#include "lib/rewrite/semantic/rules.h"
#include "lib/rules/rules.h"

#include <clang/AST/DeclTemplate.h>

namespace hipshift::rewrite::semantic {
namespace {

using Functions = std::vector<const clang::FunctionDecl *>;

/// The project's destructors that run when an object ends: also those of its members, and of what a container
/// holds.
void addDestructorsOf(clang::QualType type, Functions &found, std::set<const clang::Type *> &seen) {
  const clang::CXXRecordDecl *record =
      type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || record->hasTrivialDestructor() ||
      !seen.insert(type.getCanonicalType().getTypePtr()).second)
    return;
  if (record->getDestructor() != nullptr)
    found.push_back(record->getDestructor());
  for (const clang::FieldDecl *field : record->fields())
    addDestructorsOf(field->getType(), found, seen);
  for (const clang::CXXBaseSpecifier &base : record->bases())
    addDestructorsOf(base.getType(), found, seen);
  if (const auto *container = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
      container != nullptr && container->isInStdNamespace())
    for (const clang::TemplateArgument &argument : container->getTemplateArgs().asArray())
      if (argument.getKind() == clang::TemplateArgument::Type)
        addDestructorsOf(argument.getAsType(), found, seen);
}

Functions calledBy(const clang::Stmt &statement) {
  Functions found;
  std::set<const clang::Type *> seen;
  if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
      call != nullptr && call->getDirectCallee() != nullptr)
    found.push_back(call->getDirectCallee());
  if (const auto *made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
    found.push_back(made->getConstructor());
    addDestructorsOf(made->getType(), found, seen);
  }
  if (const auto *deletion = llvm::dyn_cast<clang::CXXDeleteExpr>(&statement))
    addDestructorsOf(deletion->getDestroyedType(), found, seen);
  return found;
}

const clang::FunctionDecl *functionIn(const clang::Expr &argument) {
  for (const clang::Stmt *part : partsOf(&argument)) {
    if (const auto *lambda = llvm::dyn_cast<clang::LambdaExpr>(part))
      return lambda->getCallOperator();
    const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(part);
    if (const auto *function =
            llvm::dyn_cast_or_null<clang::FunctionDecl>(name != nullptr ? name->getDecl() : nullptr))
      return function;
    if (const auto *variable =
            llvm::dyn_cast_or_null<clang::VarDecl>(name != nullptr ? name->getDecl() : nullptr);
        variable != nullptr && variable->hasInit() && !llvm::is_contained(partsOf(variable->getInit()), name))
      return functionIn(*variable->getInit());
  }
  return nullptr;
}

/// The function that a statement hands to a stream or a graph.
const clang::Expr *callbackGivenBy(const clang::Stmt &statement, const Match &match) {
  if (const llvm::StringRef name = match.vendorCall(statement);
      name.ends_with("LaunchHostFunc") || name.ends_with("StreamAddCallback"))
    return llvm::cast<clang::CallExpr>(statement).getArg(1);
  const auto *assignment = llvm::dyn_cast<clang::BinaryOperator>(&statement);
  const auto *field = llvm::dyn_cast_or_null<clang::FieldDecl>(
      assignment != nullptr && assignment->isAssignmentOp() ? declarationNamedBy(*assignment->getLHS())
                                                            : nullptr);
  return field != nullptr && field->getName() == "fn" &&
                 field->getParent()->getName().contains("HostNodeParams")
             ? assignment->getRHS()
             : nullptr;
}

} // namespace

void callbacks(const clang::Stmt &statement, Match &match) {
  if (match.function == nullptr || !match.mayRunOnHost)
    return;
  analysis::Code &code = match.recorder.code;
  if (const clang::Expr *given = callbackGivenBy(statement, match))
    if (const clang::FunctionDecl *callback = functionIn(*given))
      code.callbacks[match.recorder.placeOf(given->getBeginLoc())] = frontend::keyOf(*callback);

  const llvm::StringRef name =
      llvm::isa<clang::CUDAKernelCallExpr>(statement) ? "cudaLaunchKernel" : match.vendorCall(statement);
  const rules::Rule *rule = name.starts_with("cu") ? match.recorder.rules().name(name) : nullptr;
  const bool callsRuntime = rule != nullptr && (rule->library == "runtime" || rule->library == "driver") &&
                            !name.contains("GetError") && !name.ends_with("LastError");
  Functions callees = calledBy(statement);
  std::erase_if(callees, [&](const clang::FunctionDecl *callee) {
    return !match.recorder.isInProject(callee->getLocation());
  });
  if (!callsRuntime && callees.empty())
    return;
  analysis::Function &caller = code.functions[frontend::keyOf(*match.function)];
  caller.name = match.function->getNameAsString();
  if (callsRuntime)
    caller.runtimeCall = name;
  else if (!match.mayRunOnDevice)
    for (const clang::FunctionDecl *callee : callees)
      caller.callees.insert(frontend::keyOf(*callee));
}

} // namespace hipshift::rewrite::semantic
