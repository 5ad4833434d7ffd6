#pragma once

#include "verify/runner/devices.h"

namespace hipshift {

/// The files of a bundle, relative to its folder.
namespace bundle {
inline constexpr std::string_view job = "bundle.json";
inline constexpr std::string_view program = "program";
inline constexpr std::string_view runner = "run";
inline constexpr std::string_view libraries = "lib";
inline constexpr std::string_view workingFolder = "work";
} // namespace bundle

/// The devices here that can run the job, or why there are none.
DeviceSurvey surveyFor(const Job &job);

/// Runs a built program as often as its job asks, and stops at the first repeat that does not exit by itself.
/// With `attached`, the first repeat's output is also passed on.
Record runJob(const Job &job, const fs::path &bundleFolder, const fs::path &workingFolder, bool attached);

/// Tells stderr what went wrong, if anything, and returns the exit status of `hipshift run`.
int reportOutcome(const Record &record);

/// The bundled runner: runs the bundle that it stands in, and writes the record that its argument names.
int runnerMain(int argc, char **argv);

} // namespace hipshift
