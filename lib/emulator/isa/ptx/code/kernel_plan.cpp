#include "lib/emulator/isa/ptx/code/kernel_plan.h"

#include "lib/emulator/protocol/chips.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace hipshift::emulator::nvidia {
namespace {

class Planner {
public:
  explicit Planner(LinkedCode &code) : code_(code) {}

  KernelPlan plan(const Function &kernel) {
    functions_.insert(&kernel);
    // The list grows meanwhile.
    for (std::size_t next = 0; next < functions_.size();)
      read(*functions_[next++]);
    plan_.functions.assign(functions_.begin(), functions_.end());
    plan_.level =
        static_cast<int>(std::strtol(kernel.unit.syntax.target.c_str() + std::strlen("sm_"), nullptr, 10));
    plan_.mostThreads =
        kernel.syntax.mostThreads != 0 ? kernel.syntax.mostThreads : Chip::mostThreadsPerBlock;
    layOutArguments(kernel.syntax);
    layOutSharedMemory();
    return std::move(plan_);
  }

private:
  void read(const Function &function) {
    for (const ptx::BodyStatement &statement : function.body()) {
      if (const auto *variable = std::get_if<ptx::Variable>(&statement)) {
        if (variable->space == "shared")
          shared_.insert(variable);
        plan_.privateBytes += variable->space == "local" ? sizeOf(*variable) : 0;
      } else if (const auto *instruction = std::get_if<ptx::Instruction>(&statement)) {
        if (instruction->opcode == "call")
          followCall(function.unit, calleeOf(*instruction).text);
        for (const ptx::Operand &operand : instruction->operands)
          forEachName(operand, [&](const std::string &name) { noteUse(function.unit, name); });
      }
    }
  }

  void followCall(const Unit &unit, const std::string &callee) {
    if (const Function *function = unit.find(callee).function) {
      functions_.insert(function);
    } else if (callee.starts_with('%')) {
      plan_.pointedTo = code_.addressTaken();
      functions_.insert_range(plan_.pointedTo);
    }
  }

  void noteUse(const Unit &unit, const std::string &name) {
    if (name.starts_with('%'))
      usesReserved_ = usesReserved_ || name == reservedSharedRegister;
    else if (const Variable *variable = unit.find(name).variable;
             variable != nullptr && variable->syntax.space == "shared")
      shared_.insert(&variable->syntax);
  }

  void layOutArguments(const ptx::Function &kernel) {
    std::uint32_t end = 0;
    for (const ptx::Variable &parameter : kernel.parameters) {
      const KernelArgument &argument =
          plan_.arguments.emplace_back(llvm::alignTo(end, alignmentOf(parameter)), sizeOf(parameter));
      end = argument.offset + argument.size;
    }
  }

  void layOutSharedMemory() {
    const std::uint32_t start = usesReserved_ ? reservedSharedBytes : 0;
    std::uint64_t dynamicAlignment = 16;
    std::uint32_t end = start;
    for (const ptx::Variable *variable : shared_) {
      if (variable->elements == 0)
        dynamicAlignment = std::max(dynamicAlignment, alignmentOf(*variable));
      else
        end =
            (plan_.sharedOffsets[variable] = llvm::alignTo(end, alignmentOf(*variable))) + sizeOf(*variable);
    }
    plan_.staticSharedBytes = end - start;
    plan_.dynamicSharedOffset = llvm::alignTo(end, dynamicAlignment);
  }

  LinkedCode &code_;
  KernelPlan plan_;
  llvm::SetVector<const Function *> functions_;
  llvm::SetVector<const ptx::Variable *> shared_;
  bool usesReserved_ = false;
};

} // namespace

KernelPlan planKernel(LinkedCode &code, const Function &kernel) { return Planner(code).plan(kernel); }

} // namespace hipshift::emulator::nvidia
