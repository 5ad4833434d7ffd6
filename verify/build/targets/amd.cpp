#include "verify/build/targets/amd.h"

#include "lib/frontend/invocations.h"
#include "lib/project/units.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/search.h"
#include "verify/build/targets/libraries.h"
#include "verify/run/runner/devices.h"

namespace hipshift::build {
AmdTarget::AmdTarget(std::string_view chip) : chip_(chip) { toolchain::requireAmdChipName(chip); }

const toolchain::Rocm *AmdTarget::rocm() const { return rocm_ ? &*rocm_ : &rocm_.emplace(findRocm()); }

std::string AmdTarget::compilerDescription() const {
  const std::string banner = runProcess({.arguments = {rocm()->clang, "-dumpversion"}}).out;
  return "clang " + std::string(trim(banner)) + " with " + rocm()->description();
}

Arguments AmdTarget::kernelFlags(const fs::path &, DeviceLinking linking) const {
  return linking == DeviceLinking::AcrossUnits ? Arguments{"-fgpu-rdc"} : Arguments();
}

Arguments AmdTarget::linkFlags(DeviceLinking linking) const {
  // The runtime's folder comes first, since the compiler's may hold another runtime.
  const Arguments flags = runPath(runtime().parent_path()) +
                          runPath(rocm()->clang.parent_path().parent_path() / "lib") +
                          Arguments{"-pthread", "-Wl,--allow-shlib-undefined,--enable-new-dtags"};
  return linking == DeviceLinking::WithinUnits
             ? flags
             : flags + Arguments{"-fgpu-rdc", "--hip-link", "-no-hip-rt", "--offload-arch=" + chip_};
}

Arguments AmdTarget::compileCommand(const project::Project &project, std::size_t unit,
                                    DeviceLinking linking) const {
  const Arguments command =
      frontend::amdCompileCommand(*rocm(), project, unit, chip_) + Arguments{relativeFileMacro(project.root)};
  return project::needsGpuCompiler(project, unit) ? command + kernelFlags(project.root, linking) : command;
}

Arguments AmdTarget::linkCommand(const project::Project &project, const Arguments &objects,
                                 DeviceLinking linking) const {
  Arguments command = Arguments{rocm()->clang} + objects + librariesCalledBy(project, *this);
  if (project.usesOpenMp)
    command.emplace_back("-fopenmp");
  return command + Arguments{runtime()} + linkFlags(linking);
}

Arguments AmdTarget::commandFor(const CompilerCall &call) const {
  const bool isHip = call.role == CompilerCall::Role::HipLanguage;
  const DeviceLinking linking =
      call.has("-fgpu-rdc") ? DeviceLinking::AcrossUnits : DeviceLinking::WithinUnits;
  Arguments arguments = withTargetLibraries(call.arguments, *this);
  std::erase_if(arguments, [](const std::string &argument) {
    return argument.starts_with("--offload-arch=") || argument.starts_with("--amdgpu-target=") ||
           argument == "--hip-link";
  });
  const bool compilesKernels = std::ranges::any_of(arguments, [](const std::string &argument) {
    return isOneOf(argument, {"hip", "-xhip"}) || argument.ends_with(".hip");
  });

  Arguments command = toolchain::compileWith(rocm()->clang) +
                      Arguments{"-w", "-Qunused-arguments", relativeFileMacro(call.sources)};
  if (call.role == CompilerCall::Role::C)
    command.emplace_back("--driver-mode=gcc");
  if (compilesKernels)
    command = command + rocm()->hipFlags(chip_) + Arguments{"-x", "none", "-no-hip-rt"} +
              kernelFlags(call.sources, linking);
  else if (isHip)
    command = command + Arguments{"-isystem", call.standIn / "include"};
  if (!call.links())
    return command + arguments + toolchain::machineSearchPaths();
  return command + linkFlags(linking) + arguments +
         (isHip ? Arguments{"-x", "none", runtime()} : Arguments()) +
         Arguments{"-L" + runtime().parent_path().string()} + toolchain::machineSearchPaths() +
         Arguments{"-Xlinker", "-L" + (rocm()->clang.parent_path().parent_path() / "lib").string()};
}

fs::path AmdTarget::includeFolder() const { return rocm()->root / "include"; }

fs::path AmdTarget::libraryFile(const rules::GpuLibrary &library) const {
  return library.isRuntime()
             ? runtime()
             : toolchain::firstExisting(runtime().parent_path(), {"lib" + library.hip + ".so"});
}

fs::path AmdTarget::runtime() const {
  if (rocm()->libraryFolder.empty())
    throw inconclusive("the ROCm in {} has no libamdhip64.so: install the HIP runtime",
                       rocm()->root.string());
  return rocm()->libraryFolder / "libamdhip64.so";
}

std::unique_ptr<Target> makeHipAmdTarget(std::string_view chip) {
  const std::vector<record::Device> present =
      chip.empty() ? run::surveyAmd().devices : std::vector<record::Device>();
  const std::string_view usual = present.empty() ? toolchain::defaultAmdChip : present.front().architecture;
  return std::make_unique<AmdTarget>(chip.empty() ? usual : chip);
}

} // namespace hipshift::build
