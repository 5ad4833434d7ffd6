// What passes need to know of types, overloads and values, and cannot see in tokens.

#include "lib/frontend/fact_recorder.h"
#include "lib/rules/rules.h"
#include "lib/source/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

namespace hipshift::frontend {
namespace {

using clang::FunctionDecl;

bool isDevicePointer(clang::QualType type) {
  for (const auto *alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>())
    if (alias->getDecl()->getName() == "CUdeviceptr")
      return true;
  return false;
}

bool isAddedMath(const FunctionDecl &function) {
  if (function.getIdentifier() == nullptr || function.hasAttr<clang::CUDADeviceAttr>() ||
      !function.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return false;
  llvm::StringRef name = function.getName();
  if (name != "normcdf")
    name.consume_back("f");
  return llvm::is_contained(
      {"rsqrt", "rcbrt", "sinpi", "cospi", "sincospi", "normcdf", "normcdfinv", "erfinv", "erfcinv", "erfcx"},
      name);
}

bool isVectorOperator(const FunctionDecl *function) {
  return function->isOverloadedOperator() && !llvm::isa<clang::CXXMethodDecl>(function) &&
         llvm::all_of(function->parameters(), [](const clang::ParmVarDecl *parameter) {
           return source::isVectorTypeName(tagName(parameter->getType())) ||
                  parameter->getType().getNonReferenceType()->isArithmeticType();
         });
}

/// Whether `function` takes the driver's result type where an overload of it takes the runtime's.
bool isDriverTwin(const FunctionDecl *function) {
  const auto takesDriverResult = [](const clang::ParmVarDecl *parameter) {
    return tagName(parameter->getType()) == "cudaError_enum";
  };
  const auto becomeOne = [&](const clang::ParmVarDecl *own, const clang::ParmVarDecl *other) {
    return takesDriverResult(own) ? tagName(other->getType()) == "cudaError"
                                  : own->getType().getCanonicalType() == other->getType().getCanonicalType();
  };
  return function->getIdentifier() != nullptr && llvm::any_of(function->parameters(), takesDriverResult) &&
         llvm::any_of(function->getDeclContext()->getRedeclContext()->lookup(function->getDeclName()),
                      [&](const clang::NamedDecl *found) {
                        const auto *other = llvm::dyn_cast<FunctionDecl>(found);
                        return other != nullptr &&
                               std::ranges::equal(function->parameters(), other->parameters(), becomeOne);
                      });
}

/// Whether its port has a constructor that does anything. The support headers' classes for libcu++ have none.
bool needsConstructing(clang::QualType type) {
  const clang::CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() ||
      record->getQualifiedNameAsString().starts_with("cuda::"))
    return false;
  return record->hasUserProvidedDefaultConstructor() || record->hasInClassInitializer() ||
         record->isDynamicClass() ||
         llvm::any_of(record->bases(), [](const auto &base) { return needsConstructing(base.getType()); }) ||
         llvm::any_of(record->fields(),
                      [](const auto *field) { return needsConstructing(field->getType()); });
}

class Observer : public clang::DynamicRecursiveASTVisitor {
public:
  Observer(clang::ASTContext &context, FactRecorder &recorder) : context_(context), recorder_(recorder) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitNamedDecl(clang::NamedDecl *declaration) override {
    if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        variable != nullptr && isSharedShownAsLocal(*variable) && needsConstructing(variable->getType()))
      recorder_.observe(ObservationKind::SharedWithConstructor, variable->getLocation());
    const rules::Rule *reserved = declaration->getIdentifier() != nullptr
                                      ? recorder_.rules().reservedName(declaration->getName())
                                      : nullptr;
    if (reserved == nullptr || llvm::isa<clang::UsingDecl>(declaration))
      return true;
    const clang::DeclContext *scope = declaration->getDeclContext();
    // HIP's few unprefixed typedefs, such as uchar, are repeated by programs with the same meaning.
    const bool mayRepeat =
        llvm::isa<clang::TypedefNameDecl>(declaration) && !declaration->getName().starts_with("hip");
    if (reserved->hip == "macro" || (scope->getRedeclContext()->isTranslationUnit() && !mayRepeat))
      recorder_.observe(ObservationKind::ReservedName, declaration->getLocation(),
                        declaration->getNameAsString());
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *function) override {
    if (isVectorOperator(function) && !function->isTemplateInstantiation())
      recorder_.observe(ObservationKind::VectorOperator, function->getLocation());
    if (overloadsVendors(function))
      recorder_.observe(ObservationKind::OwnOverload, function->getLocation());
    if (isDriverTwin(function))
      recorder_.observe(ObservationKind::DriverOverload, function->getLocation());
    if (function->doesThisDeclarationHaveABody() && isVendorsInterface(function))
      recorder_.observe(ObservationKind::DefinedVendorFunction, function->getLocation(),
                        function->getNameAsString());
    return true;
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr *reference) override {
    const auto *function = llvm::dyn_cast<FunctionDecl>(reference->getDecl());
    if (function != nullptr && reference != callee_ && isVendorsInterface(function))
      recorder_.observe(ObservationKind::FunctionAddress, writtenName(reference->getLocation()),
                        std::to_string(function->getNumParams()));
    if (function == nullptr || function->getIdentifier() == nullptr ||
        !recorder_.isInProject(function->getLocation()))
      return true;
    if (isDriverTwin(function))
      recorder_.observe(ObservationKind::DriverOverload, reference->getLocation(),
                        function->getReturnType().getCanonicalType().getAsString());
    else if (llvm::any_of(function->parameters(),
                          [](const auto *parameter) { return tagName(parameter->getType()) == "cudaError"; }))
      recorder_.observe(ObservationKind::RuntimeOverload, reference->getLocation());
    return true;
  }

  bool VisitCXXOperatorCallExpr(clang::CXXOperatorCallExpr *call) override {
    const FunctionDecl *callee = call->getDirectCallee();
    if (callee != nullptr && !recorder_.isInProject(callee->getLocation()) && callee->getNumParams() == 2 &&
        llvm::is_contained({clang::OO_Less, clang::OO_LessEqual, clang::OO_Greater, clang::OO_GreaterEqual},
                           call->getOperator()))
      if (const std::string type(tagName(callee->getParamDecl(0)->getType()));
          type.starts_with("__half") || type == "__nv_bfloat162")
        recorder_.observe(ObservationKind::HalfComparison, call->getOperatorLoc(), type);
    if (callee == nullptr || !isVectorOperator(callee) || !recorder_.isInProject(callee->getLocation()))
      return true;
    if (callee->isTemplateInstantiation())
      recorder_.observe(ObservationKind::TemplateVectorOperator, call->getOperatorLoc());
    for (unsigned index = 0; index < call->getNumArgs(); ++index) {
      const clang::Expr *written = call->getArg(index)->IgnoreImplicit();
      const clang::QualType wanted = callee->getParamDecl(index)
                                         ->getType()
                                         .getNonReferenceType()
                                         .getCanonicalType()
                                         .getUnqualifiedType();
      if (wanted->isArithmeticType() && !context_.hasSameUnqualifiedType(written->getType(), wanted))
        recorder_.observe(ObservationKind::ConvertedOperand, written->getSourceRange(), wanted.getAsString());
    }
    return true;
  }

  bool VisitCallExpr(clang::CallExpr *call) override {
    callee_ = call->getCallee()->IgnoreParenImpCasts();
    const FunctionDecl *callee = call->getDirectCallee();
    if (callee != nullptr && isAddedMath(*callee) && !recorder_.isInProject(callee->getLocation()))
      recorder_.observe(ObservationKind::HostMath, call->getExprLoc(), callee->getNameAsString());
    // HIP has these for a signed and an unsigned operand, between which any other type cannot choose.
    if (callee != nullptr && callee->getIdentifier() != nullptr && call->getNumArgs() == 1 &&
        llvm::is_contained({"__ffs", "__ffsll"}, callee->getName())) {
      const clang::Expr *written = call->getArg(0)->IgnoreImplicit();
      const clang::QualType wanted = callee->getParamDecl(0)->getType().getCanonicalType();
      if (!written->isTypeDependent() && !context_.hasSameUnqualifiedType(written->getType(), wanted) &&
          !context_.hasSameUnqualifiedType(written->getType(), context_.getCorrespondingUnsignedType(wanted)))
        recorder_.observe(ObservationKind::ConvertedOperand, written->getSourceRange(), wanted.getAsString());
    }
    return true;
  }

  bool VisitBinaryOperator(clang::BinaryOperator *operation) override {
    if (operation->getOpcode() == clang::BO_Assign)
      observeStoredAddress(operation->getLHS()->getType(), operation->getRHS());
    else if (!operation->isComparisonOp() && !operation->isLogicalOp() && !operation->isCommaOp())
      for (const clang::Expr *operand : {operation->getLHS(), operation->getRHS()})
        if (isDevicePointer(operand->IgnoreParenImpCasts()->getType()))
          recorder_.observe(ObservationKind::DevicePointerArithmetic, operand->getSourceRange(),
                            operation->getOpcodeStr().str());
    return true;
  }

  bool VisitVarDecl(clang::VarDecl *variable) override {
    if (variable->hasInit() &&
        !llvm::isa<clang::InitListExpr, clang::ImplicitValueInitExpr>(variable->getInit()))
      observeStoredAddress(variable->getType(), variable->getInit());
    return true;
  }

private:
  void observeStoredAddress(clang::QualType place, const clang::Expr *value) {
    const clang::Expr *written = value->IgnoreImpCasts();
    const auto *literal = llvm::dyn_cast<clang::IntegerLiteral>(written->IgnoreParens());
    if (place->isIntegerType() && !place->isBooleanType() && written->getType()->isIntegerType() &&
        isDevicePointer(place) != isDevicePointer(written->getType()) &&
        (literal == nullptr || literal->getValue() != 0))
      recorder_.observe(ObservationKind::DevicePointerArithmetic, written->getSourceRange(),
                        isDevicePointer(place) ? "to pointer" : "to integer");
  }

  bool isVendorsInterface(const FunctionDecl *function) {
    return function->isExternC() && function->getName().starts_with("cu") &&
           !recorder_.isInProject(function->getFirstDecl()->getLocation());
  }

  /// As atomicMax for floats, which CUDA lacks and programs often write.
  bool overloadsVendors(const FunctionDecl *function) {
    const clang::DeclContext *scope = function->getDeclContext()->getRedeclContext();
    if (function->getIdentifier() == nullptr || !scope->isTranslationUnit() || function->isExternC() ||
        function->getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
        !recorder_.isInProject(function->getFirstDecl()->getLocation()) ||
        !(function->getName().starts_with("atomic") || function->getName().starts_with("__")))
      return false;
    return llvm::any_of(scope->lookup(function->getDeclName()), [this](const clang::NamedDecl *other) {
      return !recorder_.isInProject(other->getLocation());
    });
  }

  /// Many of the driver's names are macros for a versioned one.
  clang::SourceLocation writtenName(clang::SourceLocation location) {
    while (location.isMacroID() && !recorder_.spelledAt(location))
      location = context_.getSourceManager().getImmediateMacroCallerLoc(location);
    return location;
  }

  clang::ASTContext &context_;
  FactRecorder &recorder_;
  /// The callee of the call that was just visited; the visitor comes to it next.
  const clang::Expr *callee_ = nullptr;
};

} // namespace

std::string_view tagName(clang::QualType type) {
  const clang::TagDecl *tag = type.getNonReferenceType()->getAsTagDecl();
  return tag != nullptr && tag->getIdentifier() != nullptr ? std::string_view(tag->getName()) : "";
}

void recordObservations(clang::Decl &declaration, FactRecorder &recorder) {
  Observer(declaration.getASTContext(), recorder).TraverseDecl(&declaration);
}

} // namespace hipshift::frontend
