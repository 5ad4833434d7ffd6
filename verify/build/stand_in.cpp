#include "verify/build/stand_in.h"

#include "lib/buildfile/read/compile_flags.h"
#include "lib/cache/cached_compiler.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/llvm.h"
#include "verify/build/targets/libraries.h"
#include "verify/run/runner/runner.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

using Role = CompilerCall::Role;

/// CMake refuses any HIP compiler with hipcc in its name.
constexpr const char *hipLanguageCompiler = "hip-language";

const std::map<std::string, Role> compilers = {
    {"cc", Role::C},        {"gcc", Role::C},        {"clang", Role::C},
    {"c++", Role::Cxx},     {"g++", Role::Cxx},      {"clang++", Role::Cxx},
    {"nvcc", Role::Driver}, {"hipcc", Role::Driver}, {hipLanguageCompiler, Role::HipLanguage},
};

void writeScript(const fs::path &file, const std::string &body) {
  writeFile(file, "#!/bin/sh\n" + body + "\n", fs::perms::owner_all);
}

void addCompilers(const fs::path &prefix, const Target &target, const fs::path &sources,
                  const Arguments &flags) {
  const std::string foreign = target.dialect() == Dialect::Cuda ? "hipcc" : "nvcc";
  for (const auto &[name, role] : compilers) {
    const Arguments call = Arguments{"exec",
                                     "env",
                                     "PATH=" + environmentVariable("PATH"),
                                     installedPath("bin/hipshift"),
                                     std::string(standInCommand),
                                     target.name(),
                                     prefix,
                                     sources,
                                     name};
    Arguments given = flags;
    if (role == Role::C)
      std::erase_if(given, [](const std::string &flag) { return flag.starts_with("-std="); });
    // The variables that name CUDA and ROCm must lead the compiler to the real one again.
    std::string script;
    for (const char *variable : {"CUDA_PATH", "ROCM_PATH", "HIP_PATH"})
      script += fmt::format("export {}={}\n", variable, shellCommand({environmentVariable(variable)}));
    if (name != "hipcc" || target.rocm() == nullptr)
      writeScript(prefix / "bin" / name,
                  name == foreign
                      ? fmt::format("echo 'error: this build calls {}, so it is not one for {}' >&2\nexit 1",
                                    name, target.name())
                      : script + shellCommand(call + given) + " \"$@\"");
  }
}

void addLibraries(const fs::path &prefix, const Target &target) {
  fs::create_directory_symlink(target.includeFolder(), prefix / "include");
  fs::create_directory(prefix / "lib");
  fs::create_directory_symlink("lib", prefix / "lib64");
  // Builds look for these files. The compilers replace each by the target's, so one that is missing may be
  // empty.
  for (const rules::GpuLibrary &library : rules::buildRules().libraries) {
    if (library.hip.empty())
      continue;
    const fs::path link =
        prefix / "lib" /
        fmt::format("lib{}.so", target.dialect() == Dialect::Cuda ? library.cuda.front() : library.hip);
    if (const fs::path file = target.libraryFile(library); file.empty())
      writeFile(link, "");
    else
      fs::create_symlink(file, link);
  }
  if (target.dialect() == Dialect::Cuda) {
    const fs::path driver = toolchain::CudaToolkit::find().libraryFolder / "stubs/libcuda.so";
    writeFile(prefix / "lib/stubs/libcuda.so",
              fmt::format("INPUT(\"{}\")\n", fs::exists(driver) ? driver.string() : "libcudart.so"));
  }
}

std::string importedTarget(const std::string &name, const std::string &properties) {
  return fmt::format("if(NOT TARGET {0})\n  add_library({0} INTERFACE IMPORTED)\n  set_target_properties({0} "
                     "PROPERTIES {1})\nendif()\n",
                     name, properties);
}

/// Debian has neither CMake packages nor a hipconfig of HIP for NVIDIA.
void addHipPackagesForNvidia(const fs::path &prefix) {
  const auto addPackage = [&](const std::string &name, const std::string &text) {
    writeFile(prefix / "lib/cmake" / name / (name + "-config.cmake"), text);
  };
  const std::string host = fmt::format(
      R"(INTERFACE_LINK_LIBRARIES -lamdhip64 INTERFACE_INCLUDE_DIRECTORIES "{}/include" INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_NVIDIA__=1)",
      prefix.string());
  addPackage("hip-lang", "");
  addPackage(
      "hip",
      fmt::format("set(HIP_PLATFORM nvidia)\nset(hip_INCLUDE_DIRS \"{0}/include\")\nset(hip_LIB_INSTALL_DIR "
                  "\"{0}/lib\")\n"
                  "set(hip_BIN_INSTALL_DIR \"{0}/bin\")\nset(hip_HIPCC_EXECUTABLE \"{0}/bin/hipcc\")\n",
                  prefix.string()) +
          importedTarget("hip::host", host) +
          importedTarget(
              "hip::device",
              R"(INTERFACE_LINK_LIBRARIES hip::host INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-xhip>")"));
  for (const rules::GpuLibrary &library : rules::buildRules().libraries)
    if (!library.package.empty())
      addPackage(library.package,
                 importedTarget(library.target,
                                fmt::format(R"(INTERFACE_LINK_LIBRARIES "-l{};-lamdhip64")", library.hip)));
  writeScript(
      prefix / "bin/hipconfig",
      "case $1 in\n--platform) printf nvidia ;;\n-p | -R | --path | --rocmpath) printf %s \"$ROCM_PATH\" ;;\n"
      "-C | --cpp_config) printf %s \"-D__HIP_PLATFORM_NVIDIA__ -I$ROCM_PATH/include\" ;;\n*) exit 1 "
      ";;\nesac");
}

/// ROCm's own hipcc and hipconfig, to which `prefix` is the installation, with a stand-in for its Clang.
void addRocmPrograms(const fs::path &prefix, const toolchain::Rocm &rocm) {
  fs::create_directory_symlink(rocm.root / "share", prefix / "share");
  fs::create_directories(prefix / "llvm/bin");
  for (const char *name : {"llvm/bin/clang", "llvm/bin/clang++", "bin/amdclang++"})
    fs::create_symlink(prefix / "bin" / hipLanguageCompiler, prefix / name);
  for (const char *name : {"hipcc", "hipconfig"}) {
    const Arguments real = rocm.program(name);
    const std::string missing =
        fmt::format("error: the ROCm in {} has no {} that can start: install it", rocm.root.string(), name);
    writeScript(prefix / "bin" / name, real.empty() ? shellCommand({"echo", missing}) + " >&2\nexit 1"
                                                    : "exec " + shellCommand(real) + " \"$@\"");
  }
}

std::string cmakeSettings(const std::map<std::string, std::string> &values) {
  std::string text;
  for (const auto &[name, value] : values)
    text += fmt::format("set({} [==[{}]==] CACHE STRING \"\")\n", name, value);
  return text;
}

} // namespace

void linkBuildTools(const fs::path &bin) {
  for (const char *name : {"cmake", "make"})
    if (const std::optional<fs::path> tool = toolchain::findBuildTool(name))
      fs::create_symlink(fs::absolute(*tool), bin / name);
}

std::map<std::string, std::string> createStandInToolchain(const fs::path &prefix, const Target &target,
                                                          const fs::path &sources, const Arguments &flags) {
  const fs::path bin = prefix / "bin";
  addCompilers(prefix, target, sources, flags);
  addLibraries(prefix, target);
  linkBuildTools(bin);

  std::map<std::string, std::string> cmake = {
      {"CMAKE_C_COMPILER", bin / "gcc"}, {"CMAKE_CXX_COMPILER", bin / "g++"}, {"CMAKE_PREFIX_PATH", prefix}};
  std::map<std::string, std::string> environment = {
      {"PATH", bin.string() + ":" + environmentVariable("PATH")},
      {"HIPSHIFT_TARGET", target.name()},
      {"CMAKE_TOOLCHAIN_FILE", prefix / "toolchain.cmake"},
      // CMake 4 refuses projects that were written for versions before this one.
      {"CMAKE_POLICY_VERSION_MINIMUM", "3.5"},
      {"MAKEFLAGS", ""},
      {"MAKELEVEL", ""}};
  if (target.dialect() == Dialect::Cuda) {
    cmake.insert({{"CMAKE_CUDA_COMPILER", bin / "nvcc"},
                  {"CUDA_TOOLKIT_ROOT_DIR", prefix},
                  {"CUDA_USE_STATIC_CUDA_RUNTIME", "OFF"}});
    environment.insert({{"CUDA_PATH", prefix}, {"CUDA_HOME", prefix}});
  } else {
    const toolchain::Rocm *rocm = target.rocm();
    const std::string platform = rocm != nullptr ? "amd" : "nvidia";
    // The compilers build for the target's chip whatever they are told.
    const std::string chip = rocm != nullptr ? target.architecture() : "75";
    cmake.insert({{"CMAKE_HIP_COMPILER", bin / hipLanguageCompiler},
                  {"CMAKE_HIP_COMPILER_ROCM_ROOT", rocm != nullptr ? rocm->root : prefix},
                  {"CMAKE_HIP_PLATFORM", platform},
                  {"CMAKE_HIP_ARCHITECTURES", chip}});
    environment.insert(
        {{"ROCM_PATH", prefix}, {"HIP_PATH", prefix}, {"HIP_ARCH", chip}, {"HIP_PLATFORM", platform}});
    if (rocm == nullptr) {
      addHipPackagesForNvidia(prefix);
    } else {
      addRocmPrograms(prefix, *rocm);
      // Not in CMake's variable, which a project may hide with its own.
      environment["CMAKE_PREFIX_PATH"] =
          join(Arguments{rocm->root, rocm->libraryFolder / "cmake", environmentVariable("CMAKE_PREFIX_PATH")},
               ":");
      cmake.insert({{"CMAKE_HIP_COMPILER_ROCM_LIB", rocm->libraryFolder}, {"GPU_TARGETS", chip}});
      environment.insert({{"HIP_CLANG_PATH", prefix / "llvm/bin"}, {"HCC_AMDGPU_TARGET", chip}});
    }
  }
  // The fetched GCC would find hipshift's own Boost first, which does not fit the machine's libraries.
  if (const fs::path boost = "/usr/include/boost"; record::isNvidia(target.platform()) && fs::exists(boost)) {
    fs::create_directory(prefix / "machine");
    fs::create_directory_symlink(boost, prefix / "machine/boost");
    const std::string users = environmentVariable("CPATH");
    environment["CPATH"] = users + (users.empty() ? "" : ":") + (prefix / "machine").string();
  }
  writeFile(prefix / "toolchain.cmake", cmakeSettings(cmake));
  return environment;
}

void runStandInCompiler(const Arguments &arguments) {
  constexpr std::size_t fixed = 4;
  if (arguments.size() < fixed || !compilers.contains(arguments[3]))
    throw badInput("{} is only for the builds that hipshift starts", standInCommand);
  CompilerCall call{.role = compilers.at(arguments[3]),
                    .arguments = buildfile::withResponseFiles({arguments.begin() + fixed, arguments.end()}),
                    .standIn = arguments[1],
                    .sources = arguments[2]};
  const std::unique_ptr<Target> target = makeTarget(arguments[0]);
  // The project's own shared libraries travel beside the program, and are found there by their names alone.
  // nvcc calls a stand-in to link, and would take the dollar for a variable.
  if (call.links() &&
      (!record::isNvidia(target->platform()) || (call.role <= Role::Cxx && !call.has("-fgpu-rdc")))) {
    const auto output = std::ranges::find(call.arguments, "-o");
    Arguments added = runPath(fs::path("$ORIGIN") / run::bundle::libraries) + runPath("$ORIGIN");
    if (call.has("-shared") && call.arguments.end() - output > 1)
      added.push_back("-Wl,-soname," + fs::path(output[1]).filename().string());
    call.arguments = added + call.arguments;
  }
  const std::string listing = environmentVariable(listingVariable);
  if (listing.empty() || call.role < Role::Driver || !(call.has("-c") || call.has("-dc")) || call.has("-v") ||
      call.has("-"))
    becomeProcess(target->commandFor(call));
  const ProcessResult result = cache::compileOnce({.arguments = target->commandFor(call)}, listing);
  fmt::print("{}", result.out);
  fmt::print(stderr, "{}", result.err);
  std::exit(result.status);
}

} // namespace hipshift::build
