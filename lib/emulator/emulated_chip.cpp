#include "lib/emulator/emulated_chip.h"

#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {

const Chip &emulatedChip() {
  static const Chip *const chip = findChip(settings().chip.empty() ? defaultChip() : settings().chip);
  if (chip == nullptr)
    stopAtUnsupported("the chip " + settings().chip);
  return *chip;
}

} // namespace hipshift::emulator
