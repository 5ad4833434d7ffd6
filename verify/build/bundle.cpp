#include "verify/build/bundle.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "verify/build/carried_libraries.h"
#include "verify/run/runner/runner.h"

namespace hipshift::build {
namespace {

/// A toolchain's C++ library is nine tenths debugging data. A file that has little, as the vendors'
/// libraries, stays as it is; so does one that cannot be stripped.
void strip(const fs::path &file) {
  const std::optional<fs::path> tool = toolchain::findBuildTool("llvm-strip");
  const fs::path stripped = file.string() + ".stripped";
  if (tool && runProcess({.arguments = {*tool, "--strip-unneeded", file, "-o", stripped}}).succeeded() &&
      fs::file_size(stripped) < fs::file_size(file) / 10 * 9)
    fs::rename(stripped, file);
  fs::remove(stripped);
}

void copyLibraries(const fs::path &program, const fs::path &destination) {
  fs::create_directories(destination);
  for (const auto &[name, file] : librariesToCarry(program))
    if (!fs::exists(destination / name))
      fs::copy_file(file, destination / name);
  for (const fs::path &library : std::set<fs::path>(fs::directory_iterator(destination), {}))
    strip(library);
}

} // namespace

run::FolderPlan planWorkingFolder(const project::Project &project, const run::LinkRules &links) {
  std::vector<fs::path> files = project.otherFiles;
  for (const project::SourceFile &source : project.sources)
    if (fs::exists(project.root / source.relative))
      files.push_back(source.relative);
  return {project.root, files, links};
}

void prepareBundleFolder(const project::Project &project, const fs::path &folder) {
  if (!project.isSingleFile && isWithin(folder, project.root))
    throw badInput("the bundle {} is inside the program's folder; choose one outside it", folder.string());
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw badInput("{} exists and is not an empty folder", folder.string());
  requireWritableFile(folder / run::bundle::job);
}

void completeBundle(const run::FolderPlan &workingFolder, const record::Job &job, const fs::path &folder) {
  fs::copy_file(installedPath("bin/hipshift-runner"), folder / run::bundle::runner);
  for (const std::string_view library : {run::bundle::tracer, run::bundle::overlay})
    fs::copy_file(installedPath("lib/hipshift") / library, folder / library);
  // The emulator stays in this installation, where the program finds it: its LLVM is too large to travel.
  if (!job.isEmulated() && !readFile(folder / run::bundle::program).starts_with("#!")) {
    copyLibraries(folder / run::bundle::program, folder / run::bundle::libraries);
    strip(folder / run::bundle::program);
  }
  workingFolder.create(folder / run::bundle::workingFolder);
  record::writeJob(folder / run::bundle::job, job);
}

} // namespace hipshift::build
