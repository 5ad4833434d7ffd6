#pragma once

#include "verify/run/runner/devices.h"

namespace hipshift::run {

DeviceSurvey surveyEmulated(const record::Job &job);

/// Runs the command with the emulator's settings, and notes in the record why the emulator stopped it, if it
/// did.
ProcessResult runEmulated(Command command, record::Record &record);

} // namespace hipshift::run
