#pragma once

#include "lib/emulator/protocol/chips.h"

namespace hipshift::emulator {

/// The chip that this process emulates.
const Chip &emulatedChip();
/// For a program that is started without the harness. Each vendor's front end defines it.
std::string_view defaultChip();

} // namespace hipshift::emulator
