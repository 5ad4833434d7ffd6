#pragma once

#include "verify/run/runner/devices.h"

namespace hipshift::run {

/// What `survey` becomes once the HIP runtime at this path has been asked: it decides which devices a program
/// sees, and under which names. The runtime stays loaded, so this is for a process that does nothing else.
DeviceSurvey askHipRuntime(const fs::path &library, DeviceSurvey survey);

} // namespace hipshift::run
