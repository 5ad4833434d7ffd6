#include "lib/emulator/isa/ptx/code/variables.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/memory/memory.h"

#include <llvm/Demangle/Demangle.h>

#include <bit>
#include <cstring>

namespace hipshift::emulator::nvidia {
namespace {

std::uint64_t addressOfSymbol(const Unit &unit, std::string_view name, const DeviceVariables &variables) {
  const Variable *variable = unit.find(name).variable;
  return variable != nullptr ? reinterpret_cast<std::uintptr_t>(variables.table[variable->index])
                             : functionHandle(name);
}

void initialise(const Variable &variable, const DeviceVariables &variables) {
  const Type type = typeOf(variable.syntax);
  const std::size_t bytes = type.width() / 8;
  auto *at = static_cast<std::byte *>(variables.table[variable.index]);
  std::fill_n(at, sizeOf(variable.syntax), std::byte());
  for (const ptx::InitialValue &value : ptx::parseInitialiser(variable.syntax.initialiser)) {
    const std::uint64_t whole = value.symbol.empty()
                                    ? literalAs(type, value.kind, value.bits)
                                    : addressOfSymbol(variable.unit, value.symbol, variables) + value.bits;
    const std::uint64_t bits = (whole & value.mask) >> std::countr_zero(value.mask);
    std::memcpy(at, &bits, std::min(bytes, sizeof bits));
    at += bytes;
  }
}

} // namespace

DeviceVariables loadPtxVariables(const LinkedCode &code, int device, const DeviceVariables *earlier) {
  DeviceVariables variables{.table = std::vector<void *>(code.variables().size()), .byName = {}};
  std::vector<const Variable *> fresh;
  for (const Variable &variable : code.variables()) {
    const ptx::Variable &syntax = variable.syntax;
    // Of several weak definitions, only one is used.
    if (syntax.space == "shared" || variable.unit.find(syntax.name).variable != &variable)
      continue;
    void *&start = variables.table[variable.index];
    if (syntax.isManaged && earlier != nullptr) {
      start = earlier->table[variable.index];
    } else {
      start =
          Memory::instance().allocate({.size = sizeOf(syntax),
                                       .kind = syntax.isManaged ? MemoryKind::Managed : MemoryKind::Variable,
                                       .device = device,
                                       .flags = syntax.space == "const" ? constantVariable : 0,
                                       .name = llvm::demangle(syntax.name)});
      fresh.push_back(&variable);
    }
    variables.byName[syntax.name] = {static_cast<std::byte *>(start), sizeOf(syntax)};
  }
  for (const Variable *variable : fresh)
    initialise(*variable, variables);
  return variables;
}

} // namespace hipshift::emulator::nvidia
