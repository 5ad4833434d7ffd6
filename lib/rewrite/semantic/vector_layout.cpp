// HIP aligns double4 and its kin to 32 bytes, and CUDA to 16. Where that shows, the port gets types of CUDA's
// layout.
//   struct Body { int id; double4 state; };  ->  struct Body { int id; hipshift_double4 state; };

#include "lib/rewrite/semantic/rules.h"

#include <clang/AST/RecordLayout.h>

namespace hipshift::rewrite::semantic {
namespace {

constexpr std::uint64_t hipAlignmentBits = std::uint64_t{32} * 8;

/// The wide vectors that a type is or holds. With `onlyMoved`, those that would change its layout.
std::set<std::string_view> wideVectorsIn(clang::QualType type, const clang::ASTContext &context,
                                         bool onlyMoved) {
  const clang::RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  record = record != nullptr ? record->getDefinition() : nullptr;
  if (record == nullptr || record->isInvalidDecl() || record->isDependentType())
    return {};
  if (const std::string_view name = record->getName();
      llvm::is_contained({"double4", "long4", "ulong4", "longlong4", "ulonglong4"}, name))
    return onlyMoved ? std::set<std::string_view>() : std::set{name};
  const clang::ASTRecordLayout &layout = context.getASTRecordLayout(record);
  std::set<std::string_view> found;
  if (layout.getAlignment().getQuantity() < 16)
    return found;
  for (const clang::FieldDecl *field : record->fields()) {
    const bool moves = layout.getFieldOffset(field->getFieldIndex()) % hipAlignmentBits != 0 ||
                       context.toBits(layout.getSize()) % hipAlignmentBits != 0;
    found.merge(wideVectorsIn(field->getType(), context, onlyMoved && !moves));
  }
  return found;
}

void noteLayout(clang::QualType type, Match &match, bool onlyMoved) {
  for (const std::string_view name : wideVectorsIn(type, match.context, onlyMoved))
    match.recorder.traits.insert("layout of " + std::string(name));
}

} // namespace

void recordLayout(const clang::Decl &declaration, Match &match) {
  if (const auto *record = llvm::dyn_cast<clang::RecordDecl>(&declaration))
    noteLayout(match.context.getCanonicalTagType(record), match, true);
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    noteLayout(variable->getType()->isPointerType() ? variable->getType()->getPointeeType()
                                                    : variable->getType(),
               match, true);
}

void vectorLayout(const clang::Stmt &statement, Match &match) {
  if (const auto *question = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&statement))
    noteLayout(question->getTypeOfArgument(), match, question->getKind() == clang::UETT_SizeOf);
}

} // namespace hipshift::rewrite::semantic
