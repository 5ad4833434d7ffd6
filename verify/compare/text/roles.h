#pragma once

#include "verify/compare/text/fields.h"

// Both err towards leaving a field a result: a wrong result taken for noise would pass unseen.
namespace hipshift::compare {

/// Marks the numbers that have a unit of time or rate: beside them, above their column, or over their matrix.
void markMeasurements(std::vector<Line> &lines);

/// Whether the words around a number that was not marked speak of time, rate or waiting. That makes it a
/// measurement only if it also changes from run to run, which a simulation's clock does not.
bool isCalledTime(const Line &line, std::size_t field);

/// Marks the values that the words beside them show to be about the device.
void markDescriptions(Line &line);

} // namespace hipshift::compare
