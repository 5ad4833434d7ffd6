// CUDA keeps an error until it is read, and ROCm 6.4 only until the next call. That makes no difference to a
// program that reads each status, or asks for the last error at once.

#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {
namespace {

bool returnsStatus(const clang::Stmt &statement, const Match &match) {
  return !match.vendorCall(statement).empty() &&
         frontend::tagName(llvm::cast<clang::Expr>(statement).getType()) == "cudaError";
}

/// Whether the runtime is asked for the last error before anything else; nothing if it is not called at all.
std::optional<bool> asksFirst(const clang::Stmt *statement, const Match &match, int depth = 0) {
  if (statement == nullptr || depth > 3)
    return std::nullopt;
  for (const clang::Stmt *child : statement->children())
    if (const std::optional<bool> found = asksFirst(child, match, depth))
      return found;
  if (llvm::isa<clang::CUDAKernelCallExpr>(statement) || returnsStatus(*statement, match))
    return match.vendorCall(*statement).ends_with("LastError");
  const auto *call = llvm::dyn_cast<clang::CallExpr>(statement);
  const clang::FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
  return callee != nullptr && match.recorder.isInProject(callee->getLocation())
             ? asksFirst(callee->getBody(), match, depth + 1)
             : std::nullopt;
}

} // namespace

void unreadErrors(const clang::Stmt &statement, Match &match) {
  if (!llvm::isa<clang::CUDAKernelCallExpr>(statement) &&
      (!returnsStatus(statement, match) || match.vendorCall(statement).ends_with("LastError")))
    return;
  const clang::Stmt *around = match.index.around(statement);
  // What is passed on or tested ends the program or is dealt with.
  if (llvm::isa_and_present<clang::CallExpr, clang::ReturnStmt, clang::DeclStmt>(around) ||
      (llvm::isa_and_present<clang::BinaryOperator>(around) &&
       llvm::cast<clang::BinaryOperator>(around)->isComparisonOp()))
    return;
  for (const clang::Stmt *inner = &statement; (around = match.index.parents.lookup(inner)) != nullptr;
       inner = around) {
    if (llvm::isa<clang::ForStmt, clang::WhileStmt>(around))
      break;
    if (const auto *block = llvm::dyn_cast<clang::CompoundStmt>(around))
      for (const auto *later = llvm::find(block->body(), inner) + 1; later != block->body_end(); ++later)
        if (const std::optional<bool> isRead = asksFirst(*later, match)) {
          if (!*isRead)
            match.recorder.traits.emplace("unread-errors");
          return;
        }
  }
  if (match.function == nullptr || !match.function->isMain() || around != nullptr)
    match.recorder.traits.emplace("unread-errors");
}

} // namespace hipshift::rewrite::semantic
