#include "base/error.h"
#include "base/text.h"
#include "toolchain/llvm.h"
#include "toolchain/rocm.h"
#include "verify/build/libraries.h"
#include "verify/build/targets/amd.h"
#include "verify/emulator/amd/chips.h"

namespace hipshift {
namespace {

/// The real AMD build, which also keeps its optimised IR and line tables, linked with the stand-in runtime.
class AmdEmulatorTarget : public AmdTarget {
public:
  using AmdTarget::AmdTarget;

  [[nodiscard]] std::string name() const override { return "hip-emu:" + architecture(); }
  [[nodiscard]] Platform platform() const override { return Platform::EmulatedAmd; }

  /// The emulator has only the legacy default stream, which orders more than one for each thread would.
  [[nodiscard]] Arguments commandFor(const CompilerCall &call) const override {
    Arguments command = AmdTarget::commandFor(call);
    std::erase(command, "-fgpu-default-stream=per-thread");
    std::erase(command, "-DHIP_API_PER_THREAD_DEFAULT_STREAM");
    return command;
  }

private:
  [[nodiscard]] Arguments kernelFlags(const fs::path &root, DeviceLinking linking) const override {
    // Faults are reported with names relative to the program's folder.
    const Arguments flags =
        AmdTarget::kernelFlags(root, linking) + Arguments{"-gline-tables-only", "-fdebug-compilation-dir=.",
                                                          "-fdebug-prefix-map=" + root.string() + "=."};
    return linking == DeviceLinking::AcrossUnits ? flags : flags + keepIr() + Arguments{"-foffload-lto"};
  }

  [[nodiscard]] Arguments linkFlags(DeviceLinking linking) const override {
    // The program must load the C++ library that the emulator's LLVM was built for.
    const Arguments flags =
        AmdTarget::linkFlags(linking) + runPath(findClang().parent_path().parent_path() / "lib");
    return linking == DeviceLinking::AcrossUnits ? flags + keepIr() : flags;
  }

  static Arguments keepIr() {
    return {"-flto-partitions=1", "-Xoffload-linker", "-mllvm=-lto-embed-bitcode=optimized"};
  }

  [[nodiscard]] fs::path runtimeFolder() const override {
    fs::path folder = installedPath("lib/hipshift/emulator");
    const Rocm rocm = Rocm::find();
    if (!fs::exists(folder / fmt::format("libamdhip64.so.{}", rocm.major)))
      throw inconclusive("this hipshift has no emulator for {}: build it again with ROCM_PATH set",
                         rocm.description());
    return folder;
  }
};

} // namespace

std::unique_ptr<Target> makeHipEmulatorTarget(std::string_view chip) {
  if (!chip.empty() && emu::findChip(chip) == nullptr) {
    std::vector<std::string> known(emu::chips.size());
    std::ranges::transform(emu::chips, known.begin(), &emu::Chip::architecture);
    throw badInput("hip-emu has no chip '{}'; choose from {}", chip, join(known, ", "));
  }
  return std::make_unique<AmdEmulatorTarget>(chip.empty() ? defaultAmdChip : chip);
}

} // namespace hipshift
