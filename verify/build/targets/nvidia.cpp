#include "verify/build/targets/nvidia.h"

#include "lib/project/units.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/search.h"
#include "verify/build/targets/libraries.h"
#include "verify/build/targets/nvcc_call.h"

#include <fmt/format.h>

#include <cstdlib>

namespace hipshift::build {
namespace {

using toolchain::CudaToolkit;

using Role = CompilerCall::Role;

/// Of the options that name an include folder nvcc knows only -I; it passes the others to a shell.
Arguments forNvcc(const Arguments &flags) {
  Arguments translated;
  for (std::size_t index = 0; index + 1 < flags.size(); index += 2) {
    const Arguments option = {flags[index], flags[index + 1]};
    translated =
        translated + (option.front() == "-I" ? option : Arguments{"-Xcompiler", shellCommand(option)});
  }
  return translated;
}

/// nvcc splits its option at commas, and passes the parts to a shell.
Arguments fileMacroForNvcc(const fs::path &root) {
  if (root.native().find_first_of(",\"'\\$`") != std::string::npos)
    return {};
  return {"-Xcompiler", shellCommand({relativeFileMacro(root)})};
}

/// Those that come with the driver, and of which the toolkit has stubs.
Arguments driverLibraries() {
  const fs::path stubs = CudaToolkit::find().libraryFolder / "stubs";
  return fs::exists(stubs / "libnvidia-ml.so") ? Arguments{"-lcuda", "-L" + stubs.string(), "-lnvidia-ml"}
                                               : Arguments{"-lcuda"};
}

Arguments hipFlags() { return {"-D__HIP_PLATFORM_NVIDIA__", "-isystem", toolchain::findHipNvidiaHeaders()}; }

} // namespace

NvccTarget::NvccTarget(std::string name, Dialect dialect, std::string_view chip)
    : name_(std::move(name)), dialect_(dialect), chip_(chip) {
  if (!chip.empty() && !chip.starts_with("sm_"))
    throw badInput("'{}' is not an NVIDIA architecture, such as sm_90", chip);
}

std::string NvccTarget::compilerDescription() const {
  std::string nvcc = CudaToolkit::find().description();
  if (dialect_ == Dialect::Cuda)
    return nvcc;
  const fs::path versions = toolchain::findHipNvidiaHeaders() / "hip/hip_version.h";
  return fmt::format("{} with the headers of HIP {}.{}", nvcc,
                     toolchain::definedInteger(versions, "HIP_VERSION_MAJOR"),
                     toolchain::definedInteger(versions, "HIP_VERSION_MINOR"));
}

Arguments NvccTarget::compileCommand(const project::Project &project, std::size_t unit,
                                     DeviceLinking linking) const {
  const project::SourceFile &file = project.sources[unit];
  Arguments command = nvcc(project, linking) + Arguments{"-O2"} + fileMacroForNvcc(project.root);
  if (dialect_ == Dialect::Hip)
    command = command + hipFlags();
  if (project::needsGpuCompiler(project, unit))
    command = command + Arguments{"-x", "cu", "--extended-lambda", "--expt-relaxed-constexpr"};
  return command + forNvcc(project.includeFlags(unit)) + project::userFlags(project, unit) +
         Arguments{"-c", file.path};
}

Arguments NvccTarget::linkCommand(const project::Project &project, const Arguments &objects,
                                  DeviceLinking linking) const {
  Arguments libraries = librariesCalledBy(project, *this) + runPaths();
  // nvcc splits these at blanks.
  for (std::size_t index = 1; index < libraries.size(); ++index)
    if (libraries[index - 1] == "-Xlinker")
      libraries[index] = replaceAll(libraries[index], " ", "\\ ");
  // The runtime is shared, so that the tracer can stand in front of it. A static C++ library keeps a bundle
  // small, and the driver's library is loaded only if it is used.
  return nvcc(project, linking) + objects + libraries +
         Arguments{"-cudart",  "shared",     "-Xcompiler", "-static-libstdc++,-static-libgcc",
                   "-Xlinker", "--as-needed"} +
         driverLibraries();
}

Arguments NvccTarget::commandFor(const CompilerCall &call) const {
  // CMake links HIP with the host's compiler, which knows nothing of device code.
  const bool isHost = call.role == Role::C || call.role == Role::Cxx;
  if (isHost && !call.has("-fgpu-rdc"))
    return hostCommand(call);
  const CudaToolkit toolkit = CudaToolkit::find();
  const NvccCall given =
      dialect_ == Dialect::Hip ? NvccCall::fromHipcc(call.arguments) : NvccCall::from(call.arguments);
  // nvcc links through the stand-in too, which is where libraries and their paths are settled.
  const Arguments command =
      Arguments{toolkit.nvcc, "-Wno-deprecated-gpu-targets", "-ccbin", call.standIn / "bin/g++", "-cudart",
                "shared"} +
      deviceOptions(given.lowestLevel);
  return command + (dialect_ == Dialect::Hip ? hipFlags() : Arguments()) + given.arguments;
}

fs::path NvccTarget::includeFolder() const {
  return dialect_ == Dialect::Hip ? toolchain::findHipNvidiaHeaders() : CudaToolkit::find().includeFolder;
}

/// HIP's libraries for NVIDIA, as far as they are headers, call CUDA's.
fs::path NvccTarget::libraryFile(const rules::GpuLibrary &library) const {
  return toolchain::firstExisting(CudaToolkit::find().libraryFolder, {"lib" + library.cuda.front() + ".so"});
}

int NvccTarget::levelFor(const std::string &lowestLevel) {
  return std::max(CudaToolkit::find().major < 13 ? 70 : 75,
                  static_cast<int>(std::strtol(lowestLevel.c_str(), nullptr, 10)));
}

Arguments NvccTarget::deviceOptions(const std::string &lowestLevel) const {
  if (!chip_.empty())
    return {"-arch=" + chip_};
  const int level = levelFor(lowestLevel);
  if (level >= 90)
    return {"-arch=sm_" + lowestLevel};
  return {fmt::format("-gencode=arch=compute_{0},code=[sm_{0},{1}sm_90,compute_{0}]", level,
                      level < 80 ? "sm_80," : "")};
}

Arguments NvccTarget::runPaths() const {
  return runPath(CudaToolkit::find().libraryFolder) + Arguments{"-Xlinker", "--enable-new-dtags"};
}

Arguments NvccTarget::nvcc(const project::Project &project, DeviceLinking linking) const {
  Arguments command =
      CudaToolkit::find().compiler() +
      deviceOptions(project.level > project::defaultLevel ? std::to_string(project.level) : "");
  if (linking == DeviceLinking::AcrossUnits)
    command.emplace_back("-rdc=true");
  return project.usesOpenMp ? command + Arguments{"-Xcompiler", "-fopenmp"} : command;
}

Arguments NvccTarget::hostCommand(const CompilerCall &call) const {
  const CudaToolkit toolkit = CudaToolkit::find();
  std::string compiler = toolkit.hostCompiler.empty() ? "g++" : toolkit.hostCompiler.string();
  if (call.role == Role::C)
    compiler.replace(compiler.size() - 2, 2, "cc");
  Arguments command = Arguments{compiler} + withTargetLibraries(call.arguments, *this) +
                      Arguments{relativeFileMacro(call.sources), "-idirafter", toolkit.includeFolder} +
                      toolchain::machineSearchPaths();
  for (std::string &argument : command)
    if (argument.starts_with("-D__HIP_PLATFORM_AMD__"))
      argument = "-D__HIP_PLATFORM_NVIDIA__";
  if (!call.links())
    return command;
  const std::string folder = toolkit.libraryFolder;
  return command + runPaths() + Arguments{"-L" + folder, "-L" + folder + "/stubs", "-Wl,--as-needed"} +
         driverLibraries();
}

std::unique_ptr<Target> makeCudaTarget(std::string_view chip) {
  return std::make_unique<NvccTarget>("cuda", Dialect::Cuda, chip);
}

std::unique_ptr<Target> makeHipNvidiaTarget(std::string_view chip) {
  return std::make_unique<NvccTarget>("hip-nvidia", Dialect::Hip, chip);
}

} // namespace hipshift::build
