#include "base/error.h"
#include "base/text.h"
#include "lib/project/units.h"
#include "toolchain/cuda.h"
#include "toolchain/search.h"
#include "verify/build/target.h"

#include <fmt/format.h>

namespace hipshift {
namespace {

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

class NvccTarget : public Target {
public:
  NvccTarget(std::string name, Dialect dialect, std::string_view chip)
      : name_(std::move(name)), dialect_(dialect), chip_(chip) {
    if (!chip.empty() && !chip.starts_with("sm_"))
      throw badInput("'{}' is not an NVIDIA architecture, such as sm_90", chip);
  }

  [[nodiscard]] std::string name() const override { return chip_.empty() ? name_ : name_ + ":" + chip_; }
  [[nodiscard]] Dialect dialect() const override { return dialect_; }
  [[nodiscard]] Platform platform() const override { return Platform::Nvidia; }

  [[nodiscard]] std::string compilerDescription() const override {
    std::string nvcc = CudaToolkit::find().description();
    if (dialect_ == Dialect::Cuda)
      return nvcc;
    const fs::path versions = findHipNvidiaHeaders() / "hip/hip_version.h";
    return fmt::format("{} with the headers of HIP {}.{}", nvcc,
                       definedInteger(versions, "HIP_VERSION_MAJOR"),
                       definedInteger(versions, "HIP_VERSION_MINOR"));
  }

  [[nodiscard]] Arguments compileCommand(const Project &project, std::size_t unit,
                                         DeviceLinking linking) const override {
    const SourceFile &file = project.sources[unit];
    Arguments command = nvcc(project, linking) + Arguments{"-O2"};
    if (dialect_ == Dialect::Hip)
      command = command + Arguments{"-D__HIP_PLATFORM_NVIDIA__", "-isystem", findHipNvidiaHeaders()};
    if (needsGpuCompiler(project, unit))
      command = command + Arguments{"-x", "cu", "--extended-lambda", "--expt-relaxed-constexpr"};
    return command + forNvcc(project.includeFlags(unit)) + userFlags(project, unit) +
           Arguments{"-c", file.path};
  }

  [[nodiscard]] Arguments linkCommand(const Project &project, const Arguments &objects,
                                      DeviceLinking linking) const override {
    // A static C++ library keeps a bundle small, and the driver's library is loaded only if it is used.
    // The runtime is shared, so that the tracer can stand in front of it.
    return nvcc(project, linking) + objects +
           Arguments{"-cudart",  "shared",
                     "-Xlinker", "--enable-new-dtags",
                     "-Xlinker", "-rpath=" + CudaToolkit::find().libraryFolder.string()} +
           Arguments{"-Xcompiler", "-static-libstdc++,-static-libgcc", "-Xlinker", "--as-needed", "-lcuda"};
  }

private:
  [[nodiscard]] Arguments nvcc(const Project &project, DeviceLinking linking) const {
    const CudaToolkit toolkit = CudaToolkit::find();
    // The oldest level that the toolkit has from 7.0 on, so that __CUDA_ARCH__ is what a port declares.
    const int level = toolkit.major < 13 ? 70 : 75;
    Arguments command = toolkit.compiler();
    command.push_back(
        chip_.empty() ? fmt::format("-gencode=arch=compute_{0},code=[sm_{0},sm_80,sm_90,compute_{0}]", level)
                      : "-arch=" + chip_);
    if (linking == DeviceLinking::AcrossUnits)
      command.emplace_back("-rdc=true");
    return project.usesOpenMp ? command + Arguments{"-Xcompiler", "-fopenmp"} : command;
  }

  std::string name_;
  Dialect dialect_;
  std::string chip_;
};

} // namespace

std::unique_ptr<Target> makeCudaTarget(std::string_view chip) {
  return std::make_unique<NvccTarget>("cuda", Dialect::Cuda, chip);
}

std::unique_ptr<Target> makeHipNvidiaTarget(std::string_view chip) {
  return std::make_unique<NvccTarget>("hip-nvidia", Dialect::Hip, chip);
}

} // namespace hipshift
