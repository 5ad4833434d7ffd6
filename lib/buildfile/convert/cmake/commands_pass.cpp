#include "lib/buildfile/convert/cmake/passes.h"
#include "lib/buildfile/convert/nvcc_options.h"
#include "lib/rules/build_rules.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::buildfile::cmake {
namespace {

/// Replaces the whole command, keeping its number of lines.
void replaceCommand(const Site &site, const std::string &replacement) {
  const Word &whole = site.command.whole;
  std::string lineEnds(whole.text);
  std::erase_if(lineEnds, [](char character) { return character != '\r' && character != '\n'; });
  site.file.replace(whole, replacement + lineEnds);
}

void commentOut(const Site &site) {
  site.file.replace(site.command.whole, "# " + replaceAll(site.command.whole.text, "\n", "\n# "));
}

/// Replaces the arguments from `first` up to `end` by one.
void replaceArguments(const Site &site, std::size_t first, std::size_t end, const char *replacement) {
  for (std::size_t index = first; index < end; ++index) {
    if (index == first)
      site.file.replace(site.command.arguments[index].whole, replacement);
    else
      site.file.remove(site.command.arguments[index].whole);
  }
}

void portFindPackage(const Site &site) {
  const Invocation &command = site.command;
  // Thrust and CUB are among ROCm's headers.
  if (isOneOf(command[0], {"CUDA", "CUDAToolkit", "Thrust", "CUB", "CCCL"}))
    replaceCommand(site,
                   fmt::format("{}(hip{}{})", command.nameWord.text, command.has("QUIET") ? " QUIET" : "",
                               command.has("REQUIRED") ? " REQUIRED" : ""));
  else if (const rules::GpuLibrary *library = rules::buildRules().library(toLower(command[0])))
    site.file.reportUnconverted(site.isDefault && command.has("REQUIRED"), command.whole.begin,
                                fmt::format("this looks for NVIDIA's {}", command[0]),
                                library->package.empty() ? library->advice
                                                         : fmt::format("Use find_package({}), and link {}.",
                                                                       library->package, library->target));
}

void portFindCudaCommand(const Site &site) {
  const Invocation &command = site.command;
  const std::string_view name = std::string_view(command.name).substr(std::string_view("cuda_").size());
  if (isOneOf(name, {"add_executable", "add_library"})) {
    site.usage.needsLanguage = true;
    site.file.replace(command.nameWord, "hipshift_" + std::string(name));
  } else if (name == "compile" && !command.has("OPTIONS") && !command.has("SHARED")) {
    // The target that took the objects takes the sources.
    site.usage.needsLanguage = true;
    site.file.replace(command.nameWord, "set");
  } else if (name == "include_directories") {
    site.file.replace(command.nameWord, std::string(name));
  } else if (isOneOf(name, {"add_cublas_to_target", "add_cufft_to_target"})) {
    replaceCommand(site, fmt::format("target_link_libraries({} ${{HIP_LINK_LIBRARIES_KEYWORD}} CUDA::{})",
                                     command[0], split(name, '_')[1]));
  } else if (isOneOf(name, {"select_nvcc_arch_flags", "detect_installed_gpus"})) {
    replaceCommand(site, fmt::format("set({} \"\")", command[0]));
  } else if (const rules::GpuLibrary *library = rules::buildRules().library(command[1]);
             name.starts_with("find_library_local_first") && library != nullptr && !library->hip.empty()) {
    site.usage.packages.insert(library->package);
    replaceCommand(site, fmt::format("set({} {})", command[0], library->target));
  } else if (name == "build_clean_target") {
    commentOut(site);
  } else if (name.starts_with("compile") || name == "wrap_srcs" ||
             contains(name, "separable_compilation_object")) {
    site.fail(command.nameWord, fmt::format("{} has no counterpart for HIP", command.name),
              "List the sources in a target, or run hipcc --genco in a custom command.");
  }
}

void portSetting(const Site &site, std::size_t name, std::size_t end) {
  const Invocation &command = site.command;
  if (isOneOf(command[name], {"CMAKE_CUDA_ARCHITECTURES", "CUDA_ARCHITECTURES"}) &&
      (command[name].starts_with("CMAKE_") || command.name != "set"))
    replaceArguments(site, name + 1, end, "\"${HIP_ARCH}\"");
  const bool isStandard = command[name].ends_with("CXX_STANDARD") || command[name].ends_with("CUDA_STANDARD");
  if (isStandard && site.tree.needsCxx17() && isOldStandard(command[name + 1])) {
    const Word &number = command.arguments[name + 1].content;
    site.file.replace(number, "17");
    site.file.report("build-option", number.begin,
                     fmt::format("C++{} becomes C++17, which the port's headers need", number.text));
  }
  if (isOneOf(command[name], {"CUDA_PTX_COMPILATION", "CUDA_CUBIN_COMPILATION", "CUDA_FATBIN_COMPILATION",
                              "CUDA_OPTIX_COMPILATION"}))
    site.fail(command.arguments[name].whole, fmt::format("CMake has nothing like {} for HIP", command[name]),
              "Run hipcc --genco in a custom command; hipModuleLoad takes its output.");
}

void portSettings(const Site &site) {
  const Invocation &command = site.command;
  const bool takesPairs = command.name.ends_with("_properties");
  std::size_t end = 0;
  while (end < command.arguments.size() && !isOneOf(command[end], {"CACHE", "PARENT_SCOPE"}))
    ++end;
  for (std::size_t index = 0; index < end; ++index)
    if (takesPairs || (command.name == "set" && index == 0) ||
        (index > 0 && isOneOf(command[index - 1], {"PROPERTY", "APPEND"})))
      portSetting(site, index, takesPairs ? std::min(index + 2, end) : end);
}

bool namesLanguage(const Invocation &command, std::size_t index) {
  if (command.name == "project")
    return index > 0;
  return isOneOf(command.name, {"enable_language", "check_language"}) || command[index + 1] == "IN_LIST" ||
         (index == 0 && command.name.starts_with("check_")) ||
         (index > 0 && command[index - 1].ends_with("LANGUAGE")) ||
         contains(command[command.name == "list" ? 1 : 0], "LANG");
}

} // namespace

void portCommands(const Site &site) {
  const Invocation &command = site.command;
  const bool setsVariable = isOneOf(command.name, {"set", "find_program", "find_path"});
  if (command.name == "find_package") {
    portFindPackage(site);
  } else if (command.name == "include" && isOneOf(command[0], {"FindCUDA", "FindCUDAToolkit"})) {
    replaceCommand(site, "find_package(hip)");
  } else if (command.name == "thrust_create_target") {
    replaceCommand(site, fmt::format("add_library({} INTERFACE)", command[0]));
  } else if ((command.name == "include" && contains(command[0], "FindCUDA/")) ||
             (setsVariable &&
              isOneOf(command[0], {"CMAKE_CUDA_COMPILER", "CMAKE_CUDA_HOST_COMPILER", "CUDA_NVCC_EXECUTABLE",
                                   "CUDA_TOOLKIT_ROOT_DIR", "CUDAToolkit_ROOT"}))) {
    // The support file finds the compiler and ROCm.
    commentOut(site);
  } else if (command.name.starts_with("cuda_")) {
    portFindCudaCommand(site);
  } else {
    portSettings(site);
    for (std::size_t index = 0; index < command.arguments.size(); ++index) {
      const Word &word = command.arguments[index].content;
      if (word.text == "CUDA" && namesLanguage(command, index))
        site.file.replace(word, "HIP");
      if (index > 0 && command[index - 1] == "COMMAND" &&
          rules::buildRules().tools.contains(fs::path(word.text).filename().string()))
        site.file.reportUnconverted(
            site.isDefault && (command.name == "add_custom_command" || command.has("ALL")), word.begin,
            fmt::format("{} is NVIDIA's, and ROCm has no program that takes its place", word.text));
    }
  }
}

void portOutsidePaths(const Site &site) {
  const Invocation &command = site.command;
  const bool namesFolders = command.name.ends_with("include_directories");
  if (!namesFolders && !command.name.ends_with("add_executable") && !command.name.ends_with("add_library") &&
      !isOneOf(command.name, {"target_sources", "add_subdirectory", "include"}))
    return;
  for (const Argument &argument : command.arguments) {
    const std::string expanded = site.scope.expand(argument.content.text);
    for (const std::string_view item : split(expanded, ';')) {
      const fs::path path = site.scope.pathOf(std::string(item));
      std::error_code missing;
      if (!contains(item, "..") || site.tree.holds(path) || !fs::exists(path, missing))
        continue;
      std::optional<fs::path> place = site.tree.placeOfOutsideFile(path);
      if (namesFolders && site.tree.tookHeadersFrom(path))
        place = site.tree.root();
      const fs::path folder = (site.tree.root() / site.file.placeInPort()).parent_path();
      if (place && item == expanded)
        site.file.replace(argument.content,
                          ("${CMAKE_CURRENT_LIST_DIR}" / place->lexically_relative(folder)).string());
      else if (place && namesFolders)
        site.file.insert(argument.whole.begin,
                         ("${CMAKE_CURRENT_LIST_DIR}" / place->lexically_relative(folder)).string() + " ");
      else if (!namesFolders && site.isDefault)
        site.file.report("build-outside-file", argument.whole.begin,
                         fmt::format("the build needs {}, which is outside the port",
                                     path.lexically_relative(folder).string()));
    }
  }
}

} // namespace hipshift::buildfile::cmake
