#pragma once

#include "lib/analysis/lanes.h"
#include "lib/analysis/remedy.h"

namespace hipshift::analysis {

/// What the analyses of the whole project's code ask for.
Remedies remediesFor(const Code &code);

/// Its parts, each for one kernel and one shape of its blocks.
Remedies remediesForWaits(const Kernel &kernel, Lanes &lanes);
Remedies remediesForMeetings(const Kernel &kernel, Lanes &lanes);

} // namespace hipshift::analysis
