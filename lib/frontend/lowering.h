#pragma once

#include "lib/frontend/fact_recorder.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/Stmt.h>

namespace hipshift::frontend {

/// Turns one function of the AST into the tree of lib/analysis.
class Lowering {
public:
  using Node = analysis::Node;

  Lowering(const clang::FunctionDecl &function, FactRecorder &recorder)
      : function_(function), context_(function.getASTContext()), recorder_(recorder) {}

  analysis::Function run();
  /// The project's functions that it calls.
  std::vector<const clang::FunctionDecl *> callees;

private:
  // lower_statements.cpp
  Node block(const clang::Stmt *statement);
  Node statement(const clang::Stmt &written);
  Node loop(const clang::Stmt &written, Node condition, const clang::Stmt *body, const clang::Expr *step);
  Node declarations(const clang::DeclStmt *written);
  void addStatement(const clang::Stmt &written, Node &block);
  void addDestructors(const clang::CompoundStmt &written, Node &block);
  analysis::Span spanOf(const clang::Stmt &written);

  // lower_expressions.cpp
  Node value(const clang::Expr *written);
  Node read(const clang::Expr &lvalue);
  Node cast(const clang::CastExpr &written);
  Node unary(const clang::UnaryOperator &written);
  Node binary(const clang::BinaryOperator &written);
  Node name(const clang::DeclRefExpr &written);
  Node branch(const clang::Stmt &written, Node condition, const std::function<Node(bool)> &arm);
  Node temporary(const clang::Expr &written);
  Node initialise(const Node &address, const clang::Expr &with);
  Node local(clang::SourceLocation declared, std::string_view name);
  Node local(const clang::ValueDecl &variable);
  Node thisPointer();

  // lower_calls.cpp
  Node call(const clang::CallExpr &written);
  Node call(const clang::FunctionDecl &callee, std::vector<Node> arguments);
  Node assembly(const clang::GCCAsmStmt &written);

  // lower_synchronisation.cpp
  /// For libcu++'s atomics, barriers and pipelines; it may take the arguments.
  std::optional<Node> synchronisation(const clang::FunctionDecl &callee,
                                      const std::vector<const clang::Expr *> &given,
                                      std::vector<Node> &arguments, analysis::Span place);

  const clang::FunctionDecl &function_;
  clang::ASTContext &context_;
  FactRecorder &recorder_;
  /// The labels to which a `goto` leads back, innermost last.
  std::vector<const clang::LabelDecl *> loopLabels_;
};

/// `operation` is in lower case, and may be part of a longer word.
analysis::Node atomicOperation(std::string_view operation, std::vector<analysis::Node> parts);

/// For inline PTX that uses an mbarrier, or a barrier for part of a block.
std::optional<analysis::Node>
barrierInAssembly(std::string_view text, const std::vector<analysis::Node> &inputs, analysis::Span place);

/// A node with parts, which are moved into it.
template <class... Parts> analysis::Node nodeOf(analysis::Op op, std::int64_t value, Parts... parts) {
  analysis::Node node{op, value};
  (node.parts.push_back(std::move(parts)), ...);
  return node;
}

} // namespace hipshift::frontend
