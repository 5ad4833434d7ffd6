#pragma once

#include "lib/project/project.h"
#include "verify/record/record.h"
#include "verify/run/folder/folder_plan.h"

namespace hipshift::build {

/// A copy of the program's folder, where it looks for its data. Of a single file's, only the sources.
run::FolderPlan planWorkingFolder(const project::Project &project, const run::LinkRules &links);

/// Throws unless `folder` is new or empty and lies outside the project; creates it.
void prepareBundleFolder(const project::Project &project, const fs::path &folder);

/// Adds to a folder that holds a built program all else that it needs on a machine with only a GPU driver:
/// the job, the runner, the shared libraries and the working folder.
void completeBundle(const run::FolderPlan &workingFolder, const record::Job &job, const fs::path &folder);

} // namespace hipshift::build
