#pragma once

#include "verify/pipeline/placement.h"

namespace hipshift::pipeline {

/// Builds one version and runs it, passing its output on. On this machine it runs in the program's own
/// folder, as the user would run it, unless inputs have to be put beside it.
record::Record runAttached(const Version &version, unsigned jobs);

} // namespace hipshift::pipeline
