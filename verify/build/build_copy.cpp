#include "verify/build/build_copy.h"

#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/make/plan.h"
#include "lib/source/edits.h"
#include "lib/support/text.h"
#include "verify/build/bundle.h"
#include <fmt/format.h>

namespace hipshift::build {
namespace {

/// Makefiles write a few levels above themselves, which in a project near / would be outside the copy.
constexpr const char *headroom = "a/b/c/d";

} // namespace

BuildCopy::BuildCopy(const project::Project &project, const run::LinkRules &links, const fs::path &folder)
    // Make takes a blank in its folder's name for the end of a word.
    : project_(project),
      root_(folder / headroom / replaceAll(project.root.relative_path().string(), " ", "_")) {
  planWorkingFolder(project, links).create(root_);
  for (const project::SourceFile &source : project.sources) {
    copyOutsideFile(source.path);
    // Objects that the user's own builds left must not pass for up to date.
    if (fs::is_regular_file(fs::symlink_status(root_ / source.relative)))
      fs::last_write_time(root_ / source.relative, fs::file_time_type::clock::now());
  }
  for (const fs::path &relative : project.otherFiles)
    if (buildfile::isBuildFile(relative))
      buildFiles_.push_back(root_ / relative);
  if (const std::optional<fs::path> makefile = buildfile::makefileIn(project.root))
    copyWhatMakeReads(*makefile);
}

fs::path BuildCopy::placeOf(const fs::path &original) const {
  return (root_ / original.lexically_normal().lexically_relative(project_.root)).lexically_normal();
}

void BuildCopy::copyOutsideFile(const fs::path &original) {
  std::error_code missing;
  if (!fs::is_regular_file(original, missing) || isWithin(original, project_.root))
    return;
  fs::create_directories(placeOf(original).parent_path());
  fs::copy_file(original, placeOf(original), fs::copy_options::skip_existing);
}

void BuildCopy::copyWhatMakeReads(const fs::path &makefile) {
  const buildfile::make::Reading reading(makefile, {});
  const buildfile::make::Plan plan = buildfile::make::planOf(reading);
  for (const auto &[file, text] : reading.files) {
    copyOutsideFile(file);
    buildFiles_.push_back(placeOf(file));
  }
  Arguments names(plan.inputs.size());
  std::ranges::transform(plan.inputs, names.begin(), &buildfile::make::Input::name);
  for (const buildfile::make::Step &step : plan.steps)
    names = std::move(names) + step.sources();
  std::set<fs::path> folders;
  for (const std::string &name : names)
    if (const fs::path file = project_.root / name;
        !name.starts_with('/') && buildfile::isKnown(name) && !isWithin(file, project_.root)) {
      copyOutsideFile(file);
      folders.insert(file.parent_path());
    }
  // A source from outside includes the headers beside it.
  std::error_code missing;
  for (const fs::path &folder : folders)
    for (const fs::path &file : fs::directory_iterator(folder, missing))
      if (source::languageOf(file) == source::Language::Header)
        copyOutsideFile(file);
}

void BuildCopy::replaceInBuildFiles(std::string_view from, std::string_view to) const {
  for (const fs::path &path : buildFiles_) {
    if (!fs::is_regular_file(fs::symlink_status(path)))
      continue;
    const std::string original = readFile(path);
    std::string text = original;
    for (const char *before : {" ", "\t", "=", "\""})
      for (const char *after : {" ", "\r", "\n", "\"", ")"})
        text = replaceAll(text, fmt::format("{}{}{}", before, from, after),
                          fmt::format("{}{}{}", before, to, after));
    if (text != original)
      writeFile(path, text);
  }
}

void BuildCopy::redirectToolkit(std::string_view toolkit, const fs::path &prefix) const {
  for (const fs::path &path : buildFiles_) {
    if (!fs::is_regular_file(fs::symlink_status(path)))
      continue;
    const std::string text = readFile(path);
    std::vector<source::Edit> edits;
    for (const buildfile::Word &folder : buildfile::toolkitFolders({text, 0}, toolkit))
      // A build that finds /usr/bin/nvcc takes /usr for the toolkit.
      if (folder.text != prefix.native() &&
          (folder.text != "/usr" || !text.substr(0, folder.begin).ends_with("wildcard ")))
        edits.push_back({folder.begin, folder.end(), prefix});
    if (!edits.empty())
      writeFile(path, source::applyEdits(text, std::move(edits)).text);
  }
}

} // namespace hipshift::build
