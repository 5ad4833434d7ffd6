#pragma once

#include "verify/run/runner/runner.h"

namespace hipshift::run {

/// Lets the jobs take turns, one run each, in an order that reverses every round. A device that warms up or
/// gains a neighbour then affects all alike. The records share a session if there are several.
std::vector<record::Record> runInterleaved(std::vector<JobRun> runs);

} // namespace hipshift::run
