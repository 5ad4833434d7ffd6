#include "lib/buildfile/convert/cmake/port.h"

#include "lib/buildfile/convert/cmake/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

namespace hipshift::buildfile::cmake {
namespace {

bool mentionsCuda(const BuildText &file) {
  return std::ranges::any_of(parse(file.text()).commands, [](const Invocation &command) {
    const std::string_view text = command.whole.text;
    return command.name.starts_with("cuda_") || contains(text, "CUDA") || contains(text, "cudart") ||
           contains(text, "/cuda") || contains(text, "nvcc");
  });
}

class TreePort {
public:
  TreePort(const std::vector<fs::path> &paths, const PortedTree &tree) : tree_(tree) {
    for (const fs::path &path : paths) {
      const BuildText &file =
          files_.try_emplace(path, path, path.lexically_relative(tree.root())).first->second;
      for (const Invocation &command : parse(file.text()).commands)
        if (command.name.ends_with("add_library") || command.name.ends_with("add_executable"))
          usage_.targets.emplace(command[0]);
        else if (command.name == "include")
          addInclusion(command[0]);
    }
  }

  BuildTexts run() {
    for (const auto &[path, file] : files_)
      if (mentionsCuda(file))
        cudaProjects_.insert(topOf(path));
    for (auto &[path, file] : files_)
      if (cudaProjects_.contains(topOf(path)) && servesCudaBuild(path, file))
        portFile(path, file);
    for (auto &[path, file] : files_)
      if (path.filename() == "CMakeLists.txt" && !contains(file.text(), supportFile) &&
          changesBelow(path.parent_path()))
        addSupport(file, topOf(path) == path.parent_path());
    return std::move(files_);
  }

private:
  /// The highest folder above a file that has a CMakeLists.txt, else the file's own.
  [[nodiscard]] fs::path topOf(const fs::path &file) const {
    fs::path top = file.parent_path();
    for (fs::path folder = top; folder != tree_.root();) {
      folder = folder.parent_path();
      if (files_.contains(folder / "CMakeLists.txt"))
        top = folder;
    }
    return top;
  }

  void addInclusion(std::string_view name) {
    if (name.starts_with("${") && contains(name, "_DIR}/"))
      name.remove_prefix(name.find('/'));
    if (!contains(name, "${"))
      includedByName_.insert(fs::path(name).stem());
  }

  /// A module may be for another back end or compiler, whose options look like nvcc's.
  [[nodiscard]] bool servesCudaBuild(const fs::path &path, const BuildText &file) const {
    if (path.filename() == "CMakeLists.txt")
      return true;
    const bool usesToolkit =
        std::ranges::any_of(std::array{"CMAKE_CUDA_", "CUDA_NVCC", "CUDA::", "(CUDA)", "(CUDA ",
                                       "(CUDAToolkit", "cuda_add_", "cudart", "/cuda", "nvcc", ":CUDA"},
                            [&](const char *sign) { return contains(file.text(), sign); });
    // One that is included by its name may be needed with other settings.
    return includedByName_.contains(path.stem()) || tree_.cmakeReads(path).value_or(usesToolkit);
  }

  [[nodiscard]] bool changesBelow(const fs::path &folder) const {
    const std::string prefix = folder / "";
    for (auto file = files_.lower_bound(folder);
         file != files_.end() && file->first.native().starts_with(prefix); ++file)
      if (file->second.isChanged())
        return true;
    return false;
  }

  void portFile(const fs::path &path, BuildText &file) {
    if (const std::optional<source::Offset> error = parse(file.text()).error) {
      if (contains(toLower(file.text()), "cuda"))
        file.reportUnconverted(path.filename() == "CMakeLists.txt", *error,
                               "copied unchanged: this is not CMake's syntax");
      return;
    }
    const Scope start = Scope::of(path, tree_.root());
    // Whether a module is used is not known, and one that finds a package is often a spare.
    const bool mayBeUsed = !path.filename().native().starts_with("Find");
    const auto apply = [&](void (*pass)(const Site &)) {
      Scope scope = start;
      for (const Invocation &command : parse(file.text()).commands) {
        const bool isSideTarget = command.name == "add_custom_target" && !command.has("ALL");
        pass({file, command, scope, tree_, usage_,
              mayBeUsed && !isSideTarget && scope.reach() != Scope::Reach::Never});
        scope.follow(command);
      }
      return file.commit();
    };
    while (apply(portOptions)) {
    }
    for (const auto pass : {portOutsidePaths, portCommands, portNames, portToolkit})
      apply(pass);
  }

  /// HIP is a language from CMake 3.21 on. The project keeps the policies that it was written for.
  static void raiseVersion(BuildText &file, const Invocation &command) {
    const auto isOlder = [](std::string_view version, long minor) {
      const std::string rest(version.substr(version.find('.') + 1));
      return version.starts_with("2.") ||
             (version.starts_with("3.") && std::strtol(rest.c_str(), nullptr, 10) < minor);
    };
    const std::string_view range = command[1];
    if (!isOlder(range, 21))
      return;
    const std::string_view policies = contains(range, "...") ? range.substr(range.find("...") + 3) : range;
    file.replace(command.arguments[1].content,
                 isOlder(policies, 21) ? "3.21" : "3.21..." + std::string(policies));
    // CMake 4 has none of the behaviours from before 3.5.
    if (isOlder(policies, 21))
      addLineAfter(file, command,
                   fmt::format("cmake_policy(VERSION {})", isOlder(policies, 5) ? "3.5" : policies));
  }

  static void addLineAfter(BuildText &file, const Invocation &command, const std::string &line) {
    const source::Offset start = file.lineStart(command.whole.begin);
    const source::Offset next = file.nextLine(command.whole.end());
    file.insert(next, fmt::format("{}{}{}\n", file.text()[next - 1] == '\n' ? "" : "\n",
                                  file.text().substr(start, command.whole.begin - start), line));
  }

  /// Every project gets it, since a project in a subfolder can be built by itself.
  void addSupport(BuildText &file, bool isTop) const {
    const std::vector<Invocation> commands = parse(file.text()).commands;
    const bool hasProject = std::ranges::count(commands, "project", &Invocation::name) > 0;
    if (commands.empty() || (!hasProject && !isTop))
      return;
    const std::string inclusion =
        fmt::format("include(${{CMAKE_CURRENT_LIST_DIR}}/{})",
                    fs::path(supportFile).lexically_relative(file.placeInPort().parent_path()).string());
    std::vector<std::string> words(usage_.packages.upper_bound(""), usage_.packages.end());
    if (!words.empty())
      words.insert(words.begin(), "PACKAGES");
    if (usage_.needsLanguage)
      words.insert(words.begin(), "ENABLE_LANGUAGE");
    const std::string use = "hipshift_use_hip(" + join(words, " ") + ")";
    const std::string opening = hasProject ? inclusion : inclusion + "\n" + use;

    const bool startsWithVersion = commands.front().name == "cmake_minimum_required";
    if (!startsWithVersion)
      file.insert(file.lineStart(commands.front().whole.begin), opening + "\n");
    for (const Invocation &command : commands) {
      if (command.name == "cmake_minimum_required")
        raiseVersion(file, command);
      if (startsWithVersion && &command == &commands.front())
        addLineAfter(file, command, opening);
      if (command.name == "project")
        addLineAfter(file, command, use);
    }
    file.commit();
  }

  const PortedTree &tree_;
  BuildTexts files_;
  std::set<fs::path> cudaProjects_;
  std::set<fs::path> includedByName_;
  Usage usage_;
};

} // namespace

BuildTexts portFiles(const std::vector<fs::path> &paths, const PortedTree &tree) {
  return TreePort(paths, tree).run();
}

} // namespace hipshift::buildfile::cmake
