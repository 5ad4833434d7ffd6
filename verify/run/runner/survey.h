#pragma once

#include "verify/run/runner/devices.h"

namespace hipshift::run {

/// The devices here that can run the job, or why there are none. It is quick, and loads no HIP runtime.
DeviceSurvey surveyFor(const record::Job &job);

struct ProgramStart {
  fs::path program;
  /// Its folder and environment.
  Command surroundings;
  /// For a bundle, the libraries of this machine's ROCm, if it has one.
  fs::path machineRocm;
  fs::path runner;
};

/// The devices as the program will find them: in its environment, through its launcher and its own runtime.
/// What would keep it from starting is the problem, and so is never taken for a fault of the program.
DeviceSurvey surveyAsProgram(const record::Job &job, const ProgramStart &start);

/// The runner's option with which it is started in the program's place, for `surveyAsProgram`.
inline constexpr std::string_view surveyOption = "--survey";
/// `arguments` are those after that option.
void answerSurvey(const Arguments &arguments);

} // namespace hipshift::run
