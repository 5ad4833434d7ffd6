#include "lib/ptx/registers.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <ranges>

namespace hipshift::ptx {
namespace {

const std::map<std::string, std::string_view> constraintTypes = {{"h", "u16"}, {"r", "u32"}, {"l", "u64"},
                                                                 {"f", "f32"}, {"d", "f64"}, {"n", "s64"}};

std::string bitsOfWidth(unsigned width) { return fmt::format("uint{}_t", width); }

template <class Float> std::string floatLiteral(Float value, std::uint64_t bits) {
  constexpr bool isSingle = sizeof value == sizeof(float);
  if (!std::isfinite(value))
    return fmt::format("ptx::as<{}>({:#x}u)", isSingle ? "float" : "double", bits);
  const std::string digits = fmt::format("{}", value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + (isSingle ? "f" : "");
}

std::string literal(const Operand &number, const Type &type) {
  const bool isSingle = number.kind == Operand::Kind::Float32;
  if (number.kind == Operand::Kind::Integer && (!type.isFloat || number.bits == 0)) {
    if (number.text.starts_with('-'))
      return std::to_string(static_cast<std::int64_t>(number.bits));
    const bool isDecimal = !number.text.starts_with('0') || number.bits == 0;
    return isDecimal && number.bits >> 63 == 0 ? std::to_string(number.bits)
                                               : fmt::format("{:#x}", number.bits);
  }
  if (number.kind != Operand::Kind::Integer && isOneOf(type.spelling, {"float", "double"}))
    return isSingle ? floatLiteral(std::bit_cast<float>(static_cast<std::uint32_t>(number.bits)), number.bits)
                    : floatLiteral(std::bit_cast<double>(number.bits), number.bits);
  if (!type.isFloat && type.width == (isSingle ? 32 : 64))
    return fmt::format("{:#x}", number.bits);
  throw Refusal(fmt::format("'{}' does not have its instruction's type", number.text));
}

/// An integer register may be wider than the instruction's type, as in `ld.u8`.
void checkFit(const Operand &operand, const Type &held, const Type &used) {
  const bool isExact = held.isFloat || used.isFloat || used.width == 1;
  if (isExact ? held.width != used.width : held.width < used.width)
    throw Refusal(fmt::format("'{}' does not have its instruction's type", operand.text));
}

} // namespace

std::string placeholder(std::size_t operand) { return fmt::format("`{}`", operand); }

Registers::Registers(const std::vector<AsmOperand> &operands, bool inPlace, Names taken)
    : inPlace_(inPlace), taken_(std::move(taken)) {
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const AsmOperand &operand = operands[index];
    std::string letter = operand.constraint;
    std::erase_if(letter, [](char mark) { return mark == '=' || mark == '+' || mark == '&'; });
    const auto type = constraintTypes.find(letter);
    if (type == constraintTypes.end())
      throw Refusal(fmt::format("the constraint \"{}\" has no translation", printable(operand.constraint)));
    Register held{.code = inPlace ? placeholder(index) : freshName(fmt::format("r{}", index)),
                  .type = *typeNamed(type->second),
                  .role = letter == "n" ? Role::Constant : Role::Input};
    std::string parameter = spell(held.type);
    if (operand.isOutput()) {
      held.role = Role::Output;
      parameter = fmt::format("ptx::out_reg<{}>", parameter);
    } else if (letter == "l") {
      parameter = "ptx::in64";
    }
    parameterTypes_.push_back(parameter);
    scopes_[0].emplace(fmt::format("%{}", index), std::move(held));
  }
}

std::vector<std::string> Registers::parameters() const {
  std::vector<std::string> parameters = parameterTypes_;
  for (std::size_t index = 0; index < parameters.size(); ++index)
    if (const Register &held = scopes_[0].at(fmt::format("%{}", index)); held.isUsed)
      parameters[index] += " " + held.code;
  return parameters;
}

void Registers::close() {
  if (isBalanced())
    throw Refusal("it closes a block that another asm statement opens");
  scopes_.pop_back();
}

void Registers::declare(const Declaration &declaration) {
  const std::optional<Type> type = typeNamed(declaration.attributes.back());
  if (declaration.attributes.size() != 2 || declaration.attributes[0] != "reg" || !type)
    throw Refusal(fmt::format("'.{}' has no translation", join(declaration.attributes, " .")));
  for (const std::string &name : declaration.names)
    scopes_.back()[name] = {.code = {}, .type = *type};
}

std::string Registers::freshName(std::string_view wanted) {
  std::string name(wanted);
  std::erase_if(name, [](char letter) { return letter == '%' || letter == '$' || letter == '.'; });
  while (!taken_.insert(name).second)
    name += '_';
  return name;
}

Registers::Register *Registers::lookUp(const std::string &name) {
  for (auto &scope : std::views::reverse(scopes_)) {
    const auto found = scope.find(name);
    if (found == scope.end())
      continue;
    Register &held = found->second;
    if (held.code.empty()) {
      // The prefix keeps clear of C++'s keywords and the program's macros.
      held.code = freshName("r_" + name);
      definitions_.push_back(fmt::format("{} {} = 0;", held.type.spelling, held.code));
    }
    held.isUsed = true;
    return &held;
  }
  return nullptr;
}

const Registers::Register &Registers::named(const Operand &operand) {
  if (operand.kind != Operand::Kind::Name)
    throw Refusal("an operand has the wrong form");
  const Register *held = lookUp(operand.text);
  if (held == nullptr)
    throw Refusal(fmt::format("'{}' is neither declared in this statement nor a register with a translation",
                              operand.text));
  return *held;
}

std::string Registers::read(const Operand &operand, const Type &type) {
  if (operand.kind == Operand::Kind::Vector && operand.parts.size() == type.elements) {
    std::vector<std::string> elements;
    elements.reserve(type.elements);
    for (const Operand &part : operand.parts)
      elements.push_back(read(part, {type.spelling, type.width, type.isFloat}));
    return type.elements == 1 ? elements[0]
                              : fmt::format("ptx::pack<{}>({})", type.spelling, join(elements, ", "));
  }
  if (type.elements > 1 || !operand.parts.empty() || (operand.negated && type.width != 1))
    throw Refusal("an operand has the wrong form");
  if (operand.kind != Operand::Kind::Name)
    return literal(operand, type);
  if (lookUp(operand.text) == nullptr && !type.isFloat)
    if (const std::optional<std::string> special = specialRegister(operand.text))
      return *special;

  const Register &held = named(operand);
  if (held.role == Role::Constant && !type.isFloat)
    return held.code;
  checkFit(operand, held.type, type);
  if (held.role == Role::Constant)
    throw Refusal(fmt::format("the constant '{}' is used as a float", operand.text));
  std::string typed = fmt::format("{}({})", held.type.spelling, held.code);
  if ((held.type.isFloat || type.isFloat) && held.type.spelling != type.spelling)
    return fmt::format("ptx::as<{}>({})", type.spelling,
                       inPlace_ || held.role == Role::Output || type.width == 64 ? typed : held.code);
  // A 64-bit operand may be a pointer.
  if (inPlace_ && held.type.spelling == "uint64_t")
    return typed;
  return (operand.negated ? "!" : "") + held.code;
}

std::string Registers::address(const Operand &operand, bool isShared) {
  if (operand.kind != Operand::Kind::Address)
    throw Refusal("an address must stand in brackets");
  const Register &base = named(operand.parts[0]);
  checkFit(operand.parts[0], base.type, *typeNamed(isShared ? "u32" : "u64"));
  std::string arguments = base.code;
  if (operand.parts.size() > 1)
    arguments += ", " + read(operand.parts[1], *typeNamed("s32"));
  return fmt::format("ptx::{}({})", isShared ? "in_shared" : "generic", arguments);
}

std::string Registers::write(const Operand &operand, const Type &type, const std::string &value) {
  if (operand.kind == Operand::Kind::Vector && operand.parts.size() == 1)
    return write(operand.parts[0], type, value);
  if (operand.text == "_")
    return fmt::format("void({})", value);
  const Register &held = named(operand);
  checkFit(operand, held.type, type);
  wroteInput_ = wroteInput_ || held.role == Role::Input || held.role == Role::Constant;
  std::string converted = value;
  if ((held.type.isFloat || type.isFloat) && held.type.spelling != type.spelling)
    converted =
        fmt::format("ptx::as<{}, {}>({})", held.type.isFloat ? spell(held.type) : bitsOfWidth(type.width),
                    type.spelling, value);
  if (inPlace_ && held.type.spelling == "uint64_t")
    return fmt::format("ptx::assign({}, {})", held.code, converted);
  return fmt::format("{} = {}", held.code, converted);
}

} // namespace hipshift::ptx
