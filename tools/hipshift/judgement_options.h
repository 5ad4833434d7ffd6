#pragma once

#include "tools/hipshift/command.h"
#include "verify/pipeline/judgement_options.h"

namespace hipshift::cli {

void addJudgementOptions(CLI::App &app, pipeline::JudgementOptions &judgement);

} // namespace hipshift::cli
