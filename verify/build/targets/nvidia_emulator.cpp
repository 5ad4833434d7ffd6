#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "verify/build/targets/emulated.h"
#include "verify/build/targets/libraries.h"
#include "verify/build/targets/nvidia.h"

#include <cstring>

namespace hipshift::build {
namespace {

/// A program that also runs on an NVIDIA GPU. It keeps its PTX readable, with the source's lines.
class NvidiaEmulatorTarget : public NvccTarget {
public:
  /// `level` is that of the code, or 0 for the build's or the chip's, whichever is higher.
  NvidiaEmulatorTarget(std::string_view chip, bool isDefault, int level)
      : NvccTarget("cuda-emu", Dialect::Cuda, chip), chip_(chip), isDefault_(isDefault), level_(level) {}

  [[nodiscard]] std::string name() const override {
    return level_ == 0 ? NvccTarget::name() : fmt::format("cuda-emu:compute_{}", level_);
  }
  [[nodiscard]] std::unique_ptr<Target> forLevel(int level) const override {
    return isDefault_ && level != project::defaultLevel
               ? makeCudaEmulatorTarget(fmt::format("compute_{}", level))
               : nullptr;
  }
  [[nodiscard]] record::Platform platform() const override { return record::Platform::EmulatedNvidia; }
  [[nodiscard]] std::string architecture() const override { return chip_; }

  /// The default is the level that a port declares, and a program may use what only later ones have.
  [[nodiscard]] std::unique_ptr<Target> secondChoice() const override {
    return isDefault_ || (level_ != 0 && level_ < 90) ? makeCudaEmulatorTarget("sm_90") : nullptr;
  }

  [[nodiscard]] fs::path libraryFile(const rules::GpuLibrary &library) const override {
    return isOneOf(library.cuda.front(), {"cudart", "nvrtc"}) ? NvccTarget::libraryFile(library)
                                                              : emulatedLibraryFile(library, Dialect::Cuda);
  }

  [[nodiscard]] Arguments compileCommand(const project::Project &project, std::size_t unit,
                                         DeviceLinking linking) const override {
    return keepingPtx(NvccTarget::compileCommand(project, unit, linking));
  }
  [[nodiscard]] Arguments commandFor(const CompilerCall &call) const override {
    return keepingPtx(NvccTarget::commandFor(call));
  }

private:
  /// A cubin has no PTX, and the driver loads what takes its place just as well.
  static Arguments keepingPtx(Arguments command) {
    std::ranges::replace_if(
        command, [](const std::string &argument) { return isOneOf(argument, {"-cubin", "--cubin"}); },
        "-fatbin");
    return command + Arguments{"-DnvrtcGetCUBIN=nvrtcGetPTX", "-DnvrtcGetCUBINSize=nvrtcGetPTXSize"};
  }

  /// The machine code tells how many registers a kernel has, and that it could be built.
  [[nodiscard]] Arguments deviceOptions(const std::string &lowestLevel) const override {
    const int level = level_ != 0 && toolchain::CudaToolkit::find().major < 13
                          ? level_
                          : std::max(levelFor(lowestLevel), levelFor(chip_.substr(std::strlen("sm_"))));
    return {fmt::format("-gencode=arch=compute_{0},code=[sm_{0},compute_{0}]", level), "-lineinfo",
            "-Xfatbin=-compress=false"};
  }

  [[nodiscard]] Arguments runPaths() const override {
    const toolchain::CudaToolkit toolkit = toolchain::CudaToolkit::find();
    return runPath(emulatorFolder(fmt::format("libcudart.so.{}", toolkit.major), toolkit.description(),
                                  "CUDA_PATH")) +
           runPath(toolkit.libraryFolder) + emulatorLinkOptions();
  }

  std::string chip_;
  bool isDefault_;
  int level_;
};

} // namespace

std::unique_ptr<Target> makeCudaEmulatorTarget(std::string_view chip) {
  constexpr std::string_view code = "compute_";
  if (const auto level = chip.starts_with(code)
                             ? std::strtol(std::string(chip.substr(code.size())).c_str(), nullptr, 10)
                             : 0;
      level >= 50 && level <= 90)
    return std::make_unique<NvidiaEmulatorTarget>(level <= 70   ? "sm_70"
                                                  : level <= 80 ? "sm_80"
                                                                : "sm_90",
                                                  false, level);
  return std::make_unique<NvidiaEmulatorTarget>(
      emulatedChipNamed("cuda-emu", chip, emulator::defaultNvidiaChip), chip.empty(), 0);
}

} // namespace hipshift::build
