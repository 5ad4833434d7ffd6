// Finds the conversions to half and bfloat16 that HIP's classes lack, or round otherwise than CUDA's.

#include "lib/frontend/fact_recorder.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/SaveAndRestore.h>

#include <bit>

namespace hipshift::frontend {
namespace {

enum class InHip { Same, Missing, RoundsTwice };

/// Of a constructor or an assignment.
InHip compareWithHip(const clang::CXXMethodDecl &conversion) {
  if (conversion.getNumParams() != 1)
    return InHip::Same;
  const llvm::StringRef target = conversion.getParent()->getName();
  const clang::QualType source = conversion.getParamDecl(0)->getType();
  const std::string_view sourceName = tagName(source);
  if ((target == "__half" && sourceName == "__nv_bfloat16") ||
      (target == "__nv_bfloat16" && sourceName == "__half"))
    return InHip::Missing;
  if (target != "__nv_bfloat16" || !source->isArithmeticType())
    return InHip::Same;
  const std::uint64_t bits = conversion.getASTContext().getTypeSize(source);
  if (source->isIntegerType() && bits == 64)
    return InHip::Missing;
  return bits == (source->isIntegerType() ? 32 : 64) ? InHip::RoundsTwice : InHip::Same;
}

bool isInstantiation(const clang::Decl *declaration) {
  if (const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration))
    return function->isTemplateInstantiation();
  if (const auto *record = llvm::dyn_cast_or_null<clang::CXXRecordDecl>(declaration))
    return clang::isTemplateInstantiation(record->getTemplateSpecializationKind());
  return llvm::isa_and_present<clang::VarTemplateSpecializationDecl>(declaration);
}

class ConversionObserver : public clang::DynamicRecursiveASTVisitor {
public:
  ConversionObserver(clang::ASTContext &context, FactRecorder &recorder)
      : context_(context), recorder_(recorder) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(clang::Decl *declaration) override {
    const llvm::SaveAndRestore inside(inTemplate_, inTemplate_ || isInstantiation(declaration));
    return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitExplicitCastExpr(clang::ExplicitCastExpr *cast) override {
    cast_ = cast;
    return true;
  }

  bool VisitCXXConstructExpr(clang::CXXConstructExpr *construction) override {
    if (construction->getNumArgs() == 1)
      observe(*construction->getConstructor(), *construction->getArg(0), construction);
    return true;
  }

  bool VisitCXXOperatorCallExpr(clang::CXXOperatorCallExpr *call) override {
    if (const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call->getDirectCallee());
        method != nullptr && call->getOperator() == clang::OO_Equal)
      observe(*method, *call->getArg(1), nullptr);
    return true;
  }

private:
  /// Only the name in a cast is the right type in every instantiation of a template.
  [[nodiscard]] std::string writtenType(const clang::CXXConstructExpr *construction) const {
    if (cast_ == nullptr || cast_->getSubExpr()->IgnoreImplicit() != construction)
      return {};
    const clang::SourceRange name = cast_->getTypeInfoAsWritten()->getTypeLoc().getSourceRange();
    if (name.getBegin() != name.getEnd())
      return {};
    return clang::Lexer::getSourceText(clang::CharSourceRange::getTokenRange(name),
                                       context_.getSourceManager(), context_.getLangOpts())
        .str();
  }

  /// Rounding twice goes wrong only where the first rounding moves a number onto a tie.
  [[nodiscard]] bool isHarmlessConstant(const clang::Expr &operand) const {
    clang::Expr::EvalResult result;
    if (operand.isValueDependent() || !operand.EvaluateAsRValue(result, context_))
      return false;
    const double value = result.Val.isInt()
                             ? result.Val.getInt().roundToDouble(result.Val.getInt().isSigned())
                             : result.Val.getFloat().convertToDouble();
    const auto rounded = static_cast<float>(value);
    return rounded == value || (std::bit_cast<std::uint32_t>(rounded) & 0xffffU) != 0x8000U;
  }

  /// `construction` is null for an assignment.
  void observe(const clang::CXXMethodDecl &conversion, const clang::Expr &operand,
               const clang::CXXConstructExpr *construction) {
    const InHip inHip = compareWithHip(conversion);
    if (inHip == InHip::Same)
      return;
    std::string target = inTemplate_ ? writtenType(construction) : conversion.getParent()->getNameAsString();
    // A macro's text may serve other types too.
    if (operand.getBeginLoc().isMacroID() || operand.getEndLoc().isMacroID())
      target.clear();
    if (inHip == InHip::Missing || (!target.empty() && !isHarmlessConstant(operand)))
      recorder_.observe(ObservationKind::NarrowConversion, operand.getSourceRange(), target);
  }

  clang::ASTContext &context_;
  FactRecorder &recorder_;
  bool inTemplate_ = false;
  /// The cast that was visited last, which comes just before its construction.
  const clang::ExplicitCastExpr *cast_ = nullptr;
};

} // namespace

void recordNarrowConversions(clang::Decl &declaration, FactRecorder &recorder) {
  ConversionObserver(declaration.getASTContext(), recorder).TraverseDecl(&declaration);
}

} // namespace hipshift::frontend
