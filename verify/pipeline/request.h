#pragma once

#include "lib/project/sources.h"
#include "verify/pipeline/execution.h"
#include "verify/pipeline/judgement_options.h"

namespace hipshift::pipeline {

/// The repeats that a verification makes unless it is told. On a GPU, they tell noise from a slowdown.
inline constexpr int repeatsOnGpu = 10;
inline constexpr int repeatsWhenEmulated = 2;

/// What to verify, where, and how strictly.
struct VerifyRequest {
  project::SourceOptions input;
  /// With no number of repeats, each target gets what suits it.
  ExecutionOptions execution{.arguments = {}, .repeats = 0, .warmUps = 1};
  JudgementOptions judgement;
  /// Files and folders to put in the program's working folder.
  std::vector<fs::path> inputs;
  std::vector<std::string> targets;
  fs::path existingPort;
  fs::path reference;
  fs::path keep;
};

} // namespace hipshift::pipeline
