#include "lib/rewrite/semantic/known_values.h"

#include <clang/Basic/SourceManager.h>

namespace hipshift::rewrite::semantic {
namespace {

constexpr std::size_t mostValues = 64;
constexpr int mostSteps = 2000;

std::optional<std::int64_t> applied(clang::BinaryOperatorKind kind, std::uint64_t left, std::uint64_t right) {
  switch (kind) {
  case clang::BO_Add:
    return left + right;
  case clang::BO_Sub:
    return left - right;
  case clang::BO_Mul:
    return left * right;
  case clang::BO_Div:
    return right != 0 ? std::optional(left / right) : std::nullopt;
  case clang::BO_Shl:
    return left << (right % 64);
  case clang::BO_Shr:
    return left >> (right % 64);
  case clang::BO_And:
    return left & right;
  default:
    return std::nullopt;
  }
}

KnownValues
combined(const KnownValues &left, const KnownValues &right,
         const std::function<std::optional<std::int64_t>(std::int64_t, std::int64_t)> &operation) {
  KnownValues result{{}, left.areAll && right.areAll, left.isQueried || right.isQueried};
  for (const std::int64_t first : left.some)
    for (const std::int64_t second : right.some) {
      const std::optional<std::int64_t> value = operation(first, second);
      result.add(value ? KnownValues{{*value}, true} : KnownValues());
    }
  return result;
}

class ValueFinder {
public:
  explicit ValueFinder(const Match &match) : match_(match) {}

  KnownValues of(const clang::Expr &written, unsigned dimension = 0) {
    const clang::Expr &expression = *written.IgnoreParens();
    if (++steps_ > mostSteps || expression.isValueDependent())
      return {};
    const bool isInteger = expression.getType()->isIntegralOrEnumerationType();
    if (clang::Expr::EvalResult result; isInteger && expression.EvaluateAsInt(result, match_.context))
      return {{static_cast<std::int64_t>(result.Val.getInt().extOrTrunc(64).getZExtValue())}, true};
    KnownValues values = ofComputed(expression, dimension);
    if (const std::uint64_t bits = isInteger ? match_.context.getTypeSize(expression.getType()) : 64;
        bits < 64)
      for (const std::int64_t value : std::exchange(values.some, {}))
        values.some.insert(
            llvm::APSInt(llvm::APInt(64, value).trunc(bits), expression.getType()->isUnsignedIntegerType())
                .getExtValue());
    return values;
  }

private:
  KnownValues ofComputed(const clang::Expr &expression, unsigned dimension) {
    if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&expression))
      return cast->getType()->isFloatingType() ? KnownValues() : of(*cast->getSubExpr(), dimension);
    if (expression.IgnoreImplicit() != &expression)
      return of(*expression.IgnoreImplicit(), dimension);
    if (const auto *argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&expression))
      return of(*argument->getExpr(), dimension);
    if (const auto *made = llvm::dyn_cast<clang::CXXConstructExpr>(&expression);
        made != nullptr && made->getNumArgs() > 0)
      return made->getNumArgs() == 3 ? of(*made->getArg(dimension)) : of(*made->getArg(0), dimension);
    if (const auto *operation = llvm::dyn_cast<clang::BinaryOperator>(&expression))
      return combined(of(*operation->getLHS()), of(*operation->getRHS()),
                      [&](std::int64_t left, std::int64_t right) {
                        return applied(operation->getOpcode(), left, right);
                      });
    if (const auto *choice = llvm::dyn_cast<clang::ConditionalOperator>(&expression)) {
      KnownValues values = of(*choice->getTrueExpr(), dimension);
      values.add(of(*choice->getFalseExpr(), dimension));
      values.isQueried = values.isQueried || of(*choice->getCond()).isQueried;
      return values;
    }
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&expression))
      return ofResult(*call, dimension);
    if (const auto *element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&expression))
      return ofElements(*element->getBase());
    const clang::ValueDecl *named = declarationNamedBy(expression);
    if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(&expression)) {
      const std::string_view owner = frontend::tagName(member->getBase()->getType());
      if (owner == "dim3")
        return of(*member->getBase(), llvm::cast<clang::FieldDecl>(named)->getFieldIndex());
      return {.some = {},
              .isQueried = named->getNameAsString().starts_with("sharedMemPer") ||
                           named->getNameAsString() == "maxGridSize"};
    }
    const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(named);
    if (variable == nullptr || !following_.insert(variable).second)
      return {};
    KnownValues values = ofVariable(*variable, expression, dimension);
    following_.erase(variable);
    return values;
  }

  KnownValues ofElements(const clang::Expr &array) {
    const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(declarationNamedBy(array));
    const auto *list =
        llvm::dyn_cast_or_null<clang::InitListExpr>(variable != nullptr ? variable->getInit() : nullptr);
    if (list == nullptr)
      return {.some = {}, .isQueried = of(array).isQueried};
    KnownValues values{{}, variable->getType().isConstQualified()};
    for (const clang::Expr *element : list->inits())
      values.add(of(*element));
    return values;
  }

  KnownValues ofResult(const clang::CallExpr &call, unsigned dimension) {
    if (const llvm::StringRef name = match_.vendorCall(call);
        (name == "min" || name == "max") && call.getNumArgs() == 2)
      return combined(of(*call.getArg(0)), of(*call.getArg(1)), [&](std::int64_t left, std::int64_t right) {
        return name == "min" ? std::min(left, right) : std::max(left, right);
      });
    const clang::Stmt *body = call.getDirectCallee() != nullptr ? call.getDirectCallee()->getBody() : nullptr;
    KnownValues values{{}, body != nullptr};
    // Its parameters are those of this call, and of no other.
    calls_.push_back(&call);
    for (const clang::Stmt *part : partsOf(body))
      if (const auto *result = llvm::dyn_cast<clang::ReturnStmt>(part);
          result != nullptr && result->getRetValue() != nullptr)
        values.add(of(*result->getRetValue(), dimension));
    calls_.pop_back();
    return values;
  }

  KnownValues ofParameter(const clang::ParmVarDecl &parameter, unsigned dimension) {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(parameter.getDeclContext());
    if (function == nullptr)
      return {};
    const auto ofArgument = [&](const clang::CallExpr *call) {
      const unsigned place =
          parameter.getFunctionScopeIndex() +
          (llvm::isa_and_present<clang::CXXOperatorCallExpr>(call) && function->isCXXInstanceMember() ? 1
                                                                                                      : 0);
      const bool isCallOfIt = call != nullptr && call->getDirectCallee() != nullptr &&
                              call->getDirectCallee()->getCanonicalDecl() == function->getCanonicalDecl();
      return isCallOfIt && place < call->getNumArgs() ? of(*call->getArg(place), dimension) : KnownValues();
    };
    if (!calls_.empty() && calls_.back()->getDirectCallee() != nullptr &&
        calls_.back()->getDirectCallee()->getCanonicalDecl() == function->getCanonicalDecl()) {
      const clang::CallExpr *call = calls_.back();
      calls_.pop_back();
      following_.erase(&parameter);
      KnownValues values = ofArgument(call);
      calls_.push_back(call);
      return values;
    }
    // Other units can call what a header declares.
    const auto &calls = match_.index.usesOf(*function);
    KnownValues values{{},
                       !calls.empty() && match_.context.getSourceManager().isInMainFile(
                                             function->getFirstDecl()->getLocation())};
    for (const UnitIndex::Use &use : calls)
      values.add(ofArgument(llvm::dyn_cast_or_null<clang::CallExpr>(match_.index.around(*use.name))));
    return values;
  }

  /// The values that a `for` gives its counter, where the limit and the step are known.
  KnownValues ofCounter(const clang::Expr &step, KnownValues values) {
    const auto *loop = llvm::dyn_cast_or_null<clang::ForStmt>(match_.index.around(step));
    const auto *test =
        llvm::dyn_cast_or_null<clang::BinaryOperator>(loop != nullptr ? loop->getCond() : nullptr);
    const auto *compound = llvm::dyn_cast<clang::CompoundAssignOperator>(&step);
    if (test == nullptr || (test->getOpcode() != clang::BO_LT && test->getOpcode() != clang::BO_LE) ||
        values.some.size() != 1)
      return {};
    const KnownValues limit = of(*test->getRHS());
    const KnownValues by = compound != nullptr ? of(*compound->getRHS()) : KnownValues{{1}, true};
    if (limit.some.empty() || by.some.size() != 1)
      return {.some = {}, .isQueried = limit.isQueried};
    const std::int64_t last = *limit.some.rbegin() - (test->getOpcode() == clang::BO_LT ? 1 : 0);
    const auto kind = compound != nullptr
                          ? clang::BinaryOperator::getOpForCompoundAssignment(compound->getOpcode())
                          : clang::BO_Add;
    for (int round = 0; round < mostSteps; ++round) {
      const std::int64_t next = applied(kind, *values.some.rbegin(), *by.some.begin()).value_or(0);
      if (next > last || next <= *values.some.rbegin())
        return {values.some, limit.areAll && next > last};
      values.add({{next}, true});
    }
    return {};
  }

  [[nodiscard]] bool isInLoopOrLambda(const clang::Stmt *inner) const {
    while (inner != nullptr && !llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt,
                                          clang::CXXForRangeStmt, clang::LambdaExpr>(inner))
      inner = match_.index.parents.lookup(inner);
    return inner != nullptr;
  }

  KnownValues ofVariable(const clang::VarDecl &variable, const clang::Expr &read, unsigned dimension) {
    const auto *parameter = llvm::dyn_cast<clang::ParmVarDecl>(&variable);
    KnownValues values = parameter != nullptr ? ofParameter(*parameter, dimension)
                         : variable.hasInit() ? of(*variable.getInit(), dimension)
                                              : KnownValues{{}, true};
    values.areAll = values.areAll && (variable.isLocalVarDeclOrParm() || !variable.isExternallyVisible());
    for (const UnitIndex::Use &use : match_.index.usesOf(variable)) {
      // What happens to it after it has been read does not count.
      if (use.name == &read && variable.hasLocalStorage() && !isInLoopOrLambda(&read))
        break;
      const clang::Stmt *name = use.name;
      if (const auto *member = llvm::dyn_cast_or_null<clang::MemberExpr>(match_.index.around(*name))) {
        const auto *field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
        if (field == nullptr || field->getFieldIndex() != dimension)
          continue;
        name = member;
      }
      values.add(givenBy(*name, values, name == use.name ? dimension : 0));
    }
    return values;
  }

  /// What one use of a variable may put in it.
  KnownValues givenBy(const clang::Stmt &name, const KnownValues &soFar, unsigned dimension) {
    const clang::Stmt *user = match_.index.parents.lookup(&name);
    const auto *cast = llvm::dyn_cast_or_null<clang::ImplicitCastExpr>(user);
    if (cast != nullptr && (cast->isPRValue() || cast->getType().isConstQualified()))
      return {{}, true};
    const auto *unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(user);
    if (llvm::isa_and_present<clang::CompoundAssignOperator>(user) ||
        (unary != nullptr && unary->isIncrementOp()))
      return ofCounter(*llvm::cast<clang::Expr>(user), soFar);
    if (const auto *assignment = llvm::dyn_cast_or_null<clang::BinaryOperator>(user))
      return of(*assignment->getRHS(), dimension);
    if (const auto *assignment = llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(user);
        assignment != nullptr && assignment->getOperator() == clang::OO_Equal)
      return of(*assignment->getArg(1), dimension);
    const clang::Stmt *call = unary != nullptr ? match_.index.around(*unary) : nullptr;
    const llvm::StringRef query = call != nullptr ? match_.vendorCall(*call) : "";
    return {.some = {},
            .isQueried = query.ends_with("DeviceGetAttribute") || query.contains("OccupancyAvailable")};
  }

  const Match &match_;
  int steps_ = 0;
  std::set<const clang::VarDecl *> following_;
  std::vector<const clang::CallExpr *> calls_;
};

} // namespace

void KnownValues::add(const KnownValues &other) {
  some.insert(other.some.begin(), other.some.end());
  areAll = areAll && other.areAll;
  isQueried = isQueried || other.isQueried;
  // The rules ask for the largest.
  while (some.size() > mostValues)
    some.erase(some.begin());
}

KnownValues knownValuesOf(const clang::Expr &expression, const Match &match, unsigned dimension) {
  return ValueFinder(match).of(expression, dimension);
}

LaunchSizes launchSizesOf(const clang::Stmt &statement, const Match &match) {
  if (const auto *launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&statement))
    if (const clang::CallExpr *sizes = launch->getConfig(); sizes != nullptr && sizes->getNumArgs() > 2)
      return {sizes->getArg(0), sizes->getArg(1), sizes->getArg(2)};
  const llvm::StringRef name = match.vendorCall(statement);
  const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
  if ((name == "cudaLaunchKernel" || name == "cudaLaunchCooperativeKernel") && call->getNumArgs() > 4)
    return {call->getArg(1), call->getArg(2), call->getArg(4)};
  return {};
}

} // namespace hipshift::rewrite::semantic
