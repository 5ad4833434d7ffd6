#pragma once

#include "lib/port/writer.h"

namespace hipshift {

/// Compiles each unit of a written port for each chip, to object code, and returns a finding for each
/// failure.
std::vector<Finding> checkPort(const Project &project, const Destination &destination,
                               const std::vector<std::string> &chips, unsigned jobs);

} // namespace hipshift
