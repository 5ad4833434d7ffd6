#include "lib/ptx/instructions/forms.h"

#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::ptx {
namespace {

const std::map<std::string_view, std::string_view> modifierSets = {
    {"BITS", "b16|b32|b64"},
    {"SIGNED", "s16|s32|s64"},
    {"INT", "u16|u32|u64|SIGNED"},
    {"WORD", "u32|s32|u64|s64"},
    {"I32", "u32|s32"},
    {"PACKED", "vadd2|vsub2|vabsdiff2|vmin2|vmax2|vavrg2|vadd4|vsub4|vabsdiff4|vmin4|vmax4|vavrg4"},
    {"ANYINT", "u8|s8|INT"},
    {"REAL", "f32|f64"},
    {"FLOAT", "f16|REAL"},
    {"VALUE", "BITS|INT|REAL"},
    {"DATA", "b8|u8|s8|VALUE"},
    {"DIRECTED", "rz|rm|rp"},
    {"INTEGRAL", "rni|rzi|rmi|rpi"},
    {"COMPARE", "eq|ne|lt|le|gt|ge|lo|ls|hi|hs|equ|neu|ltu|leu|gtu|geu|num|nan"},
    {"SPACE", "global|shared|shared::cta"},
    {"SCOPE", "cta|gpu|sys"},
    {"ORDER", "relaxed|acquire|release|acq_rel"},
    {"EVICT", "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate"},
    {"POLICY", "L2::evict_normal|L2::evict_unchanged|L2::evict_first|L2::evict_last"},
    {"PREFETCH", "L2::64B|L2::128B|L2::256B"},
};

const std::map<std::string_view, Type> types = {
    {"pred", {"bool", 1}},
    {"b8", {"uint8_t", 8}},
    {"u8", {"uint8_t", 8}},
    {"s8", {"int8_t", 8}},
    {"b16", {"uint16_t", 16}},
    {"u16", {"uint16_t", 16}},
    {"s16", {"int16_t", 16}},
    {"b32", {"uint32_t", 32}},
    {"u32", {"uint32_t", 32}},
    {"s32", {"int32_t", 32}},
    {"b64", {"uint64_t", 64}},
    {"u64", {"uint64_t", 64}},
    {"s64", {"int64_t", 64}},
    {"f32", {"float", 32, true}},
    {"f64", {"double", 64, true}},
    {"f16", {"_Float16", 16, true}},
    {"f16x2", {"ptx::f16x2", 32, true}},
};

bool isAmong(std::string_view modifier, std::string_view choices) {
  return std::ranges::any_of(split(choices, '|'), [modifier](std::string_view choice) {
    const auto set = modifierSets.find(choice);
    return set != modifierSets.end() ? isAmong(modifier, set->second) : choice == modifier;
  });
}

bool isType(std::string_view modifier) {
  return types.contains(modifier) ||
         isOneOf(modifier, {"bf16", "bf16x2", "tf32", "e4m3", "e5m2", "e4m3x2", "e5m2x2", "s4", "u4", "b1"});
}

bool fitsOperands(const Form &form, const std::vector<Operand> &operands, bool hasVectorModifier) {
  const std::vector<std::string_view> wanted =
      form.operands.empty() ? std::vector<std::string_view>() : split(form.operands, ' ');
  return std::ranges::equal(wanted, operands, [&](std::string_view type, const Operand &operand) {
    if (contains(type, "*") && (operand.kind == Operand::Kind::Vector || !type.ends_with('1')))
      return operand.kind == Operand::Kind::Vector && type.ends_with(std::to_string(operand.parts.size()));
    return operand.kind != Operand::Kind::Vector || hasVectorModifier || operand.parts.size() == 1;
  });
}

std::optional<Match> match(const Form &form, const Instruction &instruction) {
  const std::vector<std::string_view> slots = split(form.pattern, ' ');
  if (!isAmong(instruction.opcode, slots.front()))
    return std::nullopt;
  Match result{.form = &form, .choices = {{'_', instruction.opcode}}};
  std::vector<std::string> left = instruction.modifiers;
  for (std::string_view slot : std::span(slots).subspan(1)) {
    const char name = contains(slot, "=") ? slot[0] : '\0';
    slot.remove_prefix(name != '\0' ? 2 : 0);
    const std::size_t optional = slot.find('?');
    const auto found = std::ranges::find_if(
        left, [&](const std::string &modifier) { return isAmong(modifier, slot.substr(0, optional)); });
    if (found != left.end()) {
      // Types alone have an order: cvt.f32.s32 is not cvt.s32.f32.
      if (isType(*found) && std::any_of(left.begin(), found, isType))
        return std::nullopt;
      result.choices[name] = *found;
      left.erase(found);
    } else if (optional == std::string_view::npos) {
      return std::nullopt;
    } else if (!slot.ends_with('?')) {
      result.choices[name] = slot.substr(optional + 1);
    }
  }
  if (!left.empty() || !fitsOperands(form, instruction.operands, result.choices.contains('N')))
    return std::nullopt;
  return result;
}

} // namespace

std::optional<Match> findForm(const Instruction &instruction) {
  for (const std::span<const Form> table :
       {integerForms(), floatForms(), memoryForms(), threadForms(), matrixForms()})
    for (const Form &form : table)
      if (std::optional<Match> found = match(form, instruction))
        return found;
  return std::nullopt;
}

std::optional<Type> typeNamed(std::string_view name) {
  const std::size_t star = name.find('*');
  const auto found = types.find(name.substr(0, star));
  if (found == types.end())
    return std::nullopt;
  Type type = found->second;
  if (star != std::string_view::npos)
    type.elements = name.back() - '0';
  return type;
}

std::string spell(const Type &type) {
  return type.elements == 1 ? std::string(type.spelling)
                            : fmt::format("ptx::vec<{}, {}>", type.spelling, type.elements);
}

} // namespace hipshift::ptx
