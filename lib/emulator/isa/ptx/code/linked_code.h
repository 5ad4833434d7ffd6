#pragma once

#include "lib/emulator/isa/ptx/code/types.h"

#include <deque>
#include <unordered_map>

namespace hipshift::emulator::nvidia {

struct Unit;

struct Function {
  const ptx::Function &syntax;
  const Unit &unit;

  [[nodiscard]] const std::vector<ptx::BodyStatement> &body() const;
  mutable std::optional<std::vector<ptx::BodyStatement>> parsed{};
};

/// A variable outside any function.
struct Variable {
  const ptx::Variable &syntax;
  const Unit &unit;
  /// Its place in a launch's table, unless it is shared.
  unsigned index;
};

/// At most one of the two is set.
struct Symbol {
  const Function *function = nullptr;
  const Variable *variable = nullptr;
};

struct Unit {
  ptx::Module syntax;
  /// What each name means here: a definition of the unit's own, or else another's visible one.
  std::unordered_map<std::string_view, Symbol> symbols{};

  [[nodiscard]] Symbol find(std::string_view name) const;
};

/// The PTX of one or more translation units, with the names between them resolved.
class LinkedCode {
public:
  explicit LinkedCode(const std::vector<std::string_view> &texts);
  LinkedCode(const LinkedCode &) = delete;
  LinkedCode &operator=(const LinkedCode &) = delete;

  /// By a name that the host has registered.
  [[nodiscard]] Symbol find(std::string_view name) const;
  [[nodiscard]] const std::deque<Variable> &variables() const { return variables_; }
  /// The functions that a pointer may stand for. This reads every body.
  const std::vector<const Function *> &addressTaken();

private:
  std::deque<Unit> units_;
  std::deque<Function> functions_;
  std::deque<Variable> variables_;
  std::optional<std::vector<const Function *>> addressTaken_;
};

/// The function or register that a `call` names.
const ptx::Operand &calleeOf(const ptx::Instruction &call);

/// Visits every name in an operand.
template <class Visit> void forEachName(const ptx::Operand &operand, const Visit &visit) {
  if (operand.kind == ptx::Operand::Kind::Name)
    visit(operand.text);
  for (const ptx::Operand &part : operand.parts)
    forEachName(part, visit);
}

} // namespace hipshift::emulator::nvidia
