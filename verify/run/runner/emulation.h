#pragma once

#include "verify/run/runner/devices.h"

namespace hipshift {

DeviceSurvey surveyEmulated(const Job &job);

/// Runs the command with the emulator's settings, and notes in the record why the emulator stopped it, if it
/// did.
ProcessResult runEmulated(Command command, Record &record);

} // namespace hipshift
