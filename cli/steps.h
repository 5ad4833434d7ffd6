#pragma once

#include "cli/commands.h"
#include "verify/build/target.h"

// The steps that several commands share.
namespace hipshift {

const RuleSet &builtInRules();
Project scanSources(const SourceOptions &input);

/// Builds the program in `folder` and says so on stderr. The job is ready to run or to bundle.
Job buildJob(const Project &project, const Target &target, const fs::path &folder, unsigned jobs,
             const ExecutionOptions &execution);

/// Builds and runs in a copy of the program's folder. A failed build gives a record that says so.
Record buildAndRun(const Project &project, const Target &target, unsigned jobs,
                   const ExecutionOptions &execution);

/// Whether this machine has a device for the target.
bool hasDevice(const Target &target);

/// A difference outweighs a doubt, which outweighs success.
Status worseOf(Status first, Status second);

} // namespace hipshift
