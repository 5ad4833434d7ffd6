#pragma once

#include "verify/run/runner/devices.h"

namespace hipshift::run {

DeviceSurvey surveyEmulated(const record::Job &job);

struct EmulatedRun {
  ProcessResult result;
  /// Why the emulator stopped the program, if it did: the program is wrong, or the emulator lacks something.
  std::string fault{};
  std::string lack{};
  emulator::Observations observations{};
};

/// What an emulator looks at, beside the memory checks.
enum class Watch {
  Nothing,
  /// Kernels are compiled as for `Everything`, so that they need not be compiled twice.
  Lines,
  Everything,
};

/// Runs the command with the emulator's settings. `schedule` seeds the order of blocks and wavefronts.
EmulatedRun runEmulated(Command command, const record::Job &job, Watch watch, unsigned schedule = 0);

} // namespace hipshift::run
