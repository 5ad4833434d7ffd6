#include "lib/buildfile/convert/make/port.h"

#include "lib/buildfile/convert/make/passes.h"
#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/switches/switches.h"
#include "lib/support/text.h"

namespace hipshift::buildfile::make {
namespace {

using Environment = std::map<std::string, std::string>;

bool mentionsCuda(const Reading &reading) {
  for (const auto &[path, text] : reading.files)
    for (const Statement &statement : parse(text))
      if (const std::string_view value = statement.value.text;
          namesNvcc(value) || contains(value, "NVCC") || contains(value, "-lcu") ||
          contains(value, "CUDA_") || contains(value, "-gencode") || contains(value, "-Xcompiler") ||
          !toolkitFolders(statement.value, "cuda").empty())
        return true;
  return false;
}

class TreePort {
public:
  TreePort(const std::set<fs::path> &excluded, const PortedTree &tree) : excluded_(excluded), tree_(tree) {}

  /// Rewrites the words of a file and of those that it includes, unless an earlier Makefile included them.
  void portWords(const fs::path &makefile) {
    if (seen_.contains(makefile))
      return;
    Reading reading(makefile, {}, inheritedBy(makefile), argumentsFor(makefile));
    const Plan plan = planFor(makefile, reading);
    exported_[reading.folder].merge(reading.exported());
    for (const auto &[path, text] : reading.files)
      seen_.insert(path);
    const bool compilesPortedCode = std::ranges::any_of(plan.steps, [&](const Step &step) {
      return std::ranges::any_of(
          step.sources(), [&](const std::string &source) { return tree_.isEdited(reading.folder / source); });
    });
    if (!compilesPortedCode && !mentionsCuda(reading))
      return;

    const std::vector<BuildText *> fresh = adopt(reading);
    const Roles roles(reading);
    const Original original{tree_, reading, plan, roles, brought_};
    for (BuildText *file : fresh)
      for (const auto pass : {portOptions, portOutsidePaths, portToolkit})
        pass(*file, original);
    const bool isChanged = std::ranges::any_of(reading.files, [&](const auto &entry) {
      const auto file = files_.find(placeOf(entry.first));
      return file != files_.end() && file->second.isChanged();
    });
    if (files_.contains(makefile) && (isChanged || compilesPortedCode))
      ported_.push_back(makefile);
  }

  BuildTexts finish() {
    const bool anyIsRelocatable = std::ranges::any_of(
        files_, [](const auto &entry) { return contains(entry.second.text(), "-fgpu-rdc"); });
    exported_.clear();
    Texts texts;
    for (const auto &[path, file] : files_)
      texts[path] = file.text();
    for (const fs::path &makefile : ported_) {
      Environment environment = inheritedBy(makefile);
      environment.insert({{"ROCM_PATH", "/opt/rocm"}, {"HIP_ARCH", "gfx942"}});
      Reading reading(makefile, texts, environment, argumentsFor(makefile));
      exported_[reading.folder].merge(reading.exported());
      completeRecipes(files_, makefile, reading, planFor(makefile, reading), tree_, anyIsRelocatable);
      for (const auto &[path, text] : reading.files)
        if (files_.contains(path))
          texts[path] = files_.at(path).text();
    }
    for (auto &[path, file] : files_)
      if (file.isChanged())
        addDefaults(file);
    return std::move(files_);
  }

private:
  /// A file that `make` does not read by itself has no default goal.
  static Plan planFor(const fs::path &makefile, const Reading &reading) {
    Plan plan = planOf(reading);
    if (makefileIn(reading.folder).value_or(makefile) != makefile) {
      for (Step &step : plan.steps)
        step.isDefault = false;
      plan.inputs.clear();
    }
    return plan;
  }

  /// Those of the chosen build, whose variables reach a sub-make too; else the switches that turn CUDA on.
  [[nodiscard]] Arguments argumentsFor(const fs::path &makefile) const {
    Arguments arguments = tree_.buildArguments();
    if (makefile.parent_path() != tree_.root())
      std::erase_if(arguments, [](const std::string &argument) { return !contains(argument, "="); });
    return cudaSwitchesOfMakefile(makefile, arguments) + arguments;
  }

  [[nodiscard]] Environment inheritedBy(const fs::path &makefile) const {
    Environment environment;
    for (fs::path folder = makefile.parent_path(); folder != tree_.root();) {
      folder = folder.parent_path();
      if (const auto above = exported_.find(folder); above != exported_.end())
        environment.insert(above->second.begin(), above->second.end());
    }
    return environment;
  }

  [[nodiscard]] fs::path placeOf(const fs::path &file) const {
    return brought_.contains(file) ? brought_.at(file) : file;
  }

  /// Starts on those of a reading's files that are new. A fragment from above the tree moves into external/.
  std::vector<BuildText *> adopt(const Reading &reading) {
    std::vector<BuildText *> fresh;
    for (const Inclusion &inclusion : reading.inclusions)
      if (const fs::path &path = inclusion.included; !tree_.holds(path) && reading.files.contains(path) &&
                                                     !inclusion.place.word.text.starts_with('/') &&
                                                     !brought_.contains(path)) {
        fs::path place = "external" / path.parent_path().filename() / path.filename();
        while (fs::exists(tree_.root() / place) || files_.contains(tree_.root() / place))
          place = "external" / place;
        brought_[path] = tree_.root() / place;
      }
    for (const auto &[path, text] : reading.files) {
      const fs::path place = placeOf(path);
      const fs::path relative = place.lexically_relative(tree_.root());
      if (tree_.holds(place) && !files_.contains(place) && !excluded_.contains(relative))
        fresh.push_back(&files_.try_emplace(place, path, relative).first->second);
    }
    return fresh;
  }

  const std::set<fs::path> &excluded_;
  const PortedTree &tree_;
  BuildTexts files_;
  std::set<fs::path> seen_;
  std::vector<fs::path> ported_;
  std::map<fs::path, fs::path> brought_;
  std::map<fs::path, Environment> exported_;
};

} // namespace

BuildTexts portFiles(const std::vector<fs::path> &paths, const std::set<fs::path> &excluded,
                     const PortedTree &tree) {
  // Makefiles come before the fragments that they may include, and before those that they may start.
  std::vector<fs::path> ordered = paths;
  std::ranges::stable_sort(ordered, {}, [](const fs::path &path) {
    return std::pair(!isOneOf(path.filename().native(), {"GNUmakefile", "makefile", "Makefile"}),
                     std::distance(path.begin(), path.end()));
  });
  TreePort port(excluded, tree);
  for (const fs::path &path : ordered)
    port.portWords(path);
  return port.finish();
}

} // namespace hipshift::buildfile::make
