#pragma once

#include "lib/emulator/isa/ptx/code/function_scope.h"

// What PTX's instructions mean, as NVIDIA's reference defines them and its hardware was seen to fill the
// gaps. Nothing here is shared with the translator, so that a mistake cannot cancel out between a program and
// its port.
namespace hipshift::emulator::nvidia {

using llvm::Value;

/// One instruction on its way to IR. A handler takes the modifiers that it understands. If one is left over,
/// or the handler throws Lacking, the instruction stops the run when it is reached.
class Lowering {
public:
  Lowering(const ptx::Instruction &instruction, FunctionScope &scope);

  bool take(std::string_view modifier);
  /// Empty if the instruction has none of them.
  std::string_view takeOneOf(std::initializer_list<std::string_view> choices);
  /// The value that goes with the modifier that it has.
  template <class T>
  std::optional<T> takeFrom(std::initializer_list<std::pair<std::string_view, T>> choices) {
    for (const auto &[modifier, value] : choices)
      if (take(modifier))
        return value;
    return std::nullopt;
  }
  void takeAllThatStartWith(std::string_view prefix);
  /// The first type that is left.
  Type takeType();
  /// How many elements .v2 and the like give; 1 without.
  unsigned takeVectorSize();
  [[nodiscard]] bool hasModifiersLeft() const { return !modifiers_.empty(); }

  [[nodiscard]] std::size_t operandCount() const { return instruction.operands.size(); }
  [[nodiscard]] const ptx::Operand &operand(std::size_t index) const;
  /// The elements of a vector, or else the operand alone.
  static std::span<const ptx::Operand> elementsOf(const ptx::Operand &operand);

  /// float, double, a vector for pairs of integers, and an integer for all else.
  [[nodiscard]] llvm::Type *irType(Type type) const;
  /// A register that is wider than the type is cut, and is filled by extending.
  Value *read(const ptx::Operand &source, Type type);
  Value *read(std::size_t index, Type type) { return read(operand(index), type); }
  void write(const ptx::Operand &destination, Type type, Value *value);
  /// Writes the first operand, and with `d|p` the predicate too.
  void give(Type type, Value *value, Value *predicateValue = nullptr);

  const ptx::Instruction &instruction;
  const std::string &opcode;
  FunctionScope &scope;
  KernelBuilder &ir;

private:
  Value *resize(Value *value, llvm::Type *to, bool isSigned);

  llvm::SmallVector<std::string_view> modifiers_;
};

/// Throws Lacking unless the condition holds.
void need(bool condition);
template <class T> T needed(std::optional<T> value) {
  need(value.has_value());
  return *value;
}

using Handlers = std::map<std::string_view, void (*)(Lowering &)>;
// One for each file of this folder. The first is only for instructions with a floating-point type.
Handlers floatInstructions();
Handlers integerInstructions();
Handlers bitInstructions();
Handlers comparisonInstructions();
Handlers conversionInstructions();
Handlers memoryInstructions();
Handlers asynchronousInstructions();
Handlers matrixInstructions();
Handlers controlInstructions();
Handlers warpInstructions();
Handlers videoInstructions();
Handlers textureInstructions();

/// Null if the name is not one's.
Value *readSpecialRegister(std::string_view name, FunctionScope &scope);

void lowerInstruction(const ptx::Instruction &instruction, FunctionScope &scope);

} // namespace hipshift::emulator::nvidia
