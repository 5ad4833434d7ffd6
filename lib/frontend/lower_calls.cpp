// Calls of the project's functions stay calls. Those of CUDA's, and inline PTX, become what they do.

#include "lib/frontend/lowering.h"
#include "lib/support/text.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

namespace hipshift::frontend {
namespace {

using analysis::Node;
using analysis::Op;
using Parts = std::vector<Node>;

const Node wholeWarp{Op::Constant, -1};

Node withMask(analysis::CollectiveKind kind, Parts operands) {
  operands.insert(operands.begin(), wholeWarp);
  return {Op::Collective, kind, std::move(operands)};
}

Node matrixProduct(analysis::Span place) {
  Node product = withMask(analysis::MatrixProduct, {{Op::Rank}});
  product.place = place;
  return product;
}

std::optional<Node> warpFunction(llvm::StringRef name, Parts &parts) {
  if (name == "__syncwarp")
    return Node{Op::Collective, analysis::WarpBarrier, std::move(parts)};
  const bool hasMask = name.consume_back("_sync");
  const bool votes = llvm::is_contained({"__ballot", "__any", "__all", "__uni", "__activemask"}, name) ||
                     name.starts_with("__reduce_");
  if (!votes && !name.starts_with("__shfl") && !name.starts_with("__match"))
    return std::nullopt;
  if (!hasMask)
    return withMask(votes ? analysis::ActiveMask : analysis::OfLibrary, std::move(parts));
  return Node{Op::Collective,
              votes              ? analysis::Vote
              : name == "__shfl" ? analysis::Broadcast
                                 : analysis::Shuffle,
              std::move(parts)};
}

/// `group` is the type of the first argument.
Node groupFunction(llvm::StringRef name, clang::QualType group, Parts parts) {
  const std::string_view kind = tagName(group);
  const auto *tile =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(group->getAsCXXRecordDecl());
  const bool hasSize =
      tile != nullptr && tile->getTemplateArgs()[0].getKind() == clang::TemplateArgument::Integral;
  const Node size{Op::Constant, hasSize ? tile->getTemplateArgs()[0].getAsIntegral().getExtValue() : 0};
  const bool isWholeBlock = kind == "thread_block" || kind == "grid_group";
  if (name == "thread_rank" && kind == "thread_block")
    return {Op::Rank};
  if (name == "thread_rank" && kind == "grid_group")
    return nodeOf(Op::Binary, analysis::Add, Node{Op::Rank},
                  nodeOf(Op::Binary, analysis::Multiply, Node{Op::BlockConstant, -1}, Node{Op::BlockSize}));
  if (name.ends_with("_rank") || name == "thread_index")
    return nodeOf(hasSize ? Op::Binary : Op::Computed,
                  name == "thread_rank" ? analysis::Remainder : analysis::Divide, Node{Op::Rank}, size);
  if (name == "sync" && isWholeBlock)
    return {Op::Barrier};
  parts.erase(parts.begin());
  const std::string intrinsic = name == "sync" ? "__syncwarp" : "__" + name.str() + "_sync";
  const bool isWithinWarp = size.value > 0 && size.value <= 32;
  const Node lane = nodeOf(Op::Binary, analysis::Remainder, Node{Op::Rank}, Node{Op::Constant, 32});
  parts.insert(parts.begin(),
               isWithinWarp && size.value < 32
                   ? nodeOf(Op::Binary, analysis::ShiftLeft,
                            Node{Op::Constant, (std::int64_t{1} << size.value) - 1},
                            nodeOf(Op::Binary, analysis::And, lane, Node{Op::Constant, 32 - size.value}))
                   : wholeWarp);
  parts.push_back(size);
  std::optional<Node> collective = warpFunction(intrinsic, parts);
  if (collective && !isWithinWarp)
    collective->value = analysis::OfLibrary;
  if (!collective && (name == "reduce" || name.ends_with("_scan")))
    return {Op::Collective, analysis::OfLibrary, std::move(parts)};
  return collective.value_or(Node{Op::Computed});
}

std::optional<Node> builtInVariable(const clang::FunctionDecl &callee) {
  const auto *owner = llvm::dyn_cast<clang::CXXRecordDecl>(callee.getParent());
  if (owner == nullptr || !owner->getName().starts_with("__cuda_builtin_"))
    return std::nullopt;
  const bool isThreadIndex = owner->getName().contains("threadIdx");
  if (callee.getIdentifier() == nullptr)
    return nodeOf(Op::Computed, 0, isThreadIndex ? Node{Op::Rank} : Node());
  const std::int64_t dimension = callee.getName().back() - 'x';
  if (isThreadIndex || owner->getName().contains("blockDim"))
    return Node{isThreadIndex ? Op::ThreadIndex : Op::BlockSize, dimension};
  return Node{Op::BlockConstant, dimension + (owner->getName().contains("blockIdx") ? 0 : 3)};
}

/// A value that differs at each call, such as a clock's.
Node changing(const Node &address, Parts inputs) {
  inputs.push_back(nodeOf(Op::Load, 0, address));
  return nodeOf(Op::Store, 0, address, Node{Op::Computed, 0, std::move(inputs)});
}

std::optional<Node> intrinsic(llvm::StringRef name, Parts &parts) {
  if (name.starts_with("__threadfence") || name == "__nv_atomic_thread_fence")
    return Node{Op::Fence};
  if (name.starts_with("__syncthreads"))
    return Node{Op::Barrier, 0, std::move(parts)};
  if (name == "clock" || name == "clock64")
    return changing({Op::Local, -1}, {});
  if (parts.empty())
    return warpFunction(name, parts);
  if (name.starts_with("atomic") || name.starts_with("__nv_atomic_"))
    return atomicOperation(toLower(name.substr(name.find("atomic") + 6)), std::move(parts));
  if (name.starts_with("__ld") && name.size() <= 6)
    return nodeOf(name == "__ldg" ? Op::Load : Op::Poll, 0, std::move(parts[0]));
  if (name.starts_with("__st") && name.size() == 6)
    return atomicOperation("store", std::move(parts));
  if (llvm::is_contained({"move", "forward", "addressof", "__builtin_expect", "__cvta_generic_to_shared"},
                         name))
    return std::move(parts[0]);
  return warpFunction(name, parts);
}

} // namespace

Node Lowering::call(const clang::CallExpr &written) {
  const clang::FunctionDecl *callee = written.getDirectCallee();
  const auto *method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&written);
  if (callee == nullptr || llvm::isa<clang::CUDAKernelCallExpr>(written))
    return nodeOf(Op::Computed, 0, Node{Op::Rank});
  if (std::optional<Node> variable = builtInVariable(*callee))
    return *variable;
  // A static method is called on an object too, as `block.sync()` is.
  const auto *access = llvm::dyn_cast<clang::MemberExpr>(written.getCallee()->IgnoreParenImpCasts());
  const bool isOfGroups = !recorder_.isInProject(callee->getLocation()) &&
                          callee->getIdentifier() != nullptr &&
                          callee->getQualifiedNameAsString().starts_with("cooperative_groups::");
  std::vector<const clang::Expr *> given(written.arg_begin(), written.arg_end());
  if (access != nullptr && (method != nullptr || isOfGroups))
    given.insert(given.begin(), access->getBase());
  Parts arguments;
  for (const clang::Expr *argument : given)
    arguments.push_back(value(argument));
  if (isOfGroups && !given.empty())
    return groupFunction(callee->getName(), given.front()->IgnoreParenImpCasts()->getType(),
                         std::move(arguments));
  const analysis::Span place = recorder_.placeOf(written.getExprLoc());
  if (std::optional<Node> known = synchronisation(*callee, given, arguments, place))
    return *known;
  if (callee->getIdentifier() != nullptr && callee->getName() == "mma_sync" &&
      !recorder_.isInProject(callee->getLocation()))
    return matrixProduct(place);
  if (callee->isTrivial() && arguments.size() == 2)
    return nodeOf(Op::Store, 0, std::move(arguments[0]), read(*given[1]));
  return call(*callee, std::move(arguments));
}

Node Lowering::call(const clang::FunctionDecl &callee, std::vector<Node> arguments) {
  if (recorder_.isInProject(callee.getLocation()) && callee.getBuiltinID() == 0) {
    callees.push_back(&callee);
    return {Op::Call, keyOf(callee), std::move(arguments)};
  }
  if (std::optional<Node> known =
          intrinsic(callee.getIdentifier() != nullptr ? callee.getName() : "", arguments))
    return *known;
  if (llvm::isa<clang::CXXConstructorDecl>(callee) && callee.getNameAsString() == "atomic_ref" &&
      arguments.size() == 2)
    return {Op::Store, 0, std::move(arguments)};
  if (const std::string name = callee.getQualifiedNameAsString();
      name.starts_with("cub::") && !llvm::isa<clang::CXXConstructorDecl>(callee)) {
    if (contains(name, "::Block"))
      return nodeOf(Op::Sequence, 0, Node{Op::Barrier, 1}, nodeOf(Op::Computed, 0, Node{Op::Rank}));
    if (contains(name, "::Warp") || contains(name, "::Shuffle"))
      return withMask(analysis::OfLibrary, std::move(arguments));
  }
  // Any other function reads the variables whose addresses it gets, and may change them.
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&callee);
  const std::size_t objects = method != nullptr && method->isInstance() ? 1 : 0;
  Node computed{Op::Computed};
  Parts changed;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const clang::QualType type = index < objects ? method->getThisType()
                                 : index - objects < callee.getNumParams()
                                     ? callee.getParamDecl(index - objects)->getType()
                                     : context_.IntTy;
    const bool isAddress =
        type->isReferenceType() || (type->isPointerType() && arguments[index].op == Op::Local);
    if (isAddress && arguments[index].op == Op::Local && !type->getPointeeType().isConstQualified())
      changed.push_back(arguments[index]);
    computed.parts.push_back(isAddress ? nodeOf(Op::Load, 0, std::move(arguments[index]))
                                       : std::move(arguments[index]));
  }
  for (const Node &address : changed)
    computed = changing(address, {std::move(computed)});
  return computed;
}

Node Lowering::assembly(const clang::GCCAsmStmt &written) {
  const std::string text = written.getAsmString();
  Parts inputs;
  for (const clang::Expr *input : written.inputs())
    inputs.push_back(input->isGLValue() ? read(*input) : value(input));
  const auto operation = [&](std::string_view start) {
    const std::size_t at = text.find(start);
    const bool startsWord = at != std::string::npos && (at == 0 || !llvm::isAlnum(text[at - 1]));
    return startsWord ? text.substr(at, text.find_first_of(" \t", at) - at) : "";
  };
  Node result{Op::Computed, 0, inputs};
  const analysis::Span place = recorder_.placeOf(written.getAsmLoc());
  if (std::optional<Node> barrier = barrierInAssembly(text, inputs, place))
    result = std::move(*barrier);
  else if (!operation("mma.").empty())
    result = matrixProduct(place);
  else if (const std::string name = operation("atom.") + operation("red."); !inputs.empty() && !name.empty())
    result = atomicOperation(name, std::move(inputs));
  else if (!inputs.empty() && !operation("ld.").empty())
    result = nodeOf(written.isVolatile() ? Op::Poll : Op::Load, 0, std::move(inputs[0]));
  else if (!inputs.empty() && !operation("st.").empty())
    result = atomicOperation("store", std::move(inputs));
  else if (contains(text, "%laneid") || contains(text, "%warpid"))
    result = nodeOf(Op::Binary, contains(text, "%laneid") ? analysis::Remainder : analysis::Divide,
                    Node{Op::Rank}, Node{Op::Constant, 32});
  else if (contains(text, "%lanemask") || contains(text, "%tid"))
    result.parts.push_back({Op::Rank});
  else if (contains(text, "%clock") || contains(text, "%globaltimer"))
    result = changing({Op::Local, -1}, {});
  else if (contains(text, "bar.sync") || contains(text, "barrier.sync"))
    result = {Op::Barrier};
  else if (contains(text, ".sync"))
    result = withMask(analysis::OfLibrary, std::move(inputs));
  else if (contains(text, "membar") || contains(text, "fence.") ||
           (text.empty() && written.getNumClobbers() > 0))
    result = {Op::Fence};
  for (unsigned index = 0; index < written.getNumOutputs(); ++index) {
    const clang::Expr &output = *written.getOutputExpr(index);
    result = nodeOf(Op::Store, 0, value(&output),
                    written.isOutputPlusConstraint(index)
                        ? nodeOf(Op::Computed, 0, read(output), std::move(result))
                        : std::move(result));
  }
  return result;
}

} // namespace hipshift::frontend
