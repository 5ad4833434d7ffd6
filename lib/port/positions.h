#pragma once

#include "lib/port/port.h"

namespace hipshift::port {

/// The place in a source that a place in its port comes from. Text that an edit wrote comes from its start.
source::Position positionInOriginal(const source::TokenizedText &original, const PortedFile &ported,
                                    source::Position position);

} // namespace hipshift::port
