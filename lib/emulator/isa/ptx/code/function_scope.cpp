#include "lib/emulator/isa/ptx/code/function_scope.h"

#include <llvm/IR/Module.h>

namespace hipshift::emulator::nvidia {
namespace {

/// Floats keep their type, which spares the host many moves between its two kinds of register.
llvm::Type *registerType(const ptx::Variable &variable, KernelBuilder &types) {
  const Type type = typeOf(variable);
  if (type == f32 || type == f64)
    return type == f32 ? types.getFloatTy() : types.getDoubleTy();
  return types.getIntNTy(type.width());
}

} // namespace

llvm::Type *wholeType(const ptx::Variable &parameter, KernelBuilder &types) {
  return parameter.space == "reg" ? registerType(parameter, types)
                                  : types.getIntNTy(8 * std::max<std::uint64_t>(sizeOf(parameter), 1));
}

FunctionScope::FunctionScope(const Function &function, Translation &translation)
    : function(function), translation(translation),
      builder(translation.functions.at(&function)->getContext()),
      target_(*translation.functions.at(&function)), prologue_(target_.getContext()), blocks_(1) {
  prologue_.SetInsertPoint(newBlock());
  llvm::BasicBlock *body = newBlock();
  prologue_.SetInsertPoint(prologue_.CreateBr(body));
  builder.SetInsertPoint(new llvm::UnreachableInst(target_.getContext(), body));
  bindParameters();
}

void FunctionScope::bindParameters() {
  const ptx::Function &syntax = function.syntax;
  for (std::size_t index = 0; index < syntax.parameters.size(); ++index) {
    const ptx::Variable &parameter = syntax.parameters[index];
    Storage &storage = blocks_.back().names[parameter.name];
    if (syntax.isKernel) {
      storage = inMemory(prologue_.offsetBy(prologue_.launchData(),
                                            sizeof(LaunchHeader) + translation.plan.arguments[index].offset));
    } else {
      storage = allocate(parameter);
      prologue_.CreateStore(target_.getArg(index), storage.pointer);
    }
  }
  for (const ptx::Variable &result : syntax.results)
    blocks_.back().names[result.name] = result_ = allocate(result);
}

FunctionScope::Storage FunctionScope::inMemory(llvm::Value *pointer, llvm::Type *type) {
  return {pointer, type, prologue_.addressOf(pointer)};
}

FunctionScope::Storage FunctionScope::allocate(const ptx::Variable &variable) {
  llvm::Type *type = variable.space == "local" ? llvm::ArrayType::get(prologue_.getInt8Ty(), sizeOf(variable))
                                               : wholeType(variable, prologue_);
  llvm::AllocaInst *slot = prologue_.CreateAlloca(type, variable.space == "reg" ? Flat : Private);
  slot->setAlignment(std::max(slot->getAlign(), llvm::Align(alignmentOf(variable))));
  // What is read before it is written must not become undefined behaviour on the host.
  if (variable.space != "local")
    prologue_.CreateStore(llvm::Constant::getNullValue(type), slot);
  return variable.space == "reg" ? Storage{slot, type} : inMemory(slot, type);
}

FunctionScope::Storage FunctionScope::sharedVariable(const ptx::Variable &variable) {
  const KernelPlan &plan = translation.plan;
  return inMemory(variable.elements == 0
                      ? prologue_.sharedVariable(plan.dynamicSharedOffset, dynamicSize)
                      : prologue_.sharedVariable(plan.sharedOffsets.at(&variable), sizeOf(variable)));
}

void FunctionScope::open(std::span<const ptx::BodyStatement> rest) {
  Block &block = blocks_.emplace_back();
  int depth = 0;
  for (auto statement = rest.begin(); statement != rest.end() && depth >= 0; ++statement) {
    if (const auto *brace = std::get_if<ptx::Brace>(&*statement))
      depth += *brace == ptx::Brace::Open ? 1 : -1;
    else if (const auto *label = std::get_if<ptx::Label>(&*statement); label != nullptr && depth == 0)
      block.labels[label->name] = newBlock();
    else if (const auto *targets = std::get_if<ptx::BranchTargets>(&*statement);
             targets != nullptr && depth == 0)
      block.branchTargets[targets->name] = targets;
  }
}

void FunctionScope::close() { blocks_.pop_back(); }

void FunctionScope::declare(const ptx::Variable &variable) {
  // What is left out here is named by the first instruction that uses it.
  if (!typeNamed(variable.type) || (variable.space == "reg" && variable.elements != 1) ||
      variable.space == "global" || variable.space == "const")
    return;
  if (variable.range)
    blocks_.back().ranges[variable.name] = &variable;
  else
    blocks_.back().names[variable.name] =
        variable.space == "shared" ? sharedVariable(variable) : allocate(variable);
}

std::optional<FunctionScope::Storage> FunctionScope::find(const std::string &name) {
  const llvm::StringRef stem = llvm::StringRef(name).rtrim("0123456789");
  std::uint64_t number = 0;
  const bool isNumbered = !llvm::StringRef(name).substr(stem.size()).getAsInteger(10, number);
  for (Block &block : llvm::reverse(blocks_)) {
    if (const auto known = block.names.find(name); known != block.names.end())
      return known->second;
    if (const ptx::Variable *range = block.ranges.lookup(stem);
        range != nullptr && isNumbered && number < range->range)
      return block.names[name] = allocate(*range);
  }
  return findInUnit(name);
}

std::optional<FunctionScope::Storage> FunctionScope::findInUnit(const std::string &name) {
  const Symbol symbol = function.unit.find(name);
  if (symbol.function != nullptr)
    return Storage{.address = builder.getInt64(functionHandle(name))};
  if (symbol.variable == nullptr)
    return std::nullopt;
  if (symbol.variable->syntax.space == "shared")
    return blocks_.front().names[name] = sharedVariable(symbol.variable->syntax);
  // Loaded where it is used, so that it takes no room in a frame.
  llvm::Value *pointer = builder.global(symbol.variable->index);
  return Storage{pointer, nullptr, builder.addressOf(pointer)};
}

llvm::BasicBlock *FunctionScope::label(const std::string &name) {
  for (const Block &block : llvm::reverse(blocks_))
    if (llvm::BasicBlock *found = block.labels.lookup(name))
      return found;
  throw Lacking("the label " + name);
}

const ptx::BranchTargets &FunctionScope::branchTargets(const std::string &name) {
  for (const Block &block : llvm::reverse(blocks_))
    if (const ptx::BranchTargets *found = block.branchTargets.lookup(name))
      return *found;
  throw Lacking("the branch targets " + name);
}

llvm::Value *FunctionScope::carry() {
  if (carry_ == nullptr)
    carry_ = allocate({.space = "reg", .type = "pred"}).pointer;
  return carry_;
}

void FunctionScope::setLine(llvm::DILocation *line) {
  builder.SetCurrentDebugLocation(line);
  if (entering_ != nullptr && builder.GetInsertBlock()->size() == 1)
    entering_->setDebugLoc(line);
}

llvm::BasicBlock *FunctionScope::newBlock() {
  return llvm::BasicBlock::Create(target_.getContext(), "", &target_);
}

void FunctionScope::continueIn(llvm::BasicBlock *next) {
  next = next != nullptr ? next : newBlock();
  llvm::Instruction &provisional = *builder.GetInsertPoint();
  provisional.moveBefore(*next, next->end());
  // PTX names a line again only when it changes.
  const llvm::DebugLoc line = builder.getCurrentDebugLocation();
  builder.SetInsertPoint(next, provisional.getIterator());
  builder.SetCurrentDebugLocation(line);
  entering_ = nullptr;
}

void FunctionScope::fallInto(llvm::BasicBlock *next) {
  llvm::Instruction *jump = builder.CreateBr(next);
  continueIn(next);
  entering_ = jump;
}

void FunctionScope::returnFromFunction() {
  if (result_.pointer == nullptr)
    builder.CreateRetVoid();
  else
    builder.CreateRet(builder.CreateLoad(result_.type, result_.pointer));
  continueIn();
}

} // namespace hipshift::emulator::nvidia
