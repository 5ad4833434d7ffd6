#include "verify/build/targets/amd.h"

#include "base/error.h"
#include "base/text.h"
#include "lib/parse/invocations.h"
#include "lib/project/units.h"
#include "toolchain/rocm.h"
#include "verify/runner/devices.h"

namespace hipshift {

AmdTarget::AmdTarget(std::string_view chip) : chip_(chip) { requireAmdChipName(chip); }

std::string AmdTarget::compilerDescription() const {
  const Rocm rocm = Rocm::find();
  const std::string banner = runProcess({.arguments = {rocm.clang, "-dumpversion"}}).out;
  return "clang " + std::string(trim(banner)) + " with " + rocm.description();
}

Arguments AmdTarget::compileCommand(const Project &project, std::size_t unit, DeviceLinking linking) const {
  Arguments command = amdCompileCommand(project, unit, chip_);
  if (linking == DeviceLinking::AcrossUnits && needsGpuCompiler(project, unit))
    command.emplace_back("-fgpu-rdc");
  return command;
}

Arguments AmdTarget::linkCommand(const Project &project, const Arguments &objects,
                                 DeviceLinking linking) const {
  const Rocm rocm = Rocm::find();
  const std::string runtime = runtimeFolder();
  Arguments command = Arguments{rocm.clang} + objects;
  if (linking == DeviceLinking::AcrossUnits)
    command = command + Arguments{"-fgpu-rdc", "--hip-link", "-no-hip-rt", "--offload-arch=" + chip_};
  if (project.usesOpenMp)
    command.emplace_back("-fopenmp");
  return command + Arguments{runtime + "/libamdhip64.so", "-Xlinker", "-rpath=" + runtime, "-pthread",
                             "-Wl,--allow-shlib-undefined,--enable-new-dtags"};
}

fs::path AmdTarget::runtimeFolder() const {
  const Rocm rocm = Rocm::find();
  if (rocm.libraryFolder.empty())
    throw inconclusive("the ROCm in {} has no libamdhip64.so: install the HIP runtime", rocm.root.string());
  return rocm.libraryFolder;
}

std::unique_ptr<Target> makeHipAmdTarget(std::string_view chip) {
  const std::vector<Device> present = surveyAmd().devices;
  const std::string_view usual = present.empty() ? defaultAmdChip : present.front().architecture;
  return std::make_unique<AmdTarget>(chip.empty() ? usual : chip);
}

} // namespace hipshift
