#pragma once

#include "lib/emulator/protocol/observations.h"

#include <functional>

// Gathers what this process has to tell the harness, and writes it when the process ends.
namespace hipshift::emulator {

/// Does nothing unless the harness asked for observations.
void noteObservation(const std::function<void(Observations &)> &change);
/// The same for what is known only at the end.
void noteObservationAtEnd(std::function<void(Observations &)> change);

/// For an end that runs no destructors.
void writeObservations();

} // namespace hipshift::emulator
