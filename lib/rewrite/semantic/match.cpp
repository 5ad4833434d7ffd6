#include "lib/rewrite/semantic/match.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace hipshift::rewrite::semantic {
namespace {

/// Follows one end of an expression out of arguments and macros, into the text `level`.
clang::SourceLocation endWithin(clang::FileID level, clang::SourceLocation location, bool isLast,
                                const clang::ASTContext &context) {
  const clang::SourceManager &sources = context.getSourceManager();
  if (location.isInvalid() || sources.getFileID(location) == level)
    return location;
  if (location.isFileID())
    return {};
  if (sources.isMacroArgExpansion(location))
    if (const clang::SourceLocation written =
            endWithin(level, sources.getImmediateSpellingLoc(location), isLast, context);
        written.isValid())
      return written;
  const auto length = static_cast<int>(
      clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(location), sources, context.getLangOpts()));
  clang::SourceLocation use;
  const bool isAtEdge =
      isLast ? sources.isAtEndOfImmediateMacroExpansion(location.getLocWithOffset(length), &use)
             : sources.isAtStartOfImmediateMacroExpansion(location, &use);
  return isAtEdge ? endWithin(level, use, isLast, context) : clang::SourceLocation();
}

struct ConversionSite {
  /// A token of the cast, the assignment or the declaration that converts.
  clang::SourceLocation anchor;
  /// The type as it is written, or an expression of that type.
  clang::SourceRange spelling{};
  bool isExpression = false;
};

ConversionSite siteOf(const clang::Expr &operand, const Match &match) {
  const clang::Stmt *user = match.index.parents.lookup(&operand);
  const auto isImplicit = [](const clang::Stmt *statement) {
    const auto *method = llvm::dyn_cast_or_null<clang::CXXMemberCallExpr>(statement);
    return llvm::isa_and_present<clang::ImplicitCastExpr, clang::MaterializeTemporaryExpr, clang::FullExpr,
                                 clang::MemberExpr>(statement) ||
           (llvm::isa_and_present<clang::CXXConstructExpr>(statement) &&
            !llvm::isa<clang::CXXTemporaryObjectExpr>(statement)) ||
           (method != nullptr && llvm::isa_and_present<clang::CXXConversionDecl>(method->getMethodDecl()));
  };
  while (isImplicit(user))
    user = match.index.parents.lookup(user);
  if (const auto *cast = llvm::dyn_cast_or_null<clang::ExplicitCastExpr>(user)) {
    const auto *functional = llvm::dyn_cast<clang::CXXFunctionalCastExpr>(cast);
    return {functional != nullptr ? cast->getEndLoc() : cast->getBeginLoc(),
            cast->getTypeInfoAsWritten()->getTypeLoc().getSourceRange()};
  }
  if (const auto *assignment = llvm::dyn_cast_or_null<clang::BinaryOperator>(user);
      assignment != nullptr && assignment->isAssignmentOp())
    return {assignment->getOperatorLoc(), assignment->getLHS()->getSourceRange(), true};
  if (const auto *assignment = llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(user);
      assignment != nullptr && assignment->isAssignmentOp())
    return {assignment->getOperatorLoc(), assignment->getArg(0)->getSourceRange(), true};
  if (const auto *declared = llvm::dyn_cast_or_null<clang::DeclStmt>(user))
    for (const clang::Decl *declaration : declared->decls())
      if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
          variable != nullptr && llvm::is_contained(partsOf(variable->getInit()), &operand))
        return {declared->getEndLoc(), variable->getLocation(), true};
  if (llvm::isa_and_present<clang::ReturnStmt>(user) && match.function != nullptr)
    return {user->getBeginLoc(), match.function->getReturnTypeSourceRange()};
  return {llvm::isa_and_present<clang::CallExpr>(user) ? user->getEndLoc() : operand.getExprLoc()};
}

} // namespace

llvm::StringRef Match::vendorCall(const clang::Stmt &statement) const {
  const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement);
  const clang::FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
  return callee != nullptr && callee->getIdentifier() != nullptr &&
                 !recorder.isInProject(callee->getFirstDecl()->getLocation())
             ? callee->getName()
             : "";
}

analysis::Span Match::spanBeside(clang::SourceRange range, clang::SourceLocation anchor) const {
  const clang::SourceManager &sources = context.getSourceManager();
  while (sources.isMacroArgExpansion(anchor))
    anchor = sources.getImmediateSpellingLoc(anchor);
  const clang::FileID level = sources.getFileID(anchor);
  return recorder.spanOf(endWithin(level, range.getBegin(), false, context),
                         endWithin(level, range.getEnd(), true, context));
}

std::string Match::textOf(analysis::Span span) const {
  return recorder.tokensOf(span.source).text().substr(span.begin, span.end - span.begin);
}

void Match::wrap(analysis::Span span, std::string before, std::string after, std::string support) {
  recorder.factsOf(span.source)
      .edits.insert({span.begin, span.end, std::move(before), std::move(after), false, std::move(support)});
}

void Match::require(clang::SourceLocation token, std::string support) {
  if (const analysis::Span place = recorder.placeOf(token); place.end != 0)
    wrap(place, "", "", std::move(support));
}

bool Match::convertAsCuda(const clang::Expr &operand, clang::QualType target, std::string support) {
  const ConversionSite site = siteOf(operand, *this);
  const analysis::Span span = spanBeside(operand.getSourceRange(), site.anchor);
  if (span.end == 0)
    return false;
  const source::TokenizedText &tokens = recorder.tokensOf(span.source);
  const bool isShared = isInstance || tokens[tokens.tokenAt(span.begin).value_or(0)].directive >= 0;
  std::string type = textOf(spanBeside(site.spelling, site.anchor));
  if (!isShared && (site.isExpression || type.empty()))
    type = target.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  else if (type.empty() || type.find('\n') != std::string::npos)
    return false;
  else if (site.isExpression)
    type = "decltype(" + type + ")";
  wrap(span, "hipshift::source_for<" + type + ">(", ")", std::move(support));
  return true;
}

} // namespace hipshift::rewrite::semantic
