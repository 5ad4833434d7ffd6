#include "verify/build/bundle.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/run/runner/runner.h"

namespace hipshift {
namespace {

/// The C library and the GPU driver must be the machine's own.
bool comesWithMachine(std::string_view library) {
  return isOneOf(library.substr(0, library.find(".so")),
                 {"libc", "libm", "libdl", "librt", "libpthread", "libutil", "libresolv", "libcuda"});
}

void copyLibraries(const fs::path &program, const fs::path &destination) {
  constexpr std::string_view arrow = " => /";
  fs::create_directories(destination);
  const ProcessResult listing = runProcess({.arguments = {"ldd", program}});
  for (const std::string_view line : splitLines(listing.out)) {
    const std::size_t split = line.find(arrow);
    const std::string_view name = trim(line.substr(0, split));
    if (split == std::string_view::npos || comesWithMachine(name) || name.starts_with('/') ||
        fs::exists(destination / name))
      continue;
    const std::size_t start = split + arrow.size() - 1;
    fs::copy_file(line.substr(start, line.rfind(" (") - start), destination / name);
  }
}

} // namespace

void copyWorkingFolder(const Project &project, const fs::path &destination) {
  fs::create_directories(destination);
  std::vector<fs::path> files = project.otherFiles;
  for (const SourceFile &source : project.sources)
    if (isWithin(source.path, project.root))
      files.push_back(source.relative);
  for (const fs::path &relative : files) {
    const fs::path original = project.root / relative;
    fs::create_directories((destination / relative).parent_path());
    // A link that leads out of the tree would lead nowhere from the copy.
    const bool leavesTree =
        fs::is_symlink(original) && fs::is_regular_file(original) && !isWithin(original, project.root);
    fs::copy(original, destination / relative,
             leavesTree ? fs::copy_options::none : fs::copy_options::copy_symlinks);
  }
}

void prepareBundleFolder(const Project &project, const fs::path &folder) {
  if (!project.isSingleFile && isWithin(folder, project.root))
    throw badInput("the bundle {} is inside the program's folder; choose one outside it", folder.string());
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw badInput("{} exists and is not an empty folder", folder.string());
  requireWritableFile(folder / bundle::job);
}

void completeBundle(const Project &project, const Job &job, const fs::path &folder) {
  fs::copy_file(installedPath("bin/hipshift-runner"), folder / bundle::runner);
  fs::copy_file(installedPath("lib/hipshift") / bundle::tracer, folder / bundle::tracer);
  // The emulator stays in this installation, where the program finds it: its LLVM is too large to travel.
  if (!job.isEmulated())
    copyLibraries(folder / bundle::program, folder / bundle::libraries);
  copyWorkingFolder(project, folder / bundle::workingFolder);
  writeJob(folder / bundle::job, job);
}

} // namespace hipshift
