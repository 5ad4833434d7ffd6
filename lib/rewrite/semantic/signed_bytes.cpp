// The members of char4 and its kin are `signed char` in CUDA, and `char` in HIP. Where the type of a member
// counts, and not only its value, the port gets types with CUDA's members.
//   signed char *first = &pixel.x;

#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {

void signedBytes(const clang::Stmt &statement, Match &match) {
  const auto *member = llvm::dyn_cast<clang::MemberExpr>(&statement);
  const auto *field =
      llvm::dyn_cast_or_null<clang::FieldDecl>(member != nullptr ? member->getMemberDecl() : nullptr);
  if (field == nullptr ||
      !llvm::is_contained({"char1", "char2", "char3", "char4"}, field->getParent()->getName()))
    return;
  const clang::Expr *value = member;
  const clang::Stmt *user = match.index.parents.lookup(value);
  for (; llvm::isa_and_present<clang::ParenExpr, clang::CastExpr>(user);
       user = match.index.parents.lookup(user))
    value = llvm::cast<clang::Expr>(user);
  const auto *operation = llvm::dyn_cast_or_null<clang::UnaryOperator>(user);
  const bool isOnlyValue = !value->getType()->isCharType() ||
                           llvm::isa_and_present<clang::BinaryOperator>(user) ||
                           (operation != nullptr && operation->getOpcode() != clang::UO_AddrOf) ||
                           (user != nullptr && match.vendorCall(*user).starts_with("make_"));
  if (!isOnlyValue || !match.context.getLangOpts().CharIsSigned)
    match.recorder.traits.insert("layout of " + field->getParent()->getNameAsString());
}

} // namespace hipshift::rewrite::semantic
