#pragma once

#include "verify/compare/text/fields.h"

// What the words around a field suggest. A guess gives a measurement its unit and label, and may turn a
// difference into a doubt. Only with an old record, which has no evidence, does it decide.
namespace hipshift::compare {

/// The numbers that have a unit of time or rate: beside them, above their column, or over their matrix.
void guessMeasurements(std::vector<Line> &lines);

/// Whether the words around a number that has no unit speak of time, rate or waiting.
bool isCalledTime(const Line &line, std::size_t field);

/// For a number that is known to be a timing: takes its unit from a name such as `time_ms` or `MLUPS`.
void takeUnitFromName(Line &line, std::size_t field);

/// The values that the words beside them show to be about the device.
void guessDescriptions(Line &line);

} // namespace hipshift::compare
