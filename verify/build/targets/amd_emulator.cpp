#include "lib/toolchain/rocm.h"
#include "verify/build/targets/amd.h"
#include "verify/build/targets/emulated.h"

#include <algorithm>
#include <fmt/format.h>

namespace hipshift::build {
namespace {

/// The real AMD build, which also keeps its optimised IR and line tables, linked with the stand-in runtime.
class AmdEmulatorTarget : public AmdTarget {
public:
  using AmdTarget::AmdTarget;

  [[nodiscard]] std::string name() const override { return "hip-emu:" + architecture(); }
  [[nodiscard]] record::Platform platform() const override { return record::Platform::EmulatedAmd; }

  /// The emulator has only the legacy default stream, which orders more than one for each thread would.
  [[nodiscard]] Arguments commandFor(const CompilerCall &call) const override {
    Arguments command = AmdTarget::commandFor(call);
    std::erase(command, "-fgpu-default-stream=per-thread");
    std::erase(command, "-DHIP_API_PER_THREAD_DEFAULT_STREAM");
    // ROCm's packages add the libraries that theirs need, and those would not run here.
    const fs::path &real = rocm()->libraryFolder;
    std::erase_if(command, [&](const std::string &argument) {
      const fs::path file = argument;
      return file.parent_path() == real && file.filename().native().starts_with("libroc");
    });
    return command;
  }

  [[nodiscard]] fs::path libraryFile(const rules::GpuLibrary &library) const override {
    return library.isRuntime() || library.hip == "hiprtc" ? runtime()
                                                          : emulatedLibraryFile(library, Dialect::Hip);
  }

private:
  [[nodiscard]] toolchain::Rocm findRocm() const override { return toolchain::Rocm::forEmulator(); }

  [[nodiscard]] Arguments kernelFlags(const fs::path &root, DeviceLinking linking) const override {
    // Faults are reported with names relative to the program's folder.
    const Arguments flags =
        AmdTarget::kernelFlags(root, linking) + Arguments{"-gline-tables-only", "-fdebug-compilation-dir=.",
                                                          "-fdebug-prefix-map=" + root.string() + "=."};
    return linking == DeviceLinking::AcrossUnits ? flags : flags + keepIr() + Arguments{"-foffload-lto"};
  }

  [[nodiscard]] Arguments linkFlags(DeviceLinking linking) const override {
    const Arguments flags = AmdTarget::linkFlags(linking) + emulatorLinkOptions();
    return linking == DeviceLinking::AcrossUnits ? flags + keepIr() : flags;
  }

  static Arguments keepIr() {
    return {"-flto-partitions=1", "-Xoffload-linker", "-mllvm=-lto-embed-bitcode=optimized"};
  }

  /// A ROCm after 7 is taken to act as 7 does.
  [[nodiscard]] fs::path runtime() const override {
    const std::string library = fmt::format("libamdhip64.so.{}", std::min(rocm()->major, 7));
    return emulatorFolder(library, rocm()->description(), "ROCM_PATH") / library;
  }
};

} // namespace

std::unique_ptr<Target> makeHipEmulatorTarget(std::string_view chip) {
  return std::make_unique<AmdEmulatorTarget>(emulatedChipNamed("hip-emu", chip, toolchain::defaultAmdChip));
}

} // namespace hipshift::build
