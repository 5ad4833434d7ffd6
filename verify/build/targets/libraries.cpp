#include "verify/build/targets/libraries.h"

#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

using rules::GpuLibrary;

/// The library that an argument such as -lcublas or /opt/rocm/lib/libhipblas.so stands for.
const GpuLibrary *libraryNamedBy(const std::string &argument, const Target &target) {
  const std::string file = fs::path(argument).filename();
  std::string name;
  if (argument.starts_with("-l"))
    name = argument.substr(2);
  else if (argument.starts_with('/') && file.starts_with("lib") &&
           (contains(file, ".so") || file.ends_with(".a")))
    name = file.substr(3, file.find('.') - 3);
  for (const GpuLibrary &library : rules::buildRules().libraries)
    if (!library.hip.empty() &&
        (name == library.hip || (record::isNvidia(target.platform()) &&
                                 name.substr(0, name.find("_static")) == library.cuda.front())))
      return &library;
  return nullptr;
}

const std::string &prefixOn(const Target &target, const GpuLibrary &library) {
  return target.dialect() == Dialect::Cuda ? library.cudaPrefix : library.hipPrefix;
}

} // namespace

Arguments runPath(const fs::path &folder) { return {"-Xlinker", "-rpath=" + folder.string()}; }

Arguments librariesCalledBy(const project::Project &project, const Target &target) {
  Arguments files;
  for (const GpuLibrary &library : rules::buildRules().libraries) {
    const std::string &prefix = project.isKept ? library.cudaPrefix : prefixOn(target, library);
    const bool isCalled =
        !prefix.empty() && std::ranges::any_of(project.sources, [&](const project::SourceFile &source) {
          return contains(source.tokens->text(), prefix);
        });
    // A helper's header may name libraries that the program never calls.
    if (const fs::path file = isCalled ? target.libraryFile(library) : fs::path(); !file.empty())
      files = files + Arguments{"-Xlinker", "--as-needed", "-Xlinker", file, "-Xlinker", "--no-as-needed"};
  }
  return files;
}

Arguments withTargetLibraries(const Arguments &arguments, const Target &target) {
  Arguments changed;
  for (const std::string &argument : arguments) {
    const GpuLibrary *library = libraryNamedBy(argument, target);
    // NVIDIA's cuSPARSE and cuSOLVER need it, and the emulator's do not.
    if (argument == "-lnvJitLink" && record::isEmulated(target.platform()))
      continue;
    if (library == nullptr)
      changed.push_back(argument);
    // Given to the linker itself, the file cannot fall under an earlier -x.
    else if (const fs::path file = target.libraryFile(*library); !file.empty())
      changed.push_back(library->isRuntime() || record::isNvidia(target.platform())
                            ? "-Wl," + file.string()
                            : "-Wl,--push-state,--as-needed," + file.string() + ",--pop-state");
  }
  // The linker drops such a library if the archive that calls it comes later.
  Arguments again;
  std::ranges::copy_if(changed, std::back_inserter(again), [](const std::string &argument) {
    return argument.starts_with("-Wl,--push-state,--as-needed,") && argument.ends_with(",--pop-state");
  });
  return changed + again;
}

std::string missingLibrary(std::string_view messages, const Target &target) {
  for (const GpuLibrary &library : rules::buildRules().libraries) {
    const std::string &prefix = prefixOn(target, library);
    if (!prefix.empty() && (contains(messages, "undefined reference to `" + prefix) ||
                            contains(messages, "undefined symbol: " + prefix)))
      return fmt::format("it calls lib{}, which {}\n",
                         target.dialect() == Dialect::Cuda ? library.cuda.front() : library.hip,
                         record::isEmulated(target.platform())
                             ? "the emulator does not have"
                             : "is not linked, or not installed for this target");
  }
  return {};
}

std::string relativeFileMacro(const fs::path &root) {
  return fmt::format("-fmacro-prefix-map={}/=", root.string());
}

} // namespace hipshift::build
