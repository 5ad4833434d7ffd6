// Tells lib/analysis how each kernel is launched: the shapes of its blocks, and which arguments are fresh
// memory.

#include "lib/rewrite/semantic/known_values.h"
#include "lib/rewrite/semantic/rules.h"

#include <clang/AST/Attr.h>

namespace hipshift::rewrite::semantic {
namespace {

constexpr std::size_t mostShapes = 6;

std::set<analysis::Shape> blockShapes(const clang::Expr &block, const Match &match) {
  std::array<KnownValues, 3> sizes;
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    if (sizes.at(dimension) = knownValuesOf(block, match, dimension); !sizes.at(dimension).areAll)
      return {};
  std::set<analysis::Shape> shapes;
  for (const std::int64_t x : sizes[0].some)
    for (const std::int64_t y : sizes[1].some)
      for (const std::int64_t z : sizes[2].some)
        if (std::min({x, y, z}) > 0 && std::max({x, y, z}) <= 1024 && x * y * z <= 1024)
          shapes.insert(
              {static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), static_cast<std::uint32_t>(z)});
  return shapes.size() <= mostShapes ? shapes : std::set<analysis::Shape>();
}

/// The name of the call that allocates an argument, if that is the variable's only use before it.
analysis::Span allocationOf(const clang::Expr &argument, Match &match) {
  const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(declarationNamedBy(argument));
  if (variable == nullptr || !variable->isLocalVarDecl())
    return {};
  const std::vector<UnitIndex::Use> &uses = match.index.usesOf(*variable);
  if (uses.size() < 2 || uses[1].name != argument.IgnoreParenCasts())
    return {};
  const clang::Stmt *address = match.index.around(*uses[0].name);
  const clang::Stmt *call = address != nullptr ? match.index.around(*address) : nullptr;
  if (call == nullptr || !llvm::is_contained({"cudaMalloc", "cudaMallocManaged"}, match.vendorCall(*call)))
    return {};
  const clang::SourceLocation name =
      llvm::cast<clang::CallExpr>(call)->getCallee()->IgnoreParenImpCasts()->getExprLoc();
  return match.recorder.spanOf(name, name);
}

} // namespace

void launches(const clang::Stmt &statement, Match &match) {
  if (const auto *call = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&statement);
      call != nullptr && call->getDirectCallee() == nullptr && !call->isInstantiationDependent())
    if (const clang::Expr *block = launchSizesOf(*call, match).block)
      match.recorder.code.launches.insert(
          {.block = match.spanBeside(block->getSourceRange(), call->getEndLoc())});
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
  const auto *function =
      llvm::dyn_cast_or_null<clang::FunctionDecl>(name != nullptr ? name->getDecl() : nullptr);
  if (function == nullptr || !match.recorder.isInProject(function->getLocation()) ||
      !(function->hasAttr<clang::CUDAGlobalAttr>() || function->hasAttr<clang::CUDADeviceAttr>()))
    return;
  const auto *call = llvm::dyn_cast_or_null<clang::CallExpr>(match.index.around(statement));
  const bool isCalled = call != nullptr && call->getDirectCallee() == function;
  const LaunchSizes sizes = call != nullptr ? launchSizesOf(*call, match) : LaunchSizes();
  if (sizes.block == nullptr || !function->hasAttr<clang::CUDAGlobalAttr>()) {
    const llvm::StringRef asker = call != nullptr ? match.vendorCall(*call) : "";
    if (!isCalled && !asker.starts_with("cudaFunc") && !asker.starts_with("cudaOccupancy"))
      match.recorder.code.functions[frontend::keyOf(*function)].isIndirect = true;
    return;
  }
  analysis::Launch launch{.kernel = frontend::keyOf(*function), .shapes = blockShapes(*sizes.block, match)};
  for (unsigned index = 0; isCalled && index < call->getNumArgs(); ++index)
    if (const analysis::Span allocation = allocationOf(*call->getArg(index), match); allocation.end != 0)
      launch.freshArguments[index] = allocation;
  const auto *bounds = function->getAttr<clang::CUDALaunchBoundsAttr>();
  if (bounds != nullptr)
    launch.bound = match.spanBeside(bounds->getMaxThreads()->getSourceRange(), function->getLocation());
  if (isCalled && (bounds == nullptr || launch.bound.end != 0))
    launch.block = match.spanBeside(sizes.block->getSourceRange(), call->getEndLoc());
  match.recorder.code.launches.insert(std::move(launch));
}

} // namespace hipshift::rewrite::semantic
