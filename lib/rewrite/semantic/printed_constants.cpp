// hipBLAS numbers its constants otherwise than cuBLAS, which shows where a program prints one.
//   printf("%d", transa)  ->  printf("%d", hipshiftBlasNumber(transa))

#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {
namespace {

bool isRenumbered(clang::QualType type) {
  const auto *enumeration = type->getAsEnumDecl();
  const auto *name = enumeration != nullptr ? enumeration->getTypedefNameForAnonDecl() : nullptr;
  return name != nullptr && llvm::is_contained({"cublasOperation_t", "cublasFillMode_t", "cublasDiagType_t",
                                                "cublasSideMode_t", "cublasStatus_t"},
                                               name->getName());
}

/// The first argument that is printed, or else one past the last.
unsigned firstPrinted(const clang::CallExpr &call) {
  const clang::FunctionDecl *callee = call.getDirectCallee();
  if (callee != nullptr && callee->isVariadic())
    return callee->getNumParams();
  const bool isInsertion = callee != nullptr && callee->getOverloadedOperator() == clang::OO_LessLess &&
                           frontend::tagName(callee->getReturnType()) == "basic_ostream";
  return isInsertion ? 1 : call.getNumArgs();
}

} // namespace

void printedConstants(const clang::Stmt &statement, Match &match) {
  const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
  // A macro's text may also print other libraries' statuses, and so may a template's.
  if (call == nullptr || call->getEndLoc().isMacroID())
    return;
  const auto isAlwaysOfItsType = [&](const clang::Expr &value) {
    return !match.isInstance || (llvm::isa<clang::MemberExpr>(value) &&
                                 value.getType()->getAs<clang::SubstTemplateTypeParmType>() == nullptr);
  };
  for (unsigned place = firstPrinted(*call); place < call->getNumArgs(); ++place)
    if (const clang::Expr *value = call->getArg(place)->IgnoreParenCasts();
        isRenumbered(value->getType()) && isAlwaysOfItsType(*value))
      if (const analysis::Span span = match.spanBeside(value->getSourceRange(), call->getEndLoc());
          span.end != 0)
        match.wrap(span, "hipshiftBlasNumber(", ")", "blas.h");
}

} // namespace hipshift::rewrite::semantic
