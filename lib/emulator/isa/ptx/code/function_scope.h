#pragma once

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/ptx/code/kernel_plan.h"
#include "lib/emulator/isa/ptx/code/source_lines.h"

#include <llvm/ADT/StringMap.h>

namespace hipshift::emulator::nvidia {

/// What the functions of one kernel share while they are translated.
struct Translation {
  const KernelPlan &plan;
  SourceLines lines;
  std::map<const Function *, llvm::Function *> functions;
};

/// The integer type as large as a parameter.
llvm::Type *wholeType(const ptx::Variable &parameter, KernelBuilder &types);

/// The names that one function's instructions can use, and the place at which their IR goes. That is always
/// before a provisional terminator, so that the block can be split.
class FunctionScope {
public:
  /// What a name stands for.
  struct Storage {
    /// A register's slot, or the start of a variable.
    llvm::Value *pointer = nullptr;
    /// Of a register's value, or of a parameter as a whole.
    llvm::Type *type = nullptr;
    /// A variable's, as an integer; null for a register.
    llvm::Value *address = nullptr;
  };

  FunctionScope(const Function &function, Translation &translation);

  /// Begins a block in braces. `rest` starts with its statements, whose labels can be used before they come.
  void open(std::span<const ptx::BodyStatement> rest);
  void close();
  void declare(const ptx::Variable &variable);
  void setLine(llvm::DILocation *line);

  /// Nothing for a name that is not declared, such as a special register's.
  std::optional<Storage> find(const std::string &name);
  llvm::BasicBlock *label(const std::string &name);
  const ptx::BranchTargets &branchTargets(const std::string &name);
  /// The slot of the flag that extended-precision arithmetic carries.
  llvm::Value *carry();

  llvm::BasicBlock *newBlock();
  /// After the builder has made the block's real terminator: goes on in `next`, or in a block that nothing
  /// reaches.
  void continueIn(llvm::BasicBlock *next = nullptr);
  void fallInto(llvm::BasicBlock *next);
  void returnFromFunction();

  const Function &function;
  Translation &translation;
  KernelBuilder builder;

private:
  struct Block {
    llvm::StringMap<Storage> names;
    /// The declarations such as `%r<9>`, by their stem. A register gets its slot when it is first used.
    llvm::StringMap<const ptx::Variable *> ranges;
    llvm::StringMap<llvm::BasicBlock *> labels;
    llvm::StringMap<const ptx::BranchTargets *> branchTargets;
  };

  Storage allocate(const ptx::Variable &variable);
  Storage inMemory(llvm::Value *pointer, llvm::Type *type = nullptr);
  Storage sharedVariable(const ptx::Variable &variable);
  std::optional<Storage> findInUnit(const std::string &name);
  void bindParameters();

  llvm::Function &target_;
  /// Inserts into the entry block.
  KernelBuilder prologue_;
  std::deque<Block> blocks_;
  Storage result_;
  llvm::Value *carry_ = nullptr;
  /// The jump into the last label, which takes its line from what follows: that may be a loop.
  llvm::Instruction *entering_ = nullptr;
};

} // namespace hipshift::emulator::nvidia
