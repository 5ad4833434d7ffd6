#include "lib/emulator/isa/ptx/translate.h"

#include "lib/emulator/engine/fusing.h"
#include "lib/emulator/engine/host_machine.h"
#include "lib/emulator/isa/ptx/code/function_scope.h"
#include "lib/emulator/isa/ptx/code/value_stages.h"
#include "lib/emulator/isa/ptx/instructions/lowering.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator::nvidia {
namespace {

/// Each parameter, and the result, travels as one integer of its size. A kernel reads its own from the
/// launch.
llvm::Function *declare(const ptx::Function &function, llvm::Module &module) {
  KernelBuilder types(module.getContext());
  llvm::SmallVector<llvm::Type *> parameters;
  if (!function.isKernel)
    for (const ptx::Variable &parameter : function.parameters)
      parameters.push_back(wholeType(parameter, types));
  if (function.results.size() > 1)
    throw Lacking("a PTX function with several results");
  llvm::Type *result =
      function.results.empty() ? types.getVoidTy() : wholeType(function.results.front(), types);
  // The name shows in reports, and must not be taken for one of the C library's.
  llvm::Function *declared = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                                    llvm::Function::InternalLinkage,
                                                    "'" + llvm::demangle(function.name) + "'", module);
  declared->setDoesNotThrow();
  return declared;
}

void translateBody(const Function &function, Translation &translation) {
  FunctionScope scope(function, translation);
  const std::vector<ptx::BodyStatement> &body = function.body();
  scope.open(body);
  for (std::size_t index = 0; index < body.size(); ++index) {
    const ptx::BodyStatement &statement = body[index];
    if (const auto *instruction = std::get_if<ptx::Instruction>(&statement))
      lowerInstruction(*instruction, scope);
    else if (const auto *line = std::get_if<ptx::SourceLine>(&statement))
      scope.setLine(translation.lines.locate(function.unit, *line));
    else if (const auto *variable = std::get_if<ptx::Variable>(&statement))
      scope.declare(*variable);
    else if (const auto *label = std::get_if<ptx::Label>(&statement))
      scope.fallInto(scope.label(label->name));
    else if (const auto *unreadable = std::get_if<ptx::Unreadable>(&statement))
      scope.builder.stop(StopKind::Unsupported, "this PTX statement: " + unreadable->reason);
    else if (const auto *brace = std::get_if<ptx::Brace>(&statement))
      *brace == ptx::Brace::Open ? scope.open(std::span(body).subspan(index + 1)) : scope.close();
  }
  scope.returnFromFunction();
}

} // namespace

KernelModule translateKernel(const KernelPlan &plan, llvm::LLVMContext &context) {
  auto module = std::make_unique<llvm::Module>("kernel", context);
  retargetToHost(*module);
  Translation translation{plan, SourceLines(context), {}};
  for (const Function *function : plan.functions)
    translation.functions[function] = declare(function->syntax, *module);
  for (const Function *function : plan.functions)
    translateBody(*function, translation);

  optimise(*module, "function(unreachableblockelim,mem2reg,dce,sroa<preserve-cfg>)");
  for (llvm::Function *function : definedFunctions(*module))
    recoverPointers(*function);
  optimise(*module, "function(instsimplify,adce)");
  for (llvm::Function *function : definedFunctions(*module)) {
    canonicaliseNans(*function);
    fuseProducts(*function, Fusing::IfOnlyUse);
  }

  llvm::Function *kernel = translation.functions.at(plan.functions.front());
  markLaunchDataFixed(*kernel);
  return {std::move(module), kernel};
}

} // namespace hipshift::emulator::nvidia
