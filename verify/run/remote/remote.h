#pragma once

#include "verify/record/record.h"
#include "verify/run/remote/machine.h"

namespace hipshift::run {

/// Runs complete bundles on another machine, interleaved and in one job, and returns a record for each. The
/// bundles' folders must have different names. If the machine cannot be reached, the connection is lost or
/// the job is cancelled, the records say so. Nothing stays on the far side, also when this process is killed.
std::vector<record::Record> runRemotely(const Machine &machine, const std::vector<fs::path> &bundles);

} // namespace hipshift::run
