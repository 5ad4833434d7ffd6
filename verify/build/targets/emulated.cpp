#include "verify/build/targets/emulated.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/search.h"
#include "verify/build/targets/libraries.h"

namespace hipshift::build {

std::string_view emulatedChipNamed(std::string_view target, std::string_view chip,
                                   std::string_view byDefault) {
  std::vector<std::string> known;
  for (const emulator::Chip &candidate : emulator::chips)
    if (candidate.isNvidia() == emulator::findChip(byDefault)->isNvidia())
      known.emplace_back(candidate.architecture);
  if (!chip.empty() && std::ranges::count(known, chip) == 0)
    throw badInput("{} has no chip '{}'; choose from {}", target, chip, join(known, ", "));
  return chip.empty() ? byDefault : chip;
}

fs::path emulatorFolder(const std::string &library, const std::string &toolchain, std::string_view variable) {
  fs::path folder = installedPath("lib/hipshift/emulator");
  if (!fs::exists(folder / library))
    throw inconclusive("this hipshift has no emulator for {}: build it again with {} set", toolchain,
                       variable);
  return folder;
}

fs::path emulatedLibraryFile(const rules::GpuLibrary &library, Dialect dialect) {
  if (!isOneOf(library.cuda.front(),
               {"cublas", "cublasLt", "cufft", "cufftw", "curand", "cusolver", "cusparse", "nccl"}))
    return {};
  return toolchain::firstExisting(
      installedPath("lib/hipshift/emulator"),
      {fmt::format("libhipshift-{}-libraries.so", dialect == Dialect::Cuda ? "cuda" : "hip")});
}

Arguments emulatorLinkOptions() {
  return runPath(toolchain::findClang().parent_path().parent_path() / "lib") +
         Arguments{"-Xlinker", "--disable-new-dtags"};
}

} // namespace hipshift::build
