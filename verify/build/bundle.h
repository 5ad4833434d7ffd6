#pragma once

#include "lib/project/project.h"
#include "verify/record/record.h"
#include "verify/run/folder/folder_plan.h"

namespace hipshift {

/// A copy of the program's folder, where it looks for its data. Of a single file's, only the sources.
FolderPlan planWorkingFolder(const Project &project, const LinkRules &links);

/// Throws unless `folder` is new or empty and lies outside the project; creates it.
void prepareBundleFolder(const Project &project, const fs::path &folder);

/// Adds to a folder that holds a built program all else that it needs on a machine with only a GPU driver:
/// the job, the runner, the shared libraries and the working folder.
void completeBundle(const FolderPlan &workingFolder, const Job &job, const fs::path &folder);

} // namespace hipshift
