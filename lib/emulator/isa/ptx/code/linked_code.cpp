#include "lib/emulator/isa/ptx/code/linked_code.h"

#include "lib/emulator/stop.h"

#include <algorithm>

namespace hipshift::emulator::nvidia {
namespace {

ptx::Module parseOrStop(std::string_view text) {
  try {
    return ptx::parseModule(text);
  } catch (const ptx::Refusal &refusal) {
    stopAtUnsupported(std::string("this program's PTX: ") + refusal.what());
  }
}

} // namespace

const std::vector<ptx::BodyStatement> &Function::body() const {
  if (!parsed)
    parsed = ptx::parseBody(syntax.body);
  return *parsed;
}

Symbol Unit::find(std::string_view name) const {
  const auto found = symbols.find(name);
  return found != symbols.end() ? found->second : Symbol();
}

LinkedCode::LinkedCode(const std::vector<std::string_view> &texts) {
  std::unordered_map<std::string_view, Symbol> visible;
  for (const std::string_view text : texts) {
    Unit &unit = units_.emplace_back(parseOrStop(text));
    const auto define = [&](std::string_view name, ptx::Linkage linkage, Symbol symbol) {
      if (linkage == ptx::Linkage::Local)
        unit.symbols[name] = symbol;
      else if (linkage == ptx::Linkage::Visible || !visible.contains(name))
        visible[name] = symbol;
    };
    for (const ptx::Function &function : unit.syntax.functions)
      define(function.name, function.linkage, {.function = &functions_.emplace_back(function, unit)});
    // Dynamic shared memory is declared as external, and is defined nowhere.
    for (const ptx::Variable &variable : unit.syntax.variables)
      if (variable.linkage != ptx::Linkage::External ||
          (variable.space == "shared" && variable.elements == 0))
        define(
            variable.name, variable.linkage,
            {.variable = &variables_.emplace_back(variable, unit, static_cast<unsigned>(variables_.size()))});
  }
  for (Unit &unit : units_)
    unit.symbols.insert(visible.begin(), visible.end());
}

Symbol LinkedCode::find(std::string_view name) const {
  const auto unit =
      std::ranges::find_if(units_, [name](const Unit &one) { return one.symbols.contains(name); });
  return unit != units_.end() ? unit->find(name) : Symbol();
}

const std::vector<const Function *> &LinkedCode::addressTaken() {
  if (addressTaken_)
    return *addressTaken_;
  std::vector<const Function *> &found = addressTaken_.emplace();
  const auto note = [&](const Unit &unit, std::string_view name) {
    const Function *function = unit.find(name).function;
    if (function != nullptr && !function->syntax.isKernel && std::ranges::count(found, function) == 0)
      found.push_back(function);
  };
  for (const Variable &variable : variables_)
    for (const ptx::InitialValue &value : ptx::parseInitialiser(variable.syntax.initialiser))
      note(variable.unit, value.symbol);
  for (const Function &function : functions_)
    for (const ptx::BodyStatement &statement : function.body())
      if (const auto *use = std::get_if<ptx::Instruction>(&statement);
          use != nullptr && use->opcode != "call")
        for (const ptx::Operand &operand : use->operands)
          note(function.unit, operand.text);
  return found;
}

const ptx::Operand &calleeOf(const ptx::Instruction &call) {
  const auto callee = std::ranges::find(call.operands, ptx::Operand::Kind::Name, &ptx::Operand::kind);
  if (callee == call.operands.end())
    throw Lacking("a call that names no function");
  return *callee;
}

} // namespace hipshift::emulator::nvidia
