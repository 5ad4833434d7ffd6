#include "lib/emulator/engine/frames.h"
#include "lib/emulator/engine/shortcuts.h"
#include "lib/emulator/engine/simd_step.h"
#include "lib/emulator/engine/stages.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <functional>
#include <utility>

namespace hipshift::emulator {
namespace {

using llvm::Function;
using llvm::Value;

/// Where one function gets the work-item's identity from.
struct Identity {
  Value *context;
  std::function<Value *(KernelBuilder &)> item;
  std::function<Value *(KernelBuilder &, unsigned)> localId;
};

Value *groupSize(KernelBuilder &builder, Value *context, unsigned dimension) {
  return builder.loadFixed(builder.getInt32Ty(), context,
                           offsetof(Context, groupSize) + dimension * sizeof(std::uint32_t));
}

std::uint64_t constantArgument(const llvm::CallInst *call, unsigned index) {
  return llvm::cast<llvm::ConstantInt>(call->getArgOperand(index))->getZExtValue();
}

/// Integer sums, extremes and bit operations come to the same in any order, unless somebody looks in between.
bool commutes(const llvm::AtomicRMWInst &update) {
  return update.use_empty() && !update.isFloatingPointOperation() &&
         update.getOperation() != llvm::AtomicRMWInst::Xchg;
}

bool canShowOrder(const llvm::Instruction *instruction) {
  if (const auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(instruction))
    return update->getPointerAddressSpace() != Shared && !commutes(*update);
  const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
  return isAtomicUpdate(*instruction) || (call != nullptr && call->hasFnAttr(showsOrder));
}

bool reachesPastMemory(const llvm::Instruction *instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
  return call != nullptr && (call->hasFnAttr(showsOrder) || call->hasFnAttr(changesByItself));
}

/// With one such instruction outside loops, lanes in SIMD reach it in the order in which they do one by one.
/// In a kernel that may wait, they meet before every atomic update, and so take each together anyway.
bool keepsOrderInSimd(Function &kernel, bool mayWait) {
  const llvm::DominatorTree dominators(kernel);
  const llvm::LoopInfo loops(dominators);
  unsigned count = 0;
  for (Function *function : definedFunctions(*kernel.getParent()))
    for (const llvm::Instruction *instruction : instructionsOf(*function)) {
      const auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(instruction);
      const bool isSafeUpdate = (mayWait && function == &kernel) || (update != nullptr && commutes(*update));
      const bool isOrdered = isAtomicUpdate(*instruction) ? !isSafeUpdate : reachesPastMemory(instruction);
      if (isOrdered &&
          (++count > 1 || function != &kernel || loops.getLoopFor(instruction->getParent()) != nullptr))
        return false;
    }
  return true;
}

class EntryBuilder {
public:
  EntryBuilder(Function &kernel, const SimdBuild *simd)
      : kernel_(kernel), simd_(simd), module_(*kernel.getParent()), types_(kernel.getContext()) {}

  void build(const std::vector<llvm::CallInst *> &sites) {
    const bool dependsOnOrder = hasAny(canShowOrder);
    const bool mayWait = std::ranges::any_of(sites, [](const llvm::CallInst *site) {
      return constantArgument(site, 0) == static_cast<std::uint64_t>(SiteKind::Poll);
    });
    const bool mayRunInSimd = keepsOrderInSimd(kernel_, mayWait);
    const bool usesOnlyMemory = !mayWait && !hasAny(reachesPastMemory);
    const unsigned instructions = module_.getInstructionCount();
    for (Function *function : definedFunctions(module_))
      if (function != &kernel_)
        prepareCallee(*function);
    llvm::Constant *none = llvm::ConstantPointerNull::get(types_.getPtrTy());
    llvm::Constant *table = sites.empty() ? none : siteTable(sites);
    llvm::Constant *runGroup = simd_ == nullptr && sites.empty() ? buildPlainLoop() : none;
    llvm::Constant *step = simd_ == nullptr && !sites.empty() ? buildStep(sites, table) : none;
    if (simd_ != nullptr)
      simdWidth_ = simd_->width(!sites.empty());
    llvm::Constant *stepInSimd = simd_ != nullptr ? buildStep(sites, table) : nullptr;
    kernel_.eraseFromParent();
    const auto variable = [&](const char *name) {
      llvm::Constant *found = module_.getNamedGlobal(name);
      return found != nullptr ? found : none;
    };
    llvm::GlobalVariable *compiled = constant(llvm::ConstantStruct::getAnon(
        {runGroup, step, stepInSimd != nullptr ? stepInSimd : none, table, types_.getInt64(frameBytes_),
         types_.getInt64(columnBytes_), types_.getInt64(simdWidth_), types_.getInt64(instructions),
         variable(blocksRunSymbol), variable(placesOfBlocksSymbol), types_.getInt8(dependsOnOrder ? 1 : 0),
         types_.getInt8(mayWait ? 1 : 0), types_.getInt8(mayRunInSimd ? 1 : 0),
         types_.getInt8(usesOnlyMemory ? 1 : 0)}));
    compiled->setName(kernelSymbol);
    compiled->setLinkage(llvm::GlobalValue::ExternalLinkage);
  }

private:
  bool hasAny(bool (*matches)(const llvm::Instruction *)) const {
    return std::ranges::any_of(definedFunctions(module_), [&](Function *function) {
      return std::ranges::any_of(instructionsOf(*function), matches);
    });
  }

  llvm::GlobalVariable *constant(llvm::Constant *value) {
    return new llvm::GlobalVariable(module_, value->getType(), true, llvm::GlobalValue::PrivateLinkage,
                                    value);
  }

  llvm::Constant *locationOf(const llvm::Instruction *instruction) {
    const std::string text = describeLocation(instruction->getDebugLoc());
    llvm::Constant *&string = locations_[text];
    if (string == nullptr)
      string = constant(llvm::ConstantDataArray::getString(module_.getContext(), text));
    return string;
  }

  llvm::Constant *siteTable(const std::vector<llvm::CallInst *> &sites) {
    std::vector<llvm::Constant *> rows = {nullptr};
    for (const llvm::CallInst *site : sites) {
      const auto argument = [site](unsigned index) {
        return llvm::cast<llvm::Constant>(site->getArgOperand(index));
      };
      rows.push_back(
          llvm::ConstantStruct::getAnon({argument(0), argument(1), argument(2), locationOf(site)}));
    }
    static_assert(SiteKind() == SiteKind::Meeting);
    rows.front() = llvm::Constant::getNullValue(rows.back()->getType());
    return constant(
        llvm::ConstantArray::get(llvm::ArrayType::get(rows.back()->getType(), rows.size()), rows));
  }

  Value *valueOfPrimitive(llvm::CallInst *call, const Identity &identity) {
    const llvm::StringRef name = call->getCalledOperand()->getName();
    KernelBuilder builder(call);
    if (name == primitive::context)
      return identity.context;
    if (name == primitive::item)
      return identity.item(builder);
    if (name == primitive::localId)
      return identity.localId(builder, constantArgument(call, 0));
    if (name == primitive::location)
      return locationOf(call);
    if (name == primitive::launchData)
      return builder.loadFixed(builder.getPtrTy(), identity.context, offsetof(Context, launchData));
    if (name == primitive::sharedVariable)
      return builder.offsetBy(builder.loadFixed(call->getType(), identity.context, offsetof(Context, shared)),
                              constantArgument(call, 0));
    return nullptr;
  }

  /// With `announcesItem`, leaves the work-item's index in the context for the functions that are called.
  void replacePrimitives(Function &function, const Identity &identity, bool announcesItem) {
    for (llvm::Instruction *instruction : instructionsOf(function)) {
      auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
      if (call == nullptr)
        continue;
      if (Value *value = valueOfPrimitive(call, identity)) {
        replaceInstruction(call, value);
      } else if (const Function *callee = call->getCalledFunction();
                 announcesItem && callee != nullptr && !callee->isDeclaration()) {
        KernelBuilder builder(call);
        builder.CreateStore(identity.item(builder),
                            builder.offsetBy(identity.context, offsetof(Context, item)));
      }
    }
  }

  void prepareCallee(Function &function) {
    useContextStack(function);
    llvm::CallInst *context =
        KernelBuilder(&function.getEntryBlock().front()).call("emu.current_context", types_.getPtrTy(), {});
    const auto item = [context](KernelBuilder &builder) -> Value * {
      return builder.CreateLoad(builder.getInt32Ty(), builder.offsetBy(context, offsetof(Context, item)));
    };
    const auto localId = [&](KernelBuilder &builder, unsigned dimension) {
      Value *index = item(builder);
      for (unsigned lower = 0; lower < dimension; ++lower)
        index = builder.CreateUDiv(index, groupSize(builder, context, lower));
      return builder.CreateURem(index, groupSize(builder, context, dimension));
    };
    replacePrimitives(function, {context, item, localId}, false);
  }

  Function *createFunction(llvm::Type *result, llvm::ArrayRef<llvm::Type *> parameters,
                           llvm::StringRef name) {
    Function *function = Function::Create(llvm::FunctionType::get(result, parameters, false),
                                          Function::InternalLinkage, name, module_);
    function->setDoesNotThrow();
    function->addDereferenceableParamAttr(0, sizeof(Context));
    llvm::BasicBlock::Create(module_.getContext(), "", function);
    return function;
  }

  /// Moves the kernel's code to the end of `function`, and returns its first block.
  llvm::BasicBlock *takeKernelBody(Function *function) {
    llvm::BasicBlock *first = &kernel_.getEntryBlock();
    function->splice(function->end(), &kernel_);
    return first;
  }

  /// body(context, item, x, y, z)
  Function *buildBody() {
    llvm::Type *word = types_.getInt32Ty();
    Function *body =
        createFunction(types_.getVoidTy(), {types_.getPtrTy(), word, word, word, word}, "emu.body");
    body->addFnAttr(llvm::Attribute::AlwaysInline);
    KernelBuilder builder(&body->getEntryBlock());
    builder.SetInsertPoint(builder.CreateBr(takeKernelBody(body)));
    FrameLayout layout(builder.loadFixed(builder.getPtrTy(), body->getArg(0), offsetof(Context, frames)), 0);
    layout.takeVariables(*body, builder);
    frameBytes_ = layout.size();
    replacePrimitives(*body,
                      {body->getArg(0), [body](KernelBuilder &) { return body->getArg(1); },
                       [body](KernelBuilder &, unsigned dimension) { return body->getArg(2 + dimension); }},
                      true);
    return body;
  }

  Function *buildPlainLoop() {
    Function *runGroup = createFunction(types_.getVoidTy(), {types_.getPtrTy()}, "emu.run_group");
    Value *context = runGroup->getArg(0);
    KernelBuilder builder(&runGroup->getEntryBlock());
    builder.SetInsertPoint(builder.CreateRetVoid());
    std::array<Value *, 3> ids{};
    Value *item = builder.getInt32(0);
    for (const unsigned dimension : {2U, 1U, 0U}) {
      Value *size = groupSize(builder, context, dimension);
      const auto [inside, id] = llvm::SplitBlockAndInsertSimpleForLoop(size, builder.GetInsertPoint());
      builder.SetInsertPoint(inside);
      ids[dimension] = id;
      item = builder.CreateAdd(builder.CreateMul(item, size), id);
    }
    builder.CreateCall(buildBody(), {context, item, ids[0], ids[1], ids[2]});
    return runGroup;
  }

  /// Null if it cannot be made for SIMD.
  Function *buildStep(const std::vector<llvm::CallInst *> &sites, llvm::Constant *table) {
    llvm::Type *word = types_.getInt32Ty();
    llvm::Type *pointer = types_.getPtrTy();
    llvm::SmallVector<llvm::Type *> parameters = {pointer, pointer, word, word, pointer, word};
    if (simd_ != nullptr)
      parameters.append({pointer, types_.getInt64Ty()});
    Function *step =
        createFunction(types_.getVoidTy(), parameters, simd_ != nullptr ? simdStepName : "emu.step");
    const auto argument = [step](StepArgument which) { return step->getArg(static_cast<unsigned>(which)); };
    KernelBuilder builder(&step->getEntryBlock());
    llvm::SwitchInst *dispatch = builder.CreateSwitch(argument(StepArgument::Site), takeKernelBody(step));
    builder.SetInsertPoint(dispatch);
    FrameLayout layout(argument(StepArgument::Frame), 0);
    layout.takeVariables(*step, builder);

    const auto asColumn = [&](KernelBuilder &at, Value *address) {
      return simd_ != nullptr ? markColumn(at, address) : address;
    };
    StepStorage storage;
    storage.inRegisters = [&](KernelBuilder &at, std::size_t row, llvm::Type *type) {
      return asColumn(at, at.CreateGEP(type, at.offsetBy(argument(StepArgument::Registers), row),
                                       at.CreateZExt(argument(StepArgument::Lane), at.getInt64Ty())));
    };
    storage.newSlot = [&](KernelBuilder &at, llvm::Type *type) {
      const llvm::DataLayout &sizes = module_.getDataLayout();
      if (simd_ == nullptr)
        return layout.addSlot(sizes.getTypeAllocSize(type),
                              std::min(sizes.getABITypeAlign(type), llvm::Align(8)), at);
      return markColumn(
          at,
          at.offsetBy(argument(StepArgument::Columns),
                      std::exchange(columnBytes_, columnBytes_ + columnBytesOf(type, sizes)) * simdWidth_));
    };
    std::array<Value *, 3> ids{};
    for (std::size_t dimension = 0; dimension < ids.size(); ++dimension)
      ids[dimension] = storage.inRegisters(
          builder, offsetof(Registers, localIds) + dimension * sizeof(Row<std::uint32_t>), word);
    const auto localId = [&](KernelBuilder &at, unsigned dimension) {
      return at.loadFixed(word, ids[dimension], 0);
    };
    replacePrimitives(
        *step, {step->getArg(0), [&](KernelBuilder &) { return argument(StepArgument::Item); }, localId},
        simd_ == nullptr);
    std::function<void(const Cut &)> shortcut;
    if (simd_ != nullptr && simd_->version == SimdVersion::Wide && !sites.empty()) {
      // A wavefront that leaves a barrier gives way at its next site.
      Value *row = builder.CreateGEP(llvm::ArrayType::get(builder.getInt8Ty(), sizeof(Site)), table,
                                     builder.CreateZExt(argument(StepArgument::Site), builder.getInt64Ty()));
      Value *mayPass = builder.CreateICmpNE(builder.loadFixed(word, row, offsetof(Site, kind)),
                                            builder.getInt32(static_cast<std::uint32_t>(SiteKind::Barrier)));
      shortcut = [&, mayPass](const Cut &cut) { addShortcut(cut, mayPass, simdWidth_); };
    }
    makeResumable(dispatch, storage, sites, shortcut);
    frameBytes_ = simd_ != nullptr ? simd_->frameBytes : layout.size();
    return simd_ == nullptr || vectoriseStep(*step, *simd_, simdWidth_) ? step : nullptr;
  }

  Function &kernel_;
  const SimdBuild *simd_;
  llvm::Module &module_;
  /// Only makes types and constants.
  KernelBuilder types_;
  std::map<std::string, llvm::Constant *> locations_;
  std::uint64_t frameBytes_ = 0;
  std::uint64_t columnBytes_ = 0;
  unsigned simdWidth_ = 0;
};

} // namespace

void buildEntry(llvm::Function &kernel, const std::vector<llvm::CallInst *> &sites, const SimdBuild *simd) {
  EntryBuilder(kernel, simd).build(sites);
}

} // namespace hipshift::emulator
