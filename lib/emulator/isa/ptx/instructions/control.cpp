#include "lib/emulator/isa/ptx/instructions/lowering.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Demangle/Demangle.h>

namespace hipshift::emulator::nvidia {
namespace {

using Kind = ptx::Operand::Kind;

void branch(Lowering &it) {
  it.take("uni");
  it.ir.CreateBr(it.scope.label(it.operand(0).text));
  it.scope.continueIn();
}

void branchByIndex(Lowering &it) {
  it.take("idx");
  it.take("uni");
  const auto targets = llvm::map_to_vector(it.scope.branchTargets(it.operand(1).text).labels,
                                           [&](const std::string &label) { return it.scope.label(label); });
  llvm::BasicBlock *outside = it.scope.newBlock();
  llvm::SwitchInst *choice = it.ir.CreateSwitch(it.read(0, u32), outside);
  for (const auto &[index, target] : llvm::enumerate(targets))
    choice->addCase(it.ir.getInt32(index), target);
  it.scope.continueIn(outside);
  it.ir.stop(StopKind::Fault, "a branch through a table, with an index past its end");
}

void leave(Lowering &it) {
  it.take("uni");
  if (it.opcode == "exit" && !it.scope.function.syntax.isKernel)
    throw Lacking("the PTX instruction exit in a function that was not inlined");
  it.scope.returnFromFunction();
}

class Call {
public:
  explicit Call(Lowering &it) : it_(it), ir_(it.ir), callee_(calleeOf(it.instruction)) {
    const auto position = static_cast<std::size_t>(&callee_ - it.instruction.operands.data());
    if (position > 0 && !it.operand(0).parts.empty())
      result_ = needed(it.scope.find(it.operand(0).parts.front().text));
    if (position + 1 < it.operandCount())
      for (const ptx::Operand &argument : it.operand(position + 1).parts) {
        const auto storage = it.scope.find(argument.text);
        need(storage ? storage->type != nullptr : argument.kind == Kind::Integer);
        arguments_.push_back(storage ? static_cast<Value *>(ir_.CreateLoad(storage->type, storage->pointer))
                                     : ir_.getInt64(argument.bits));
      }
  }

  void lower() {
    if (const Function *function = it_.scope.function.unit.find(callee_.text).function)
      callDirectly(it_.scope.translation.functions.at(function));
    else if (callee_.text.starts_with('%'))
      callThrough(it_.read(callee_, u64));
    else
      callSystem(callee_.text);
  }

private:
  Value *as(llvm::Type *type, Value *value) {
    return type->isIntegerTy() && value->getType()->isIntegerTy() ? ir_.CreateZExtOrTrunc(value, type)
                                                                  : ir_.CreateBitCast(value, type);
  }

  void keep(Value *result) {
    if (result_)
      ir_.CreateStore(as(result_->type, result), result_->pointer);
  }

  void callDirectly(llvm::Function *function) {
    need(function->arg_size() == arguments_.size());
    llvm::SmallVector<Value *> arguments;
    for (const llvm::Argument &parameter : function->args())
      arguments.push_back(as(parameter.getType(), arguments_[parameter.getArgNo()]));
    keep(ir_.CreateCall(function, arguments));
  }

  /// Tries each function that the pointer may stand for, so that the callee can be inlined like any other.
  void callThrough(Value *pointer) {
    FunctionScope &scope = it_.scope;
    const auto *signature =
        llvm::FunctionType::get(result_ ? result_->type : ir_.getVoidTy(),
                                llvm::map_to_vector(arguments_, std::mem_fn(&Value::getType)), false);
    llvm::BasicBlock *done = scope.newBlock();
    for (const Function *candidate : scope.translation.plan.pointedTo) {
      llvm::Function *function = scope.translation.functions.at(candidate);
      if (function->getFunctionType() != signature)
        continue;
      llvm::BasicBlock *matches = scope.newBlock();
      llvm::BasicBlock *next = scope.newBlock();
      ir_.CreateCondBr(ir_.CreateICmpEQ(pointer, ir_.getInt64(functionHandle(candidate->syntax.name))),
                       matches, next);
      scope.continueIn(matches);
      callDirectly(function);
      ir_.CreateBr(done);
      scope.continueIn(next);
    }
    ir_.stop(StopKind::Unsupported,
             "a call through a pointer that is wild or leads to another unit's device function");
    scope.fallInto(done);
  }

  void callSystem(const std::string &name) {
    if (name == "vprintf" && arguments_.size() == 2) {
      // A warp prints one statement for all its lanes before the next.
      ir_.site(SiteKind::Meeting);
      llvm::CallInst *count = ir_.call("emu.ptx.print", ir_.getInt32Ty(), arguments_);
      count->addFnAttr(llvm::Attribute::get(ir_.getContext(), showsOrder));
      keep(count);
    } else if (name == "malloc" && arguments_.size() == 1) {
      keep(ir_.allocate(arguments_[0]));
    } else if (name == "free" && arguments_.size() == 1) {
      ir_.release(arguments_[0]);
    } else if (name == "__assertfail" && !arguments_.empty()) {
      ir_.callHere("emu.ptx.fail_assertion", ir_.getVoidTy(), {arguments_[0]})->setDoesNotReturn();
    } else {
      throw Lacking("the device function " + llvm::demangle(name));
    }
  }

  Lowering &it_;
  KernelBuilder &ir_;
  const ptx::Operand &callee_;
  std::optional<FunctionScope::Storage> result_;
  llvm::SmallVector<Value *> arguments_;
};

void call(Lowering &it) {
  it.take("uni");
  Call(it).lower();
}

void trap(Lowering &it) { it.ir.stop(StopKind::Fault, "trap"); }

/// These only affect timing. A grid starts here when the one before it has finished.
void pause(Lowering &it) { it.takeAllThatStartWith(""); }

} // namespace

Handlers controlInstructions() {
  return {{"bra", branch},    {"brx", branchByIndex},   {"ret", leave},  {"exit", leave},
          {"call", call},     {"trap", trap},           {"brkpt", trap}, {"nanosleep", pause},
          {"pmevent", pause}, {"griddepcontrol", pause}};
}

} // namespace hipshift::emulator::nvidia
