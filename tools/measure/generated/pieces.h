#pragma once

#include "tools/measure/generated/writer.h"

namespace hipshift::measure {

/// Writes a piece of a kind that the seed chooses. What it adds up is the same in every order of the threads.
void writePiece(Writer &writer);

} // namespace hipshift::measure
