// Atomics, barriers and the like become the accesses and the loops that they are made of.

#include "lib/frontend/lowering.h"
#include "lib/support/text.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

namespace hipshift::frontend {
namespace {

using analysis::Node;
using analysis::Op;
using Parts = std::vector<Node>;

Node arrivalAt(Node barrier) {
  return nodeOf(Op::Atomic, analysis::Count, std::move(barrier), Node{Op::Constant, 1});
}
Node hasPhaseEnded(Node barrier) { return nodeOf(Op::Poll, 1, std::move(barrier)); }

Node waitWhileEqual(Node polled, Node value, analysis::Span place) {
  Node loop = nodeOf(Op::Loop, 0, nodeOf(Op::Binary, analysis::Equal, std::move(polled), std::move(value)),
                     Node(), Node());
  loop.place = place;
  return loop;
}

Node waitAt(Node barrier, analysis::Span place) {
  return waitWhileEqual(hasPhaseEnded(std::move(barrier)), {Op::Constant, 0}, place);
}

/// For the methods of barriers and latches, and whatever is named like them.
Node barrierOperation(std::string_view name, const Node &barrier, analysis::Span place) {
  Node steps;
  if (contains(name, "arrive") || name == "count_down")
    steps.parts.push_back(arrivalAt(barrier));
  if (contains(name, "try_wait") || contains(name, "test_wait"))
    steps.parts.push_back(hasPhaseEnded(barrier));
  else if (contains(name, "wait"))
    steps.parts.push_back(waitAt(barrier, place));
  return steps;
}

Node pipelineOperation(std::string_view name, analysis::Span place) {
  const bool isOfProduced = name == "producer_commit" || name.starts_with("consumer_wait");
  Node stages{Op::Global, isOfProduced ? analysis::ProducedStages : analysis::ConsumedStages};
  if (name == "producer_commit" || name == "consumer_release")
    return arrivalAt(std::move(stages));
  return name == "producer_acquire" || name == "consumer_wait" ? waitAt(std::move(stages), place)
                                                               : Node{Op::Computed};
}

Node semaphoreOperation(std::string_view name, Node count, analysis::Span place) {
  if (name == "release")
    return arrivalAt(std::move(count));
  Node taken = nodeOf(Op::Atomic, analysis::CompareAndSwap, std::move(count), Node{Op::Constant, 1},
                      Node{Op::Constant, 0});
  return name == "acquire" ? waitWhileEqual(std::move(taken), {Op::Constant, 0}, place) : taken;
}

/// A lock expects a constant on every attempt. An update starts from what it has read, and goes on with what
/// a failed attempt has left in the variable.
bool expectsConstant(const clang::Expr &expected, const clang::ASTContext &context) {
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(expected.IgnoreParenImpCasts());
  const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(name != nullptr ? name->getDecl() : nullptr);
  return variable != nullptr && variable->hasInit() && !variable->getInit()->isValueDependent() &&
         variable->getInit()->isEvaluatable(context);
}

Node atomicMethod(const std::string &name, Parts parts, bool isUpdate, analysis::Span place) {
  const auto with = [&](std::string_view operation, std::int64_t operand) {
    return atomicOperation(operation, {std::move(parts[0]), {Op::Constant, operand}});
  };
  if (name.starts_with("notify") || name == "is_lock_free")
    return {Op::Computed};
  if (name == "wait")
    return waitWhileEqual(nodeOf(Op::Poll, 0, std::move(parts[0])), std::move(parts[1]), place);
  if (name == "test" || name.starts_with("operator "))
    return with("load", 0);
  if (name == "test_and_set" || name == "clear")
    return name == "clear" ? with("store", 0) : with("exch", 1);
  if (isOneOf(name, {"operator++", "operator--", "operator+=", "operator-="}))
    return with("add", 1);
  if (name.starts_with("operator"))
    return atomicOperation(name == "operator=" ? "store" : "", std::move(parts));
  if (!isUpdate)
    return atomicOperation(name, std::move(parts));
  const Node expected = parts[1];
  return nodeOf(Op::Binary, analysis::Equal, nodeOf(Op::Load, 0, expected),
                nodeOf(Op::Store, 0, expected, atomicOperation(name, std::move(parts))));
}

} // namespace

Node atomicOperation(std::string_view operation, Parts parts) {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(operation, word); });
  };
  if (has({"store"}) && parts.size() > 1)
    return nodeOf(Op::Store, 0, std::move(parts[0]), std::move(parts[1]));
  const bool compares = has({"cas", "compare"}) && parts.size() > 2;
  // Programs read with an operation that changes nothing.
  if (has({"load"}) || parts.size() < 2 || (has({"add", "or", "sub"}) && parts[1].is(Op::Constant, 0)) ||
      (compares && parts[1].op == Op::Constant && parts[2].is(Op::Constant, parts[1].value)))
    return nodeOf(Op::Poll, 0, std::move(parts[0]));
  if (has({"compare"}))
    parts[1] = nodeOf(Op::Load, 0, std::move(parts[1]));
  return {Op::Atomic,
          compares                            ? analysis::CompareAndSwap
          : has({"exch"})                     ? analysis::Exchange
          : has({"add", "sub", "inc", "dec"}) ? analysis::Count
                                              : analysis::Combine,
          std::move(parts)};
}

std::optional<Node> Lowering::synchronisation(const clang::FunctionDecl &callee,
                                              const std::vector<const clang::Expr *> &given, Parts &arguments,
                                              analysis::Span place) {
  if (given.empty() || recorder_.isInProject(callee.getLocation()))
    return std::nullopt;
  const std::string name = callee.getNameAsString();
  if (name.starts_with("__mbarrier_"))
    return barrierOperation(name, arguments[0], place);
  if (!callee.getQualifiedNameAsString().starts_with("cuda::"))
    return std::nullopt;
  if (name == "make_pipeline")
    return Node{Op::Barrier};
  if (name == "atomic_thread_fence")
    return Node{Op::Fence};
  if (!llvm::isa<clang::CXXMethodDecl>(callee))
    return std::nullopt;

  const clang::QualType written = given[0]->IgnoreParenImpCasts()->getType();
  const clang::QualType type = written->isPointerType() ? written->getPointeeType() : written;
  const std::string_view kind = tagName(type);
  if (contains(kind, "barrier") || contains(kind, "latch"))
    return barrierOperation(name, arguments[0], place);
  if (contains(kind, "semaphore"))
    return semaphoreOperation(name, std::move(arguments[0]), place);
  if (const auto *pipeline =
          llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
      pipeline != nullptr && kind == "pipeline") {
    constexpr int scopeOfThread = 10;
    return pipeline->getTemplateArgs()[0].getAsIntegral() == scopeOfThread ? Node()
                                                                           : pipelineOperation(name, place);
  }
  if (!kind.starts_with("atomic"))
    return std::nullopt;
  // Its constructor has stored the address.
  if (kind == "atomic_ref")
    arguments[0] = nodeOf(Op::Load, 0, std::move(arguments[0]));
  return atomicMethod(name, std::move(arguments),
                      name.starts_with("compare") && !expectsConstant(*given[1], context_), place);
}

std::optional<Node> barrierInAssembly(std::string_view text, const Parts &inputs, analysis::Span place) {
  if (const std::size_t at = text.find("mbarrier."); at != std::string_view::npos && !inputs.empty()) {
    const std::string_view instruction = text.substr(at, text.find_first_of(" \t", at) - at);
    return barrierOperation(contains(instruction, "_wait") && contains(text, "bra") ? "wait" : instruction,
                            inputs[0], place);
  }
  for (const std::string_view statement : split(text, ';')) {
    const std::size_t at = std::min(statement.find("bar."), statement.find("barrier."));
    const std::size_t end = statement.find_first_of(" \t", at);
    if (end == std::string_view::npos || !contains(statement, ",") || contains(statement, ".red"))
      continue;
    const std::string id(trim(statement.substr(end, statement.find(',') - end)));
    const auto number =
        static_cast<std::size_t>(std::strtol(id.c_str() + (id.starts_with('%') ? 1 : 0), nullptr, 0));
    const Node barrier = nodeOf(Op::Element, 0, Node{Op::Global, analysis::NamedBarriers},
                                id.starts_with('%') && number < inputs.size()
                                    ? inputs[number]
                                    : Node{Op::Constant, static_cast<std::int64_t>(number)});
    return barrierOperation(contains(statement, ".arrive") ? "arrive" : "arrive_and_wait", barrier, place);
  }
  return std::nullopt;
}

} // namespace hipshift::frontend
