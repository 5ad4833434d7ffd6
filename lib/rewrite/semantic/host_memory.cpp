// Kernels that use the host's memory. Some atomic operations on it can be dropped on AMD, so the passes must
// know whether there is any. And memory that was registered has another address on the device.
//   scale<<<1, 64>>>(registered)  ->  scale<<<1, 64>>>(hipshift::device_pointer(registered))

#include "lib/rewrite/semantic/rules.h"

#include <clang/AST/Attr.h>

namespace hipshift::rewrite::semantic {
namespace {

/// The use of a pointer, past any offset that is added to it.
const clang::Stmt *userOf(const clang::Stmt &pointer, const Match &match) {
  const clang::Stmt *user = match.index.around(pointer);
  const auto *sum = llvm::dyn_cast_or_null<clang::BinaryOperator>(user);
  const auto *address = llvm::dyn_cast_or_null<clang::UnaryOperator>(
      llvm::isa_and_present<clang::ArraySubscriptExpr, clang::MemberExpr>(user) ? match.index.around(*user)
                                                                                : nullptr);
  if (address != nullptr && address->getOpcode() == clang::UO_AddrOf)
    return userOf(*address, match);
  return sum != nullptr && sum->isAdditiveOp() ? userOf(*sum, match) : user;
}

/// Whether a variable is only allocated, read and written by the host, copied and freed.
bool onlyStages(const clang::ValueDecl *variable, const Match &match, int depth = 0) {
  const auto *local = llvm::dyn_cast_or_null<clang::VarDecl>(variable);
  return local != nullptr && depth < 4 && local->isLocalVarDeclOrParm() &&
         !local->getType()->isReferenceType() &&
         llvm::all_of(
             match.index.usesOf(*local),
             [&](const UnitIndex::Use &use) {
               const clang::Stmt *user = userOf(*use.name, match);
               const auto *call = llvm::dyn_cast_or_null<clang::CallExpr>(user);
               if (const auto *unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(user);
                   unary != nullptr && unary->getOpcode() == clang::UO_AddrOf)
                 return match.index.around(*unary) != nullptr &&
                        match.vendorCall(*match.index.around(*unary)).contains("Host");
               if (call == nullptr)
                 return llvm::isa_and_present<clang::ArraySubscriptExpr, clang::MemberExpr,
                                              clang::UnaryOperator, clang::IfStmt>(user);
               if (const llvm::StringRef name = match.vendorCall(*call); !name.empty())
                 return !name.contains("GetDevicePointer");
               const clang::FunctionDecl *callee =
                   call->getDirectCallee() != nullptr ? call->getDirectCallee()->getDefinition() : nullptr;
               return callee != nullptr && !callee->hasAttr<clang::CUDAGlobalAttr>() &&
                      llvm::all_of(callee->parameters(), [&](const clang::ParmVarDecl *parameter) {
                        return !parameter->getType()->isPointerType() ||
                               onlyStages(parameter, match, depth + 1);
                      });
             });
}

/// The variable that an argument such as `data`, `data + n`, `&data[n]` or `vector.data()` is made from.
const clang::ValueDecl *variableBehind(const clang::Expr &argument) {
  const clang::Expr *inner = argument.IgnoreParenCasts();
  if (const auto *sum = llvm::dyn_cast<clang::BinaryOperator>(inner))
    return variableBehind(*sum->getLHS());
  if (const auto *address = llvm::dyn_cast<clang::UnaryOperator>(inner))
    return variableBehind(*address->getSubExpr());
  if (const auto *element = llvm::dyn_cast<clang::ArraySubscriptExpr>(inner))
    return variableBehind(*element->getBase());
  if (const auto *method = llvm::dyn_cast<clang::CXXMemberCallExpr>(inner))
    return variableBehind(*method->getImplicitObjectArgument());
  return declarationNamedBy(*inner);
}

/// Follows a registered pointer through the calls that it is passed to.
void translateInLaunches(const clang::ValueDecl &registered, Match &match,
                         std::set<const clang::ValueDecl *> &seen) {
  if (!seen.insert(&registered).second)
    return;
  for (const UnitIndex::Use &use : match.index.usesOf(registered)) {
    const clang::Stmt *user = match.index.around(*use.name);
    while (llvm::isa_and_present<clang::Expr>(user) &&
           (!llvm::isa<clang::CallExpr>(user) || llvm::isa<clang::CXXMemberCallExpr>(user)))
      user = match.index.around(*user);
    const auto *call = llvm::dyn_cast_or_null<clang::CallExpr>(user);
    for (unsigned place = 0; call != nullptr && place < call->getNumArgs(); ++place) {
      const clang::Expr &argument = *call->getArg(place);
      const clang::FunctionDecl *callee =
          call->getDirectCallee() != nullptr ? call->getDirectCallee()->getDefinition() : nullptr;
      if (!argument.getType()->isPointerType() || variableBehind(argument) != &registered)
        continue;
      if (const analysis::Span span = match.spanBeside(argument.getSourceRange(), call->getEndLoc());
          llvm::isa<clang::CUDAKernelCallExpr>(call) && span.end != 0)
        match.wrap(span, "hipshift::device_pointer(", ")", "host_memory.h");
      else if (callee != nullptr && place < callee->getNumParams())
        translateInLaunches(*callee->getParamDecl(place), match, seen);
    }
  }
}

} // namespace

void hostMemory(const clang::Stmt &statement, Match &match) {
  const auto *expression = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
  const llvm::StringRef name = match.vendorCall(statement);
  const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
  const bool pins =
      llvm::is_contained({"cudaMallocHost", "cudaHostAlloc", "cuMemHostAlloc", "cuMemAllocHost_v2"}, name);
  if (name.contains("Managed") || name.contains("HostRegister") || name.contains("HostGetDevicePointer") ||
      (expression != nullptr && expression->getDecl()->hasAttr<clang::HIPManagedAttr>()) ||
      (pins && !onlyStages(declarationAddressedBy(*call->getArg(0)), match)))
    match.recorder.traits.emplace("host-memory-in-kernels");
  if (clang::Expr::EvalResult added;
      name == "atomicAdd" && call->getArg(1)->EvaluateAsInt(added, match.context) && added.Val.getInt() == 0)
    match.recorder.traits.emplace("reads-by-adding");
  if (name == "atomicAdd" && call->getType()->isRealFloatingType())
    match.recorder.traits.emplace("adds-floats-atomically");
  std::set<const clang::ValueDecl *> seen;
  if (const clang::ValueDecl *registered =
          name == "cudaHostRegister" ? variableBehind(*call->getArg(0)) : nullptr)
    translateInLaunches(*registered, match, seen);
}

} // namespace hipshift::rewrite::semantic
