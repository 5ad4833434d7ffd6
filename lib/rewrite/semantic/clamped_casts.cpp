// On the device, CUDA clamps a number that the integer type cannot hold. AMD's instructions do so only for 32
// bits.
//   (long long)x  ->  (long long)hipshift::source_for<long long>(x)

#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {
namespace {

bool isNeverNegative(const clang::Expr &written, const Match &match) {
  const clang::Expr &value = *written.IgnoreParens();
  const auto holds = [&](const clang::Expr *operand) { return isNeverNegative(*operand, match); };
  if (clang::Expr::EvalResult result; value.EvaluateAsRValue(result, match.context))
    return result.Val.isInt() ? result.Val.getInt().isNonNegative()
                              : result.Val.isFloat() && !result.Val.getFloat().isNegative();
  if (value.getType()->isUnsignedIntegerType())
    return true;
  if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&value))
    return holds(cast->getSubExpr());
  if (const auto *operation = llvm::dyn_cast<clang::BinaryOperator>(&value))
    return llvm::is_contained({clang::BO_Add, clang::BO_Mul, clang::BO_Div}, operation->getOpcode()) &&
           holds(operation->getLHS()) && holds(operation->getRHS());
  if (const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(declarationNamedBy(value)))
    return variable->getType().isConstQualified() && variable->hasInit() &&
           !llvm::isa<clang::ParmVarDecl>(variable) && holds(variable->getInit());
  const llvm::StringRef name = match.vendorCall(value);
  if (llvm::is_contained({"__saturatef", "fabs", "fabsf", "sqrt", "sqrtf", "exp", "expf"}, name))
    return true;
  if (llvm::is_contained({"fmax", "fmaxf", "max"}, name))
    return llvm::any_of(llvm::cast<clang::CallExpr>(value).arguments(), holds);
  return llvm::is_contained({"fmin", "fminf", "min", "floorf", "ceilf", "rintf", "roundf"}, name) &&
         llvm::all_of(llvm::cast<clang::CallExpr>(value).arguments(), holds);
}

} // namespace

void clampedCasts(const clang::Stmt &statement, Match &match) {
  const auto *cast = llvm::dyn_cast<clang::CastExpr>(&statement);
  if (cast == nullptr || !match.mayRunOnDevice || !cast->getType()->isIntegerType() ||
      cast->getType()->isBooleanType())
    return;
  const clang::QualType target = cast->getType();
  const std::uint64_t bits = match.context.getTypeSize(target);
  const clang::Expr *operand = cast->getSubExpr();
  std::string support = "casts.h";
  if (const auto *conversion = llvm::dyn_cast<clang::CXXMemberCallExpr>(operand);
      conversion != nullptr && cast->getCastKind() == clang::CK_UserDefinedConversion) {
    operand = conversion->getImplicitObjectArgument()->IgnoreImpCasts();
    const std::string_view from = frontend::tagName(operand->getType());
    if (from != "__half" && from != "__nv_bfloat16")
      return;
    support = from == "__half" ? "half.h" : "bfloat16.h";
  } else if (cast->getCastKind() != clang::CK_FloatingToIntegral || bits == 32 ||
             operand->isEvaluatable(match.context) ||
             // Narrower types go through 32 bits, which are unsigned in CUDA where the type is.
             (bits < 32 && (target->isSignedIntegerType() || isNeverNegative(*operand, match)))) {
    return;
  }
  if (!match.convertAsCuda(*operand, target, support))
    match.recorder.report("unchecked", operand->getExprLoc(),
                          "if this is outside the range of " + target.getCanonicalType().getAsString() +
                              ", CUDA clamps it and AMD does not");
}

} // namespace hipshift::rewrite::semantic
