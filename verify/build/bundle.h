#pragma once

#include "lib/project/project.h"
#include "verify/record/record.h"

namespace hipshift {

/// Copies the program's folder, where it looks for its data, to `destination`. A single file has no folder.
void copyWorkingFolder(const Project &project, const fs::path &destination);

/// Throws unless `folder` is new or empty and lies outside the project; creates it.
void prepareBundleFolder(const Project &project, const fs::path &folder);

/// Adds to a folder that holds a built program all else that it needs on a machine with only a GPU driver:
/// the job, the runner, the shared libraries and the working folder.
void completeBundle(const Project &project, const Job &job, const fs::path &folder);

} // namespace hipshift
