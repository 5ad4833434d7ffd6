// NVIDIA GPUs let a block ask for 96 KiB of shared memory or more; AMD's, up to MI325X, have 64 KiB.

#include "lib/rewrite/semantic/known_values.h"
#include "lib/rewrite/semantic/rules.h"

#include <fmt/format.h>

namespace hipshift::rewrite::semantic {
namespace {

constexpr std::int64_t sharedLimit = 64 << 10;

/// Whether the function, or one that calls it, compares something with a limit that the device has given.
bool comparesWithQuery(const clang::FunctionDecl *function, const Match &match, int levelsUp = 2) {
  if (function == nullptr)
    return false;
  for (const clang::Stmt *part : partsOf(function->getBody()))
    if (const auto *test = llvm::dyn_cast<clang::BinaryOperator>(part);
        test != nullptr && test->isRelationalOp() && knownValuesOf(*test, match).isQueried)
      return true;
  return levelsUp > 0 && llvm::any_of(match.index.usesOf(*function), [&](const UnitIndex::Use &use) {
           return comparesWithQuery(use.function, match, levelsUp - 1);
         });
}

/// Whether a refusal leads to other work: the status decides an `if` that has an `else`.
bool hasFallback(const clang::Stmt &call, const Match &match) {
  const auto decides = [&](const clang::Stmt *status) {
    const clang::Stmt *test = match.index.around(*status);
    const auto *choice =
        llvm::dyn_cast_or_null<clang::IfStmt>(test != nullptr ? match.index.around(*test) : nullptr);
    return choice != nullptr && choice->getElse() != nullptr;
  };
  const auto *declared = llvm::dyn_cast_or_null<clang::DeclStmt>(match.index.around(call));
  return decides(&call) ||
         (declared != nullptr && llvm::any_of(match.index.usesOf(**declared->decl_begin()),
                                              [&](const UnitIndex::Use &use) { return decides(use.name); }));
}

const clang::Expr *bytesOptedInto(const clang::Stmt &statement, const Match &match) {
  const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
  if (!llvm::is_contained({"cudaFuncSetAttribute", "cuFuncSetAttribute"}, match.vendorCall(statement)) ||
      call->getNumArgs() != 3)
    return nullptr;
  constexpr std::int64_t maxDynamicSharedBytes = 8;
  return knownValuesOf(*call->getArg(1), match).some.contains(maxDynamicSharedBytes) ? call->getArg(2)
                                                                                     : nullptr;
}

} // namespace

void sharedMemoryLimit(const clang::Stmt &statement, Match &match) {
  const clang::Expr *optedInto = bytesOptedInto(statement, match);
  const clang::Expr *size = optedInto != nullptr ? optedInto : launchSizesOf(statement, match).sharedBytes;
  if (size == nullptr)
    return;
  const KnownValues bytes = knownValuesOf(*size, match);
  const bool isTooMuch = !bytes.some.empty() && *bytes.some.rbegin() > sharedLimit;
  // No GPU has that much, so the launch never gets this value.
  if (isTooMuch && optedInto == nullptr && !bytes.areAll && *bytes.some.begin() > 4 * sharedLimit)
    return;
  // Without opting in, a launch has at most 48 KiB on NVIDIA too.
  if (bytes.isQueried || (!isTooMuch && (bytes.areAll || optedInto == nullptr)) ||
      (optedInto == nullptr && bytes.some.size() > 1))
    return;
  if (comparesWithQuery(match.function, match) || (optedInto != nullptr && hasFallback(statement, match))) {
    if (optedInto != nullptr)
      match.recorder.report(
          "shared-memory-unknown", size->getBeginLoc(),
          fmt::format("on AMD this must be at most {}, so the program's check of it may fail", sharedLimit));
    return;
  }
  match.recorder.report(
      "shared-memory-limit", size->getBeginLoc(),
      isTooMuch
          ? fmt::format("{} bytes of shared memory are more than the {} of an AMD GPU", *bytes.some.rbegin(),
                        sharedLimit)
          : fmt::format(
                "this size is never checked, and an AMD GPU has only {} bytes of shared memory for a block",
                sharedLimit));
}

} // namespace hipshift::rewrite::semantic
