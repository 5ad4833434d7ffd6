#pragma once

#include "lib/emulator/device/stream.h"
#include "lib/emulator/device/transfers.h"

namespace hipshift::emulator {

/// Stands for a copy that the device reads after the call has returned. Keeps `stream` busy until the host
/// waits, or for a moment, and reports a fault if the rows have changed by then. A program that lets the copy
/// finish before it touches them cannot be reported.
void watchLateSource(Stream &stream, const Rows &from, const Extent &extent);

} // namespace hipshift::emulator
