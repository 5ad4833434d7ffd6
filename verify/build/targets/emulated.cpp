#include "verify/build/targets/emulated.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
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

Arguments emulatorLinkOptions() {
  return runPath(toolchain::findClang().parent_path().parent_path() / "lib") +
         Arguments{"-Xlinker", "--disable-new-dtags"};
}

} // namespace hipshift::build
