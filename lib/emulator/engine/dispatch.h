#pragma once

#include "lib/emulator/engine/launch.h"

namespace hipshift::emulator {

/// Runs the grid on this thread and on idle ones, and returns when it has finished.
void runLaunch(const Launch &launch);

} // namespace hipshift::emulator
