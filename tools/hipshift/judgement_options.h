#pragma once

#include "tools/hipshift/command.h"
#include "verify/pipeline/judgement_options.h"

namespace hipshift {

void addJudgementOptions(CLI::App &app, JudgementOptions &judgement);

} // namespace hipshift
