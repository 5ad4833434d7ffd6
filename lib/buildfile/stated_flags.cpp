#include "lib/buildfile/stated_flags.h"

#include "base/text.h"
#include "lib/buildfile/cmake/scope.h"
#include "lib/buildfile/make/plan.h"
#include "lib/project/build_files.h"

namespace hipshift {
namespace {

CompileFlags flagsOf(const Arguments &command, const fs::path &folder) {
  Arguments known;
  for (const std::string &argument : command) {
    if (isKnown(argument) && argument.find_first_of("$`@") == std::string::npos)
      known.push_back(argument);
    else if (!known.empty() && isOneOf(known.back(), {"-I", "-D", "-U", "-isystem", "-include", "-std"}))
      known.pop_back();
  }
  CompileFlags stated = readCompileFlags(known, folder);
  std::erase_if(stated.flags, [](const std::string &flag) {
    return flag == "-D" || (flag.starts_with("-std=") && contains(flag, "++") && !contains(flag, "++2"));
  });
  return stated;
}

/// The options that a CMake command gives the compiler. `items` are its arguments after any target's name.
Arguments optionsOf(std::string_view command, const Arguments &items) {
  Arguments options;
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
  }
  return options;
}

} // namespace

BuildFileFlags::Compilations BuildFileFlags::readMakefile(const fs::path &file) {
  const make::Reading reading(file, {});
  Compilations compilations;
  for (const make::Step &step : make::planOf(reading).steps) {
    if (step.sources().empty() || (!step.has("-c") && !step.has("-dc") && !step.has("-o")))
      continue;
    Compilation &compilation =
        compilations.emplace_back(Compilation{.flags = flagsOf(step.arguments(), reading.folder)});
    for (const std::string &source : step.sources())
      compilation.sources.push_back((reading.folder / source).lexically_normal());
  }
  return compilations;
}

BuildFileFlags::Compilations BuildFileFlags::readCMakeLists(const fs::path &file) const {
  // The whole folder's, under an empty name, and then each target's.
  std::map<std::string, std::pair<Compilation, Arguments>> byTarget;
  cmake::Scope scope = cmake::Scope::of(file, root_);
  const std::string text = readFile(file);
  for (const cmake::Invocation &command : cmake::parse(text).commands) {
    scope.follow(command);
    const bool addsSources = command.name.ends_with("add_executable") ||
                             command.name.ends_with("add_library") || command.name == "target_sources";
    const bool namesTarget =
        addsSources || command.name.starts_with("target_") || command.name == "set_target_properties";
    // A folder too many does no harm, but a definition that the build may not make does.
    const bool isHarmless = addsSources || command.name.ends_with("include_directories");
    if (scope.reach() < (isHarmless ? cmake::Scope::Reach::Perhaps : cmake::Scope::Reach::Always))
      continue;
    const Arguments items = scope.items(command, namesTarget ? 1 : 0);
    auto &[compilation, options] = byTarget[namesTarget ? scope.expand(command[0]) : ""];
    options = std::move(options) + optionsOf(command.name, items);
    for (const std::string &item : addsSources ? items : Arguments())
      compilation.sources.push_back(scope.pathOf(item));
  }
  Arguments &shared = byTarget[""].second;
  shared =
      shared +
      blankSeparated(replaceAll(scope.expand("${CMAKE_CXX_FLAGS} ${CMAKE_CUDA_FLAGS} ${CUDA_NVCC_FLAGS} "
                                             "-std=c++${CMAKE_CXX_STANDARD} -std=c++${CMAKE_CUDA_STANDARD}"),
                                ";", " "));
  Compilations compilations;
  for (auto &[target, entry] : byTarget) {
    auto &[compilation, options] = entry;
    compilation.flags = flagsOf(Arguments{"nvcc"} + options, file.parent_path());
    // Sources that a glob lists could be any in the folder.
    if (!std::ranges::all_of(compilation.sources,
                             [](const fs::path &source) { return isKnown(source.native()); }))
      compilation.sources.clear();
    compilations.push_back(std::move(compilation));
  }
  return compilations;
}

CompileFlags BuildFileFlags::of(const fs::path &source) {
  const auto names = [&](const Compilation &compilation) {
    return std::ranges::count(compilation.sources, source) > 0;
  };
  CompileFlags fromCMake;
  if (std::ranges::mismatch(root_, source).in1 != root_.end())
    return fromCMake;
  for (fs::path folder = source; folder != root_;) {
    folder = folder.parent_path();
    if (!makeByFolder_.contains(folder)) {
      const std::optional<fs::path> makefile = makefileIn(folder);
      makeByFolder_[folder] = makefile ? readMakefile(*makefile) : Compilations();
      if (const fs::path lists = folder / "CMakeLists.txt"; fs::is_regular_file(lists))
        cmakeByFolder_[folder] = readCMakeLists(lists);
    }
    if (const Compilations &steps = makeByFolder_[folder]; !steps.empty()) {
      // A header, or a source that the Makefile lists through a shell, is taken to be built like the rest.
      auto step = std::ranges::find_if(steps, names);
      if (step == steps.end())
        step = std::ranges::find(steps, source.extension(),
                                 [](const Compilation &other) { return other.sources.front().extension(); });
      CompileFlags fromMake = (step != steps.end() ? *step : steps.front()).flags;
      fromMake.isCuda = fromMake.isCuda && step != steps.end() && names(*step);
      return fromMake;
    }
    for (const Compilation &compilation : cmakeByFolder_[folder])
      if (compilation.sources.empty() || names(compilation)) {
        const CompileFlags &stated = compilation.flags;
        // What a folder says overrides what the one above it does.
        fromCMake.flags = stated.flags + fromCMake.flags;
        fromCMake.includeFolders.insert(fromCMake.includeFolders.end(), stated.includeFolders.begin(),
                                        stated.includeFolders.end());
      }
  }
  return fromCMake;
}

} // namespace hipshift
