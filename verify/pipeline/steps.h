#pragma once

#include "lib/support/error.h"
#include "verify/build/targets/target.h"
#include "verify/pipeline/execution.h"

// The steps that several commands share.
namespace hipshift::pipeline {

/// Builds the program in `folder` and says so on stderr. The job is ready to run or to bundle.
record::Job buildJob(const project::Project &project, const build::Target &target, const fs::path &folder,
                     unsigned jobs, const ExecutionOptions &execution);

/// The part of `buildJob` that follows `build::buildProgram`. It forks, so no other thread may be running.
record::Job completeJob(record::Job job, const project::Project &project, const fs::path &folder,
                        unsigned jobs, const ExecutionOptions &execution);

/// The record of a program that did not build. The compiler's messages go to stderr.
record::Record notRun(const build::Target &target, const Error &error);

/// Whether this machine has a device for the target.
bool hasDevice(const build::Target &target);

} // namespace hipshift::pipeline
