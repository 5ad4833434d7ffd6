#include "lib/emulator/isa/ptx/instructions/lowering.h"

#include "lib/emulator/settings.h"

namespace hipshift::emulator::nvidia {
namespace {

using Kind = ptx::Operand::Kind;

struct AllHandlers {
  Handlers forFloats = floatInstructions();
  Handlers others;

  AllHandlers() {
    for (const auto group :
         {integerInstructions, bitInstructions, comparisonInstructions, conversionInstructions,
          memoryInstructions, asynchronousInstructions, matrixInstructions, controlInstructions,
          warpInstructions, videoInstructions, textureInstructions})
      others.merge(group());
  }

  [[nodiscard]] Handlers::mapped_type find(const ptx::Instruction &instruction) const {
    const auto isFloat = [](const std::string &modifier) {
      return typeNamed(modifier).value_or(u32).isFloat();
    };
    const Handlers &table =
        forFloats.contains(instruction.opcode) && std::ranges::any_of(instruction.modifiers, isFloat)
            ? forFloats
            : others;
    need(table.contains(instruction.opcode));
    return table.at(instruction.opcode);
  }
};

/// The instruction's own code starts after `before`, or with the block if that is null.
void stopInstead(const std::string &message, llvm::BasicBlock *block, llvm::Instruction *before,
                 const llvm::DebugLoc &line) {
  KernelBuilder builder(before != nullptr ? before->getNextNode() : &block->front());
  builder.SetCurrentDebugLocation(line);
  builder.stop(StopKind::Unsupported, message);
}

} // namespace

void need(bool condition) {
  if (!condition)
    throw Lacking("");
}

Lowering::Lowering(const ptx::Instruction &instruction, FunctionScope &scope)
    : instruction(instruction), opcode(instruction.opcode), scope(scope), ir(scope.builder),
      modifiers_(instruction.modifiers.begin(), instruction.modifiers.end()) {}

bool Lowering::take(std::string_view modifier) {
  auto *found = llvm::find(modifiers_, modifier);
  if (found == modifiers_.end())
    return false;
  modifiers_.erase(found);
  return true;
}

std::string_view Lowering::takeOneOf(std::initializer_list<std::string_view> choices) {
  const auto *taken = llvm::find_if(choices, [&](std::string_view choice) { return take(choice); });
  return taken != choices.end() ? *taken : "";
}

void Lowering::takeAllThatStartWith(std::string_view prefix) {
  llvm::erase_if(modifiers_, [prefix](std::string_view modifier) { return modifier.starts_with(prefix); });
}

Type Lowering::takeType() {
  auto *found =
      llvm::find_if(modifiers_, [](std::string_view modifier) { return typeNamed(modifier).has_value(); });
  need(found != modifiers_.end());
  const Type type = *typeNamed(*found);
  modifiers_.erase(found);
  return type;
}

unsigned Lowering::takeVectorSize() {
  return takeFrom<unsigned>({{"v2", 2}, {"v4", 4}, {"v8", 8}}).value_or(1);
}

const ptx::Operand &Lowering::operand(std::size_t index) const {
  need(index < operandCount());
  return instruction.operands[index];
}

std::span<const ptx::Operand> Lowering::elementsOf(const ptx::Operand &operand) {
  return operand.kind == Kind::Vector ? std::span(operand.parts) : std::span(&operand, 1);
}

llvm::Type *Lowering::irType(Type type) const {
  if (type == f32 || type == f64)
    return type == f32 ? ir.getFloatTy() : ir.getDoubleTy();
  if (type.lanes > 1 && !type.isFloat())
    return llvm::FixedVectorType::get(ir.getIntNTy(type.bits), type.lanes);
  return ir.getIntNTy(type.width());
}

Value *Lowering::resize(Value *value, llvm::Type *to, bool isSigned) {
  const auto integerLike = [&](llvm::Type *type) { return ir.getIntNTy(type->getPrimitiveSizeInBits()); };
  if (integerLike(value->getType()) != integerLike(to))
    value =
        ir.CreateIntCast(ir.CreateBitCast(value, integerLike(value->getType())), integerLike(to), isSigned);
  return ir.CreateBitCast(value, to);
}

Value *Lowering::read(const ptx::Operand &source, Type type) {
  if (source.kind == Kind::Integer || source.kind == Kind::Float32 || source.kind == Kind::Float64)
    return resize(ir.getInt64(literalAs(type, source.kind, source.bits)), irType(type), false);
  if (source.kind == Kind::Sum)
    return ir.CreateAdd(read(source.parts[0], type), read(source.parts[1], type));
  if (source.kind == Kind::Vector) {
    const Type part{Type::Bits, static_cast<unsigned>(type.width() / source.parts.size())};
    Value *whole = ir.getIntN(type.width(), 0);
    for (const auto &[index, element] : llvm::enumerate(source.parts))
      whole = ir.CreateOr(
          ir.CreateShl(ir.CreateZExt(read(element, part), whole->getType()), index * part.bits), whole);
    return resize(whole, irType(type), false);
  }

  need(source.kind == Kind::Name);
  const std::optional<FunctionScope::Storage> storage = scope.find(source.text);
  Value *value = storage ? storage->address : readSpecialRegister(source.text, scope);
  if (storage && value == nullptr)
    value = ir.CreateLoad(storage->type, storage->pointer);
  if (value == nullptr)
    throw Lacking("the register or variable " + source.text);
  return resize(source.negated ? ir.CreateNot(value) : value, irType(type), false);
}

void Lowering::write(const ptx::Operand &destination, Type type, Value *value) {
  if (destination.kind == Kind::Vector && destination.parts.size() == 1)
    return write(destination.parts.front(), type, value);
  if (destination.kind == Kind::Vector) {
    const Type part{Type::Bits, static_cast<unsigned>(type.width() / destination.parts.size())};
    Value *whole = ir.CreateBitCast(value, ir.getIntNTy(type.width()));
    for (const auto &[index, element] : llvm::enumerate(destination.parts))
      write(element, part, ir.CreateTrunc(ir.CreateLShr(whole, index * part.bits), irType(part)));
    return;
  }
  need(destination.kind == Kind::Name);
  if (destination.text == "_")
    return;
  const std::optional<FunctionScope::Storage> storage = scope.find(destination.text);
  if (!storage || storage->address != nullptr)
    throw Lacking("the register " + destination.text);
  ir.CreateStore(resize(value, storage->type, type.isSigned()), storage->pointer);
}

void Lowering::give(Type type, Value *value, Value *predicateValue) {
  if (operand(0).kind != Kind::Pair)
    return write(operand(0), type, value);
  need(predicateValue != nullptr);
  write(operand(0).parts[0], type, value);
  write(operand(0).parts[1], predicate, predicateValue);
}

void lowerInstruction(const ptx::Instruction &instruction, FunctionScope &scope) {
  Lowering lowering(instruction, scope);
  KernelBuilder &ir = scope.builder;
  llvm::BasicBlock *after = nullptr;
  if (!instruction.guard.text.empty()) {
    llvm::BasicBlock *guarded = scope.newBlock();
    ir.CreateCondBr(lowering.read(instruction.guard, predicate), guarded, after = scope.newBlock());
    scope.continueIn(guarded);
  }

  llvm::BasicBlock *block = ir.GetInsertBlock();
  llvm::Instruction *before = ir.GetInsertPoint()->getPrevNode();
  try {
    immortal<AllHandlers>().find(instruction)(lowering);
    need(!lowering.hasModifiersLeft());
  } catch (const Lacking &lacking) {
    const std::string what = lacking.what();
    stopInstead(what.empty() ? "the PTX instruction " + instruction.name() : what, block, before,
                ir.getCurrentDebugLocation());
  }
  if (after != nullptr)
    scope.fallInto(after);
}

} // namespace hipshift::emulator::nvidia
