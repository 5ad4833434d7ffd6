// HIP converts neither between half and bfloat16 nor from a 64-bit integer to bfloat16, and rounds an int or
// a double twice on its way there. The function that mends this passes every other pair of types through, so
// a template or a macro stays right for all its uses.
//   static_cast<T>(count)  ->  static_cast<T>(hipshift::source_for<T>(count))

#include "lib/rewrite/semantic/rules.h"

#include <bit>

namespace hipshift::rewrite::semantic {
namespace {

enum class InHip { Same, Missing, RoundsTwice };

/// Of a constructor or an assignment.
InHip compareWithHip(const clang::CXXMethodDecl &conversion) {
  if (conversion.getNumParams() != 1)
    return InHip::Same;
  const llvm::StringRef target = conversion.getParent()->getName();
  const clang::QualType source = conversion.getParamDecl(0)->getType();
  const std::string_view sourceName = frontend::tagName(source);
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

/// Rounding twice goes wrong only where the first rounding moves a number onto a tie.
bool isHarmlessConstant(const clang::Expr &operand, const clang::ASTContext &context) {
  clang::Expr::EvalResult result;
  if (!operand.EvaluateAsRValue(result, context))
    return false;
  const double value = result.Val.isInt() ? result.Val.getInt().roundToDouble(result.Val.getInt().isSigned())
                                          : result.Val.getFloat().convertToDouble();
  const auto rounded = static_cast<float>(value);
  return rounded == value || (std::bit_cast<std::uint32_t>(rounded) & 0xffffU) != 0x8000U;
}

void mendConversion(const clang::CXXMethodDecl &conversion, const clang::Expr &operand, Match &match) {
  const InHip inHip = compareWithHip(conversion);
  if (inHip == InHip::Same || (inHip == InHip::RoundsTwice && isHarmlessConstant(operand, match.context)) ||
      match.convertAsCuda(operand, match.context.getCanonicalTagType(conversion.getParent()), "bfloat16.h"))
    return;
  if (inHip == InHip::Missing)
    match.recorder.report("narrow-conversion", operand.getBeginLoc(),
                          "HIP lacks this conversion to half or bfloat16");
  else
    match.recorder.report("unchecked", operand.getBeginLoc(), "HIP rounds this twice on its way to bfloat16");
}

} // namespace

void narrowConversions(const clang::Stmt &statement, Match &match) {
  if (const auto *made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
      made != nullptr && made->getNumArgs() == 1)
    mendConversion(*made->getConstructor(), *made->getArg(0), match);
  if (const auto *call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement);
      call != nullptr && call->getOperator() == clang::OO_Equal)
    if (const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call->getDirectCallee()))
      mendConversion(*method, *call->getArg(1), match);
}

} // namespace hipshift::rewrite::semantic
