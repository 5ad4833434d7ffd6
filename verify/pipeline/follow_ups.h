#pragma once

#include "verify/compare/verdict/program_result.h"
#include "verify/pipeline/placement.h"

namespace hipshift::pipeline {

/// Looks for the cause of the differences in a result by running again, with fused multiply-adds off and then
/// with every launch recorded. `versions` are those of its records, and all run here.
void followUp(compare::ProgramResult &result, const std::vector<Version> &versions,
              const BuiltVersions &built, unsigned jobs);

} // namespace hipshift::pipeline
