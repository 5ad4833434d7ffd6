#include "lib/frontend/lowering.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/xxhash.h>

namespace hipshift::frontend {
namespace {

using analysis::Node;
using analysis::Op;

Node negation(Node value) {
  return nodeOf(Op::Binary, analysis::Equal, std::move(value), Node{Op::Constant, 0});
}

Node arithmetic(clang::BinaryOperatorKind kind, clang::QualType type, Node left, Node right) {
  using namespace analysis;
  static const std::map<clang::BinaryOperatorKind, Operator> operators = {
      {clang::BO_Add, Add},        {clang::BO_Sub, Subtract},  {clang::BO_Mul, Multiply},
      {clang::BO_Div, Divide},     {clang::BO_Rem, Remainder}, {clang::BO_Shl, ShiftLeft},
      {clang::BO_Shr, ShiftRight}, {clang::BO_And, And},       {clang::BO_Or, Or},
      {clang::BO_Xor, Xor},        {clang::BO_EQ, Equal},      {clang::BO_NE, Equal},
      {clang::BO_LT, Less},        {clang::BO_GE, Less},       {clang::BO_GT, Less},
      {clang::BO_LE, Less}};
  if (type->isPointerType())
    return nodeOf(Op::Element, 0, std::move(left),
                  kind == clang::BO_Sub
                      ? nodeOf(Op::Binary, Subtract, Node{Op::Constant, 0}, std::move(right))
                      : std::move(right));
  if (kind == clang::BO_GT || kind == clang::BO_LE)
    std::swap(left, right);
  const auto found = operators.find(kind);
  Node result = nodeOf(found != operators.end() ? Op::Binary : Op::Computed,
                       found != operators.end() ? found->second : 0, std::move(left), std::move(right));
  return kind == clang::BO_NE || kind == clang::BO_GE || kind == clang::BO_LE ? negation(std::move(result))
                                                                              : result;
}

void addVariablesIn(const clang::Stmt *statement, std::vector<const clang::VarDecl *> &found) {
  if (const auto *name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(statement))
    if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
        variable != nullptr && variable->isLocalVarDecl())
      found.push_back(variable);
  if (statement != nullptr)
    for (const clang::Stmt *child : statement->children())
      addVariablesIn(child, found);
}

/// The expression that a wrapper of Clang's stands for; null if it is no wrapper.
const clang::Expr *wrappedBy(const clang::Expr &written) {
  if (const auto *property = llvm::dyn_cast<clang::PseudoObjectExpr>(&written))
    return property->getResultExpr();
  if (const auto *opaque = llvm::dyn_cast<clang::OpaqueValueExpr>(&written))
    return opaque->getSourceExpr();
  if (const auto *argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&written))
    return argument->getExpr();
  if (const auto *initial = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&written))
    return initial->getExpr();
  if (const auto *full = llvm::dyn_cast<clang::FullExpr>(&written))
    return full->getSubExpr();
  if (const auto *bound = llvm::dyn_cast<clang::CXXBindTemporaryExpr>(&written))
    return bound->getSubExpr();
  if (const auto *list = llvm::dyn_cast<clang::InitListExpr>(&written);
      list != nullptr && list->getNumInits() == 1 && (list->isGLValue() || list->getType()->isScalarType()))
    return list->getInit(0);
  return written.IgnoreParens() != &written ? written.IgnoreParens() : nullptr;
}

} // namespace

/// A local variable's key is its place in the source, so that it is the same in every unit that compiles the
/// function.
Node Lowering::local(clang::SourceLocation declared, std::string_view name) {
  const clang::SourceManager &sources = context_.getSourceManager();
  return {Op::Local, static_cast<analysis::Key>(llvm::xxh3_64bits(
                         std::string(name) + " " +
                         std::to_string(sources.getFileOffset(sources.getSpellingLoc(declared))) + " " +
                         std::to_string(sources.getFileOffset(sources.getExpansionLoc(declared)))))};
}

Node Lowering::local(const clang::ValueDecl &variable) {
  const auto *parameter = llvm::dyn_cast<clang::ParmVarDecl>(&variable);
  // The members of a pack share their name and their place.
  return local(variable.getLocation(),
               variable.getNameAsString() +
                   (parameter != nullptr ? std::to_string(parameter->getFunctionScopeIndex()) : ""));
}

/// In a lambda, that of the method around it.
Node Lowering::thisPointer() {
  const clang::Decl *owner = function_.getNonClosureContext();
  return nodeOf(Op::Load, 0, local((owner != nullptr ? owner : &function_)->getLocation(), "this"));
}

Node Lowering::name(const clang::DeclRefExpr &written) {
  const clang::ValueDecl &declared = *written.getDecl();
  if (const auto *binding = llvm::dyn_cast<clang::BindingDecl>(&declared))
    return value(binding->getBinding());
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declared);
  if (variable == nullptr)
    return {Op::Computed};
  const bool isDynamic = variable->hasAttr<clang::CUDASharedAttr>() && variable->hasExternalStorage();
  Node address =
      variable->hasLocalStorage() && !isSharedShownAsLocal(*variable)
          ? local(*variable)
          : Node{Op::Global, isDynamic ? analysis::Key{analysis::DynamicShared} : keyOf(*variable)};
  return variable->getType()->isReferenceType() ? nodeOf(Op::Load, 0, std::move(address)) : address;
}

Node Lowering::read(const clang::Expr &lvalue) {
  const auto *assignment = llvm::dyn_cast<clang::BinaryOperator>(lvalue.IgnoreParens());
  const auto *step = llvm::dyn_cast<clang::UnaryOperator>(lvalue.IgnoreParens());
  if ((assignment != nullptr && assignment->isAssignmentOp()) ||
      (step != nullptr && step->isIncrementDecrementOp()))
    return value(&lvalue);
  if (const auto *choice = llvm::dyn_cast<clang::ConditionalOperator>(lvalue.IgnoreParens()))
    return branch(lvalue, value(choice->getCond()),
                  [&](bool holds) { return read(holds ? *choice->getTrueExpr() : *choice->getFalseExpr()); });
  return nodeOf(lvalue.getType().isVolatileQualified() ? Op::Poll : Op::Load, 0, value(&lvalue));
}

Node Lowering::cast(const clang::CastExpr &written) {
  const clang::Expr &operand = *written.getSubExpr();
  const clang::QualType type = written.getType();
  if (written.getCastKind() == clang::CK_LValueToRValue)
    return read(operand);
  if (written.getCastKind() == clang::CK_IntegralToBoolean ||
      written.getCastKind() == clang::CK_PointerToBoolean)
    return negation(negation(value(&operand)));
  const bool changesValue = written.isPRValue() &&
                            !context_.hasSameUnqualifiedType(type, operand.getType()) &&
                            (type->isFloatingType() || operand.getType()->isFloatingType() ||
                             (type->isIntegerType() && context_.getTypeSize(type) < 32));
  return changesValue ? nodeOf(Op::Computed, 0, value(&operand)) : value(&operand);
}

Node Lowering::unary(const clang::UnaryOperator &written) {
  const clang::Expr &operand = *written.getSubExpr();
  if (written.isIncrementDecrementOp()) {
    const Node step{Op::Constant, written.isIncrementOp() ? 1 : -1};
    Node store = nodeOf(Op::Store, 0, value(&operand),
                        arithmetic(clang::BO_Add, operand.getType(), read(operand), step));
    return written.isPrefix() ? store : arithmetic(clang::BO_Sub, operand.getType(), std::move(store), step);
  }
  if (written.getOpcode() == clang::UO_LNot)
    return negation(value(&operand));
  if (written.getOpcode() == clang::UO_Minus || written.getOpcode() == clang::UO_Not)
    return nodeOf(Op::Binary, analysis::Subtract,
                  Node{Op::Constant, written.getOpcode() == clang::UO_Not ? -1 : 0}, value(&operand));
  return value(&operand);
}

Node Lowering::binary(const clang::BinaryOperator &written) {
  const clang::Expr *left = written.getLHS();
  const clang::Expr *right = written.getRHS();
  if (written.isLogicalOp())
    return branch(written, value(left), [&](bool holds) {
      return holds == (written.getOpcode() == clang::BO_LAnd) ? value(right)
                                                              : Node{Op::Constant, holds ? 1 : 0};
    });
  if (written.isCompoundAssignmentOp())
    return nodeOf(Op::Store, 0, value(left),
                  arithmetic(clang::BinaryOperator::getOpForCompoundAssignment(written.getOpcode()),
                             left->getType(), read(*left), value(right)));
  if (written.isAssignmentOp() || written.isCommaOp())
    return nodeOf(written.isCommaOp() ? Op::Sequence : Op::Store, 0, value(left), value(right));
  if (written.isAdditiveOp() && right->getType()->isPointerType() && written.getType()->isPointerType())
    std::swap(left, right);
  return arithmetic(written.getOpcode(), written.getType(), value(left), value(right));
}

Node Lowering::branch(const clang::Stmt &written, Node condition, const std::function<Node(bool)> &arm) {
  if (condition.op == Op::Constant)
    return arm(condition.value != 0);
  Node lowered = nodeOf(Op::If, 0, std::move(condition), arm(true), arm(false));
  lowered.place = recorder_.placeOf(written.getBeginLoc());
  return lowered;
}

Node Lowering::temporary(const clang::Expr &written) {
  const Node address = local(written.getExprLoc(), written.getStmtClassName());
  return nodeOf(Op::Sequence, 0, Node{Op::Declare, address.value}, initialise(address, written), address);
}

Node Lowering::initialise(const Node &address, const clang::Expr &with) {
  if (const clang::Expr *inner = wrappedBy(with))
    return initialise(address, *inner);
  if (const auto *converted = llvm::dyn_cast<clang::CastExpr>(&with);
      converted != nullptr && with.isPRValue() && with.getType()->isRecordType())
    return initialise(address, *converted->getSubExpr());
  Node lowered;
  if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(&with)) {
    const clang::CXXConstructorDecl &constructor = *construction->getConstructor();
    if (constructor.isTrivial())
      return construction->getNumArgs() == 0 ? lowered
                                             : nodeOf(Op::Store, 0, address, read(*construction->getArg(0)));
    lowered.parts.push_back(address);
    for (const clang::Expr *argument : construction->arguments())
      lowered.parts.push_back(value(argument));
    return call(constructor, std::move(lowered.parts));
  }
  const auto *list = llvm::dyn_cast<clang::InitListExpr>(&with);
  if (list == nullptr)
    return nodeOf(Op::Store, 0, address, value(&with));
  const clang::CXXRecordDecl *record = with.getType()->getAsCXXRecordDecl();
  std::vector<const clang::FieldDecl *> fields;
  if (record != nullptr && record->getNumBases() == 0)
    fields.assign(record->field_begin(), record->field_end());
  for (unsigned index = 0; index < list->getNumInits(); ++index)
    lowered.parts.push_back(initialise(index < fields.size()
                                           ? nodeOf(Op::Field, keyOf(*fields[index]), address)
                                           : nodeOf(Op::Element, 0, address, Node{Op::Constant, index}),
                                       *list->getInit(index)));
  return lowered;
}

Node Lowering::value(const clang::Expr *written) {
  if (written == nullptr || written->isValueDependent() || written->containsErrors())
    return {Op::Computed};
  if (const clang::Expr *inner = wrappedBy(*written))
    return value(inner);
  if (clang::Expr::EvalResult result; written->isPRValue() &&
                                      written->getType()->isIntegralOrEnumerationType() &&
                                      written->EvaluateAsInt(result, context_)) {
    Node constant{Op::Constant, static_cast<std::int64_t>(result.Val.getInt().extOrTrunc(64).getZExtValue())};
    std::vector<const clang::VarDecl *> variables;
    addVariablesIn(written, variables);
    for (const clang::VarDecl *variable : variables)
      constant.parts.push_back(local(*variable));
    return constant;
  }
  if (const auto *converted = llvm::dyn_cast<clang::CastExpr>(written))
    return cast(*converted);
  if (const auto *reference = llvm::dyn_cast<clang::DeclRefExpr>(written))
    return name(*reference);
  if (const auto *operation = llvm::dyn_cast<clang::BinaryOperator>(written))
    return binary(*operation);
  if (const auto *operation = llvm::dyn_cast<clang::UnaryOperator>(written))
    return unary(*operation);
  if (const auto *called = llvm::dyn_cast<clang::CallExpr>(written))
    return call(*called);
  if (const auto *element = llvm::dyn_cast<clang::ArraySubscriptExpr>(written))
    return nodeOf(Op::Element, 0, value(element->getBase()), value(element->getIdx()));
  if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(written)) {
    Node field = nodeOf(Op::Field, keyOf(*member->getMemberDecl()), value(member->getBase()));
    return member->getMemberDecl()->getType()->isReferenceType() ? nodeOf(Op::Load, 0, std::move(field))
                                                                 : field;
  }
  if (const auto *choice = llvm::dyn_cast<clang::ConditionalOperator>(written))
    return branch(*written, value(choice->getCond()),
                  [&](bool holds) { return value(holds ? choice->getTrueExpr() : choice->getFalseExpr()); });
  if (const auto *materialised = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(written))
    return temporary(*materialised->getSubExpr());
  if (llvm::isa<clang::CXXConstructExpr, clang::InitListExpr>(written))
    return nodeOf(Op::Load, 0, temporary(*written));
  if (const auto *statements = llvm::dyn_cast<clang::StmtExpr>(written))
    return block(statements->getSubStmt());
  if (llvm::isa<clang::CXXThisExpr>(written))
    return thisPointer();
  Node computed{Op::Computed};
  if (const auto *lambda = llvm::dyn_cast<clang::LambdaExpr>(written)) {
    // It uses the variables that it captures in their place.
    for (const clang::LambdaCapture &capture : lambda->captures())
      if (lambda->isInitCapture(&capture))
        computed.parts.push_back(
            initialise(local(*capture.getCapturedVar()),
                       *llvm::cast<clang::VarDecl>(capture.getCapturedVar())->getInit()));
    return computed;
  }
  for (const clang::Stmt *child : written->children())
    computed.parts.push_back(value(llvm::dyn_cast_or_null<clang::Expr>(child)));
  return computed;
}

} // namespace hipshift::frontend
