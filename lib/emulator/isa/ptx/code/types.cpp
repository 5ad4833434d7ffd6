#include "lib/emulator/isa/ptx/code/types.h"

#include "lib/emulator/settings.h"

#include <bit>

namespace hipshift::emulator::nvidia {
namespace {

struct Types : std::map<std::string, Type, std::less<>> {
  Types() {
    for (const unsigned bits : {8, 16, 32, 64})
      for (const auto &[letter, kind] :
           {std::pair("b", Type::Bits), {"u", Type::Unsigned}, {"s", Type::Signed}})
        emplace(letter + std::to_string(bits), Type{kind, bits});
    insert({{"pred", predicate},
            {"b128", {Type::Bits, 128}},
            {"u16x2", {Type::Unsigned, 16, 2}},
            {"s16x2", {Type::Signed, 16, 2}},
            {"f16", {Type::Float, 16}},
            {"f16x2", {Type::Float, 16, 2}},
            {"bf16", {Type::BrainFloat, 16}},
            {"bf16x2", {Type::BrainFloat, 16, 2}},
            {"f32", f32},
            {"f64", f64}});
  }
};

} // namespace

std::optional<Type> typeNamed(std::string_view name) {
  const auto &types = immortal<Types>();
  const auto found = types.find(name);
  return found != types.end() ? std::optional(found->second) : std::nullopt;
}

Type typeOf(const ptx::Variable &variable) {
  if (const std::optional<Type> type = typeNamed(variable.type))
    return *type;
  throw Lacking("the PTX type ." + variable.type + " of " + variable.name);
}

std::uint64_t sizeOf(const ptx::Variable &variable) {
  return typeOf(variable).width() / 8 * variable.elements;
}

std::uint64_t alignmentOf(const ptx::Variable &variable) {
  return std::max<std::uint64_t>(variable.alignment, (typeOf(variable).width() + 7) / 8);
}

std::uint64_t literalAs(Type type, ptx::Operand::Kind kind, std::uint64_t bits) {
  using Kind = ptx::Operand::Kind;
  if (type == predicate)
    return bits != 0 ? 1 : 0;
  if ((type != f32 && type != f64) || kind == (type == f32 ? Kind::Float32 : Kind::Float64))
    return bits;
  auto value = static_cast<double>(static_cast<std::int64_t>(bits));
  if (kind != Kind::Integer)
    value = kind == Kind::Float64 ? std::bit_cast<double>(bits)
                                  : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return type == f64 ? std::bit_cast<std::uint64_t>(value)
                     : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

} // namespace hipshift::emulator::nvidia
