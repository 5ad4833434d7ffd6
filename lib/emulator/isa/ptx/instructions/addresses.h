#pragma once

#include "lib/emulator/isa/ptx/instructions/lowering.h"

// What the instructions that reach memory share. Every state space is a part of the host's one address space,
// so an address means the same in all of them.
namespace hipshift::emulator::nvidia {

AddressSpace takeSpace(Lowering &it);
/// The flags of `Synchronisation` for a modifier such as "acquire".
unsigned orderNamed(std::string_view name);
/// All memory is coherent here, so hints for the caches mean nothing, and the scope only to observers.
unsigned takeScopeAndHints(Lowering &it);
Value *pointerOf(Lowering &it, std::size_t index, AddressSpace space);

} // namespace hipshift::emulator::nvidia
