#pragma once

#include "lib/port/keep/name_macros.h"

namespace hipshift::port {

/// The file's text with its remaining edits as AMD sides, in place of those of an earlier port.
std::string withAmdSides(const KeptFile &file, const NameMacros &macros);

} // namespace hipshift::port
