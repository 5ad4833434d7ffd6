#pragma once

#include "lib/port/port.h"

namespace hipshift {

/// The place in a source that a place in its port comes from. Text that an edit wrote comes from its start.
Position positionInOriginal(const TokenizedText &original, const PortedFile &ported, Position position);

} // namespace hipshift
