// Each of CUDA's libraries has a type for its handle, and most of ROCm's are `void *`.
//   (cublasLtHandle_t)blas  ->  (hipblasLtHandle_t)hipshiftBlasLtHandleOf(blas)
// Overloads and specialisations that tell handles apart would merge, so the program is marked as needing
// distinct types; lib/rewrite/passes/distinct_handles.cpp gives them.

#include "lib/rewrite/semantic/rules.h"

#include <clang/AST/DeclTemplate.h>

namespace hipshift::rewrite::semantic {
namespace {

/// The struct behind any number of pointers and references.
std::string_view pointedTag(clang::QualType type) {
  type = type.getNonReferenceType();
  if (!type->isPointerType())
    return {};
  while (type->isPointerType())
    type = type->getPointeeType();
  return frontend::tagName(type);
}

void keepDistinct(clang::QualType type, Match &match) {
  if (const std::string_view tag = pointedTag(type); tag.starts_with("cublas") ||
                                                     tag.starts_with("cusolver") ||
                                                     tag.starts_with("cusparse") || tag.ends_with("jInfo"))
    match.recorder.traits.insert("distinct " + std::string(tag));
}

void keepDistinct(llvm::ArrayRef<clang::TemplateArgument> arguments, Match &match) {
  for (const clang::TemplateArgument &argument : arguments)
    if (argument.getKind() == clang::TemplateArgument::Type)
      keepDistinct(argument.getAsType(), match);
}

void compareOverloads(const clang::FunctionDecl &function, Match &match) {
  for (const clang::NamedDecl *found :
       function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName())) {
    const clang::FunctionDecl *other = found->getAsFunction();
    for (unsigned place = 0;
         other != nullptr && place < std::min(other->getNumParams(), function.getNumParams()); ++place) {
      const clang::QualType own = function.getParamDecl(place)->getType();
      const clang::QualType rival = other->getParamDecl(place)->getType().getNonReferenceType();
      if (pointedTag(own) != pointedTag(rival) && (rival->isPointerType() || rival->isDependentType()))
        keepDistinct(own, match);
    }
  }
}

} // namespace

void borrowedHandle(const clang::Stmt &statement, Match &match) {
  const auto *cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement);
  if (cast == nullptr || pointedTag(cast->getType()) != "cublasLtContext")
    return;
  const clang::Expr *operand = cast->getSubExpr()->IgnoreParenCasts();
  if (pointedTag(operand->getType()) != "cublasContext")
    return;
  const analysis::Span span = match.spanBeside(operand->getSourceRange(), cast->getBeginLoc());
  if (span.end != 0 && cast->isPRValue() && !cast->getType()->getPointeeType()->isPointerType())
    match.wrap(span, "hipshiftBlasLtHandleOf(", ")", "blas_lt.h");
  else
    match.recorder.report("merged-types", cast->getBeginLoc(),
                          "a cuBLAS handle is used as a cuBLASLt handle, which ROCm does not allow");
}

void handleOverloads(const clang::Decl &declaration, Match &match) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    if (function->getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization &&
        function->getTemplateSpecializationArgs() != nullptr)
      keepDistinct(function->getTemplateSpecializationArgs()->asArray(), match);
    else if (!function->isTemplateInstantiation() &&
             llvm::any_of(function->parameters(),
                          [](const auto *each) { return !pointedTag(each->getType()).empty(); }))
      compareOverloads(*function, match);
  } else if (const auto *special = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration)) {
    // An instance counts too: its template may ask which type it has, or keep something for each.
    keepDistinct(special->getTemplateArgs().asArray(), match);
  }
}

} // namespace hipshift::rewrite::semantic
