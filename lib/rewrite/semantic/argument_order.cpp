// nvcc leaves host code to GCC, which evaluates arguments from the last to the first. hipcc is Clang, which
// starts with the first. That shows where several arguments draw from one source of random numbers.
//   make_float2(rand(), rand())

#include "lib/rewrite/semantic/rules.h"

#include <fmt/format.h>

namespace hipshift::rewrite::semantic {
namespace {

using clang::FunctionDecl;

/// The variable that holds a source's state, or null for the C library's own, and its name.
using Source = std::pair<const clang::ValueDecl *, std::string>;
using Sources = std::set<Source>;

/// As the standard's engines, and Thrust's and Boost's.
bool isEngine(clang::QualType type, clang::ASTContext &context) {
  const clang::CXXRecordDecl *record = type.getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && !record->lookup(&context.Idents.get("discard")).empty() &&
         !record->lookup(&context.Idents.get("seed")).empty();
}

class DrawFinder {
public:
  explicit DrawFinder(Match &match) : context_(match.context), recorder_(match.recorder) {}

  template <class Call> void observe(const Call &call) {
    const auto hasCall = [](const clang::Expr *argument) {
      return llvm::any_of(partsOf(argument), llvm::IsaPred<clang::CallExpr>);
    };
    if (call.getNumArgs() < 2 || llvm::count_if(call.arguments(), hasCall) < 2)
      return;
    Sources earlier;
    for (const clang::Expr *argument : call.arguments())
      for (const Source &source : drawnIn(argument))
        if (!earlier.insert(source).second)
          recorder_.report("argument-order", call.getExprLoc(),
                           fmt::format("several arguments draw from '{}', and HIP's compiler evaluates them "
                                       "in the opposite order to GCC",
                                       source.second));
  }

private:
  Sources drawnIn(const clang::Stmt *statement) {
    Sources drawn;
    std::vector pending = {statement};
    while (!pending.empty()) {
      const clang::Stmt *part = pending.back();
      pending.pop_back();
      if (part == nullptr || llvm::isa<clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr>(part))
        continue;
      if (const auto *call = llvm::dyn_cast<clang::CallExpr>(part))
        drawn.merge(drawnBy(*call));
      pending.insert(pending.end(), part->child_begin(), part->child_end());
    }
    return drawn;
  }

  Sources drawnBy(const clang::CallExpr &call) {
    const FunctionDecl *callee = call.getDirectCallee();
    Sources drawn = callee != nullptr ? drawnInBodyOf(*callee) : Sources{};
    for (const clang::Expr *argument : call.arguments()) {
      const auto *variable = llvm::dyn_cast_or_null<clang::ValueDecl>(argument->getReferencedDeclOfCallee());
      if (variable != nullptr && argument->isLValue() && !argument->getType().isConstQualified() &&
          isEngine(argument->getType(), context_))
        drawn.emplace(variable, variable->getNameAsString());
    }
    return drawn;
  }

  Sources drawnInBodyOf(const FunctionDecl &function) {
    if (!recorder_.isInProject(function.getLocation())) {
      const llvm::StringRef name =
          function.isExternC() && function.getIdentifier() != nullptr ? function.getName() : "";
      if (llvm::is_contained({"rand", "random", "drand48", "lrand48", "mrand48"}, name))
        return {{nullptr, name.str()}};
      return {};
    }
    // The entry is made first, so that recursion ends.
    const auto [known, isNew] = bodies_.try_emplace(&function);
    if (isNew) {
      Sources drawn = drawnIn(function.getBody());
      std::erase_if(drawn, [](const Source &source) {
        const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(source.first);
        return variable != nullptr && variable->hasLocalStorage();
      });
      known->second = std::move(drawn);
    }
    return known->second;
  }

  clang::ASTContext &context_;
  frontend::FactRecorder &recorder_;
  std::map<const FunctionDecl *, Sources> bodies_;
};

} // namespace

void argumentOrder(const clang::Stmt &statement, Match &match) {
  if (!match.mayRunOnHost)
    return;
  // Some operators have an order, such as a stream's <<.
  const auto *operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement);
  if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
      call != nullptr &&
      (operation == nullptr ||
       llvm::is_contained({clang::OO_Call, clang::OO_Plus, clang::OO_Minus, clang::OO_Star, clang::OO_Slash},
                          operation->getOperator())))
    DrawFinder(match).observe(*call);
  if (const auto *made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
      made != nullptr && !made->isListInitialization())
    DrawFinder(match).observe(*made);
}

} // namespace hipshift::rewrite::semantic
