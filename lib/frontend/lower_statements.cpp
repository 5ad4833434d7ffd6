#include "lib/frontend/lowering.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace hipshift::frontend {
namespace {

using analysis::Op;

bool jumpsTo(const clang::Stmt *statement, const clang::LabelDecl *label) {
  if (const auto *jump = llvm::dyn_cast_or_null<clang::GotoStmt>(statement))
    return jump->getLabel() == label;
  return statement != nullptr &&
         llvm::any_of(statement->children(), [&](const clang::Stmt *child) { return jumpsTo(child, label); });
}

/// Of a template, as its pattern has it.
std::string resultTypeOf(const clang::FunctionDecl &function, FactRecorder &recorder) {
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function))
    return {};
  const clang::FunctionDecl *pattern = function.getTemplateInstantiationPattern();
  const clang::FunctionDecl &written = pattern != nullptr ? *pattern : function;
  return recorder.isInProject(written.getLocation())
             ? written.getDeclaredReturnType().getAsString(function.getASTContext().getPrintingPolicy())
             : "";
}

} // namespace

analysis::Function Lowering::run() {
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function_);
  const clang::SourceManager &sources = context_.getSourceManager();
  const clang::CharSourceRange whole = sources.getExpansionRange(function_.getBody()->getSourceRange());
  analysis::Function lowered{.name = function_.getNameAsString(),
                             .span = recorder_.spanOf(whole.getBegin(), whole.getEnd()),
                             .isDeviceCode = true,
                             .isKernel = function_.hasAttr<clang::CUDAGlobalAttr>(),
                             .isIndirect = method != nullptr && method->isVirtual(),
                             .resultType = resultTypeOf(function_, recorder_)};
  if (method != nullptr && method->isInstance())
    lowered.parameters.push_back(local(function_.getLocation(), "this").value);
  for (const clang::ParmVarDecl *parameter : function_.parameters())
    lowered.parameters.push_back(local(*parameter).value);

  Node initialisers;
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function_))
    for (const clang::CXXCtorInitializer *initialiser : constructor->inits())
      initialisers.parts.push_back(
          initialise(initialiser->isAnyMemberInitializer()
                         ? nodeOf(Op::Field, keyOf(*initialiser->getAnyMember()), thisPointer())
                         : thisPointer(),
                     *initialiser->getInit()));
  lowered.body = block(function_.getBody());
  if (!initialisers.parts.empty())
    lowered.body.parts.insert(lowered.body.parts.begin(), std::move(initialisers));
  for (const clang::FunctionDecl *callee : callees)
    lowered.callees.insert(keyOf(*callee));
  return lowered;
}

analysis::Span Lowering::spanOf(const clang::Stmt &written) {
  const clang::SourceManager &sources = context_.getSourceManager();
  clang::SourceLocation first = written.getBeginLoc();
  clang::SourceLocation last = written.getEndLoc();
  // Nothing may come between a #pragma and its loop.
  const bool begins = !llvm::isa<clang::AttributedStmt>(written) &&
                      (first.isFileID() || clang::Lexer::isAtStartOfMacroExpansion(
                                               first, sources, context_.getLangOpts(), &first));
  const bool ends =
      last.isFileID() || clang::Lexer::isAtEndOfMacroExpansion(last, sources, context_.getLangOpts(), &last);
  analysis::Span span = recorder_.placeOf(ends ? last : first);
  const source::TokenizedText &tokens = recorder_.tokensOf(span.source);
  if (const std::optional<source::TokenIndex> token =
          span.end != 0 ? tokens.tokenAt(span.begin) : std::nullopt;
      token && tokens[*token] != ";" && tokens[*token + 1] == ";")
    span.end = tokens[*token + 1].end();
  const analysis::Span start = recorder_.placeOf(first);
  return {span.source, begins && start.source == span.source ? start.begin : 0, ends ? span.end : 0};
}

Lowering::Node Lowering::block(const clang::Stmt *statement) {
  const auto *compound = llvm::dyn_cast_or_null<clang::CompoundStmt>(statement);
  Node lowered{Op::Block, compound != nullptr ? 1 : 0};
  if (compound == nullptr) {
    if (statement != nullptr)
      addStatement(*statement, lowered);
    return lowered;
  }
  for (const auto *next = compound->body_begin(); next != compound->body_end(); ++next) {
    const auto *label = llvm::dyn_cast<clang::LabelStmt>(*next);
    const auto *end = compound->body_end();
    while (label != nullptr && end != next && !jumpsTo(end[-1], label->getDecl()))
      --end;
    if (label == nullptr || end == next) {
      addStatement(**next, lowered);
      continue;
    }
    // A label that later statements jump back to begins a loop.
    Node body{Op::Block};
    loopLabels_.push_back(label->getDecl());
    for (const auto *inner = next; inner != end; ++inner)
      addStatement(inner == next ? *label->getSubStmt() : **inner, body);
    loopLabels_.pop_back();
    analysis::Span span = spanOf(*label);
    span.end = body.parts.back().span.end;
    body.parts.push_back({Op::Break});
    Node &repeated =
        lowered.parts.emplace_back(nodeOf(Op::Loop, 1, Node{Op::Constant, 1}, std::move(body), Node()));
    repeated.span = span;
    repeated.place = recorder_.placeOf(label->getBeginLoc());
    next = end - 1;
  }
  addDestructors(*compound, lowered);
  return lowered;
}

void Lowering::addStatement(const clang::Stmt &written, Node &block) {
  const auto *choice = llvm::dyn_cast<clang::SwitchCase>(&written);
  if (const auto *label = llvm::dyn_cast<clang::LabelStmt>(&written); label != nullptr || choice != nullptr) {
    block.parts.push_back({Op::Label});
    return addStatement(choice != nullptr ? *choice->getSubStmt() : *label->getSubStmt(), block);
  }
  Node lowered = statement(written);
  lowered.span = spanOf(written);
  block.parts.push_back(std::move(lowered));
}

/// They are one more statement, which ends where the block does.
void Lowering::addDestructors(const clang::CompoundStmt &written, Node &block) {
  Node end;
  for (const clang::Stmt *statement : written.body())
    if (const auto *declared = llvm::dyn_cast<clang::DeclStmt>(statement))
      for (const clang::Decl *declaration : declared->decls())
        if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
            variable != nullptr && variable->hasLocalStorage() && !isSharedShownAsLocal(*variable))
          if (const clang::CXXRecordDecl *record = variable->getType()->getAsCXXRecordDecl();
              record != nullptr && record->hasDefinition() && record->getDestructor() != nullptr &&
              record->hasNonTrivialDestructor())
            end.parts.push_back(call(*record->getDestructor(), {local(*variable)}));
  if (block.parts.empty() || (end.parts.empty() && block.parts.back().span.end != 0))
    return;
  end.span = block.parts.back().span;
  end.span.begin = 0;
  if (const analysis::Span brace = recorder_.placeOf(written.getRBracLoc());
      end.span.end == 0 && written.getRBracLoc().isFileID())
    end.span = {brace.source, 0, brace.begin};
  block.parts.push_back(std::move(end));
}

Lowering::Node Lowering::declarations(const clang::DeclStmt *written) {
  Node lowered;
  if (written == nullptr)
    return lowered;
  for (const clang::Decl *declaration : written->decls())
    if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        variable != nullptr && !isSharedShownAsLocal(*variable) &&
        (variable->hasLocalStorage() || variable->isUsableInConstantExpressions(context_))) {
      lowered.parts.push_back({Op::Declare, local(*variable).value});
      if (variable->hasInit())
        lowered.parts.push_back(initialise(local(*variable), *variable->getInit()));
    }
  return lowered;
}

Lowering::Node Lowering::loop(const clang::Stmt &written, Node condition, const clang::Stmt *body,
                              const clang::Expr *step) {
  Node lowered = nodeOf(Op::Loop, llvm::isa<clang::DoStmt>(written) ? 1 : 0, std::move(condition));
  lowered.parts.push_back(block(body));
  lowered.parts.push_back(value(step));
  lowered.place = recorder_.placeOf(written.getBeginLoc());
  return lowered;
}

Lowering::Node Lowering::statement(const clang::Stmt &written) {
  const auto test = [this](const clang::Stmt *before, const clang::DeclStmt *declared,
                           const clang::Expr *condition) {
    Node lowered = condition != nullptr ? value(condition) : Node{Op::Constant, 1};
    if (before == nullptr && declared == nullptr)
      return lowered;
    return nodeOf(Op::Sequence, 0, before != nullptr ? statement(*before) : Node(), declarations(declared),
                  std::move(lowered));
  };
  if (const auto *expression = llvm::dyn_cast<clang::Expr>(&written))
    return value(expression);
  if (const auto *declared = llvm::dyn_cast<clang::DeclStmt>(&written))
    return declarations(declared);
  if (const auto *choice = llvm::dyn_cast<clang::IfStmt>(&written))
    return branch(written, test(choice->getInit(), choice->getConditionVariableDeclStmt(), choice->getCond()),
                  [&](bool holds) { return block(holds ? choice->getThen() : choice->getElse()); });
  if (const auto *repeated = llvm::dyn_cast<clang::WhileStmt>(&written))
    return loop(written, test(nullptr, repeated->getConditionVariableDeclStmt(), repeated->getCond()),
                repeated->getBody(), nullptr);
  if (const auto *repeated = llvm::dyn_cast<clang::DoStmt>(&written))
    return loop(written, value(repeated->getCond()), repeated->getBody(), nullptr);
  if (const auto *repeated = llvm::dyn_cast<clang::ForStmt>(&written))
    return nodeOf(Op::Sequence, 0, repeated->getInit() != nullptr ? statement(*repeated->getInit()) : Node(),
                  loop(written, test(nullptr, repeated->getConditionVariableDeclStmt(), repeated->getCond()),
                       repeated->getBody(), repeated->getInc()));
  if (const auto *range = llvm::dyn_cast<clang::CXXForRangeStmt>(&written))
    return nodeOf(Op::Sequence, 0, declarations(range->getRangeStmt()), declarations(range->getBeginStmt()),
                  declarations(range->getEndStmt()),
                  loop(written, test(nullptr, range->getLoopVarStmt(), range->getCond()), range->getBody(),
                       range->getInc()));
  if (const auto *choice = llvm::dyn_cast<clang::SwitchStmt>(&written)) {
    Node lowered = nodeOf(Op::Switch, 0,
                          test(choice->getInit(), choice->getConditionVariableDeclStmt(), choice->getCond()),
                          block(choice->getBody()));
    lowered.place = recorder_.placeOf(written.getBeginLoc());
    return lowered;
  }
  if (const auto *result = llvm::dyn_cast<clang::ReturnStmt>(&written))
    return result->getRetValue() != nullptr ? nodeOf(Op::Return, 0, value(result->getRetValue()))
                                            : Node{Op::Return};
  if (const auto *jump = llvm::dyn_cast<clang::GotoStmt>(&written))
    return {!loopLabels_.empty() && loopLabels_.back() == jump->getLabel() ? Op::Continue : Op::Goto};
  if (const auto *attributed = llvm::dyn_cast<clang::AttributedStmt>(&written))
    return statement(*attributed->getSubStmt());
  if (const auto *text = llvm::dyn_cast<clang::GCCAsmStmt>(&written))
    return assembly(*text);
  if (llvm::isa<clang::CompoundStmt>(written))
    return block(&written);
  return {llvm::isa<clang::BreakStmt>(written)      ? Op::Break
          : llvm::isa<clang::ContinueStmt>(written) ? Op::Continue
                                                    : Op::Sequence};
}

} // namespace hipshift::frontend
