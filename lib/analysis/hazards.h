#pragma once

#include "lib/analysis/lanes.h"
#include "lib/analysis/remedy.h"

namespace hipshift::analysis {

/// What the analyses of the whole project's code ask for.
Remedies remediesFor(const Code &code);

/// Its parts, each for one kernel and one shape of its blocks.
/// `inStep` is how many lanes have no independent progress.
Remedies remediesForWaits(const Kernel &kernel, Lanes &lanes, std::size_t inStep);
Remedies remediesForMeetings(const Kernel &kernel, Lanes &lanes);

Remedies remediesForProducts(const Kernel &kernel, Lanes &lanes);

/// What gives each warp of a kernel a wavefront of its own; nothing if that cannot be done.
Remedies remediesThatSpread(const Kernel &kernel);

} // namespace hipshift::analysis
