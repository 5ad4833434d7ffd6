#pragma once

#include "lib/emulator/engine/frames.h"

namespace hipshift::emulator {

/// For a step that runs a whole wavefront of `width` lanes. When all of them come to a shuffle, a vote or a
/// meeting together, the scheduler would let them go on at once. The step then does so itself, if `mayPass`
/// holds.
void addShortcut(const Cut &cut, llvm::Value *mayPass, unsigned width);

} // namespace hipshift::emulator
