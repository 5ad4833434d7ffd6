#include "lib/project/stated_flags.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/cmake/scope.h"
#include "lib/buildfile/read/make/plan.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"

namespace hipshift::project {
namespace {

using buildfile::CompileFlags;

CompileFlags flagsOf(const Arguments &command, const fs::path &folder) {
  Arguments known;
  for (const std::string &argument : command) {
    if (buildfile::isKnown(argument) && argument.find_first_of("$`@") == std::string::npos)
      known.push_back(argument);
    else if (!known.empty() && isOneOf(known.back(), {"-I", "-D", "-U", "-isystem", "-include", "-std"}))
      known.pop_back();
  }
  CompileFlags stated = buildfile::readCompileFlags(known, folder);
  std::erase_if(stated.flags, [](const std::string &flag) {
    return flag == "-D" || (flag.starts_with("-std=") && contains(flag, "++") && !contains(flag, "++2"));
  });
  return stated;
}

void add(CompileFlags &flags, const CompileFlags &more) {
  flags.flags = std::move(flags.flags) + more.flags;
  flags.levels.insert(more.levels.begin(), more.levels.end());
  for (const fs::path &folder : more.includeFolders)
    if (std::ranges::count(flags.includeFolders, folder) == 0)
      flags.includeFolders.push_back(folder);
}

/// The items of a target's command that follow PUBLIC or INTERFACE.
Arguments publicItems(const Arguments &items) {
  Arguments passedOn;
  bool isPublic = false;
  for (const std::string &item : items) {
    if (isOneOf(item, {"PUBLIC", "INTERFACE", "PRIVATE"}))
      isPublic = item != "PRIVATE";
    else if (isPublic)
      passedOn.push_back(item);
  }
  return passedOn;
}

/// A compiler's command line with the options that a CMake command gives it. `items` are its arguments after
/// any target's name.
Arguments optionsOf(std::string_view command, const Arguments &items) {
  Arguments options = {"c++"};
  for (std::size_t index = 0; index < items.size(); ++index) {
    std::string item = replaceAll(items[index], "\\\"", "\"");
    if (item.starts_with("$<BUILD_INTERFACE:"))
      item = item.substr(item.find(':') + 1, item.size() - item.find(':') - 2);
    if (isOneOf(item, {"PUBLIC", "PRIVATE", "INTERFACE", "SYSTEM", "BEFORE", "AFTER"}))
      continue;
    if (command.ends_with("include_directories"))
      options.push_back("-I" + item);
    else if (command.ends_with("compile_definitions"))
      options.push_back(item.starts_with("-D") ? item : "-D" + item);
    else if (command.ends_with("compile_options") || command == "add_definitions")
      options.push_back(item);
    else if (item.starts_with("cxx_std_") || item.starts_with("cuda_std_"))
      options.push_back("-std=c++" + item.substr(item.rfind('_') + 1));
    else if (index > 0 && isOneOf(items[index - 1], {"CXX_STANDARD", "CUDA_STANDARD"}))
      options.push_back("-std=c++" + item);
    else if (!item.empty() && item.front() >= '1' && item.front() <= '9' && command.starts_with("set") &&
             std::any_of(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(index),
                         [](const std::string &name) { return name.ends_with("CUDA_ARCHITECTURES"); }))
      for (const std::string_view level : split(item, ';'))
        options.push_back("-arch=sm_" + std::string(level));
  }
  return options;
}

} // namespace

BuildFileFlags::Compilations BuildFileFlags::readMakefile(const fs::path &file) {
  const buildfile::make::Reading reading(file, {});
  Compilations compilations;
  for (const buildfile::make::Step &step : buildfile::make::planOf(reading).steps) {
    const bool compiles = step.program() == "nvcc" || step.has("-c") || step.has("-o");
    if (!compiles || step.sources().empty())
      continue;
    Compilation &compilation = compilations.emplace_back(
        Compilation{.flags = flagsOf(step.arguments(), reading.folder), .isDefault = step.isDefault});
    for (const std::string &source : step.sources())
      compilation.sources.push_back((reading.folder / source).lexically_normal());
  }
  return compilations;
}

void BuildFileFlags::readCMakeLists(const fs::path &folder) {
  const fs::path file = folder / "CMakeLists.txt";
  if (std::error_code missing;
      !cmakeByFolder_.try_emplace(folder).second || !fs::is_regular_file(file, missing))
    return;
  // The whole folder's, under an empty name, and then each target's.
  std::map<std::string, Compilation> byTarget;
  buildfile::cmake::Scope scope = buildfile::cmake::Scope::of(file, root_);
  const std::string text = buildfile::readBuildFile(file);
  for (const buildfile::cmake::Invocation &command : buildfile::cmake::parse(text).commands) {
    scope.follow(command);
    const bool addsSources = command.name.ends_with("add_executable") ||
                             command.name.ends_with("add_library") || command.name == "target_sources";
    const bool namesTarget =
        addsSources || command.name.starts_with("target_") || command.name == "set_target_properties";
    // A folder too many does no harm, but a definition that the build may not make does.
    const bool isHarmless = addsSources || command.name.ends_with("include_directories") ||
                            command[0] == "CMAKE_CUDA_ARCHITECTURES";
    if (scope.reach() <
        (isHarmless ? buildfile::cmake::Scope::Reach::Perhaps : buildfile::cmake::Scope::Reach::Always))
      continue;
    const std::string target = namesTarget ? scope.expand(command[0]) : "";
    const Arguments items = scope.items(command, namesTarget ? 1 : 0);
    Compilation &compilation = byTarget[target];
    for (const std::string &item : addsSources ? items : Arguments())
      compilation.sources.push_back(scope.pathOf(item));
    if (command.name == "add_subdirectory" && !items.empty() && isWithin(scope.pathOf(items.front()), root_))
      readCMakeLists(fs::weakly_canonical(scope.pathOf(items.front())));
    const Arguments libraries = command.name == "target_link_libraries" ? items : Arguments();
    compilation.libraries = std::move(compilation.libraries) + libraries;
    add(compilation.flags, flagsOf(optionsOf(command.name, items), folder));
    if (namesTarget) {
      interfaces_[target].libraries = std::move(interfaces_[target].libraries) + libraries;
      add(interfaces_[target].flags, flagsOf(optionsOf(command.name, publicItems(items)), folder));
    }
  }
  const std::string shared = scope.expand("c++ ${CMAKE_CXX_FLAGS} ${CMAKE_CUDA_FLAGS} ${CUDA_NVCC_FLAGS} "
                                          "-std=c++${CMAKE_CXX_STANDARD} -std=c++${CMAKE_CUDA_STANDARD}");
  add(byTarget[""].flags, flagsOf(buildfile::blankSeparated(replaceAll(shared, ";", " ")), folder));
  for (auto &[target, compilation] : byTarget) {
    // Sources that a glob lists could be any in the folder.
    if (!std::ranges::all_of(compilation.sources,
                             [](const fs::path &source) { return buildfile::isKnown(source.native()); }))
      compilation.sources.clear();
    cmakeByFolder_[folder].push_back(std::move(compilation));
  }
}

void BuildFileFlags::addFlagsOfLibraries(const Compilation &compilation, CompileFlags &flags) const {
  Arguments linked = compilation.libraries;
  for (std::size_t index = 0; index < linked.size(); ++index) {
    const auto library = interfaces_.find(linked[index]);
    if (library == interfaces_.end())
      continue;
    add(flags, library->second.flags);
    for (const std::string &next : library->second.libraries)
      if (std::ranges::count(linked, next) == 0)
        linked.push_back(next);
  }
}

bool BuildFileFlags::compiles(const fs::path &source) {
  of(source);
  for (const auto *byFolder : {&makeByFolder_, &cmakeByFolder_})
    for (const auto &[folder, compilations] : *byFolder)
      for (const Compilation &compilation : compilations)
        if (std::ranges::count(compilation.sources, source) > 0)
          return true;
  return false;
}

std::map<fs::path, CompileFlags> BuildFileFlags::outsideSources() {
  of(root_ / "Makefile");
  std::map<fs::path, CompileFlags> found;
  for (const Compilation &compilation : makeByFolder_[root_])
    for (const fs::path &source : compilation.sources)
      if (std::error_code missing;
          compilation.isDefault && fs::is_regular_file(source, missing) && !isWithin(source, root_))
        found.emplace(fs::canonical(source), compilation.flags);
  return found;
}

CompileFlags BuildFileFlags::of(const fs::path &source) {
  const auto names = [&](const Compilation &compilation) {
    return std::ranges::count(compilation.sources, source) > 0;
  };
  if (!liesIn(source, root_))
    return {};
  std::vector<fs::path> folders;
  for (fs::path folder = source; folder != root_;) {
    folder = folders.emplace_back(folder.parent_path());
    if (!makeByFolder_.contains(folder)) {
      const std::optional<fs::path> makefile = buildfile::makefileIn(folder);
      makeByFolder_[folder] = makefile ? readMakefile(*makefile) : Compilations();
    }
    const Compilations &steps = makeByFolder_[folder];
    if (const auto step = std::ranges::find_if(steps, names); step != steps.end())
      return step->flags;
    if (steps.empty())
      continue;
    // A header, or a source that the Makefile lists through a shell, is taken to be built like the rest.
    const auto alike = std::ranges::find(steps, source.extension(), [](const Compilation &other) {
      return other.sources.front().extension();
    });
    CompileFlags flags = (alike != steps.end() ? *alike : steps.front()).flags;
    flags.isCuda = false;
    return flags;
  }
  std::ranges::reverse(folders);
  CompileFlags flags;
  for (const fs::path &folder : folders) {
    readCMakeLists(folder);
    for (const Compilation &compilation : cmakeByFolder_[folder])
      if (compilation.sources.empty() || names(compilation)) {
        add(flags, compilation.flags);
        addFlagsOfLibraries(compilation, flags);
      }
  }
  return flags;
}

} // namespace hipshift::project
