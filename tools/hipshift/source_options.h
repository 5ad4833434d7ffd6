#pragma once

#include "lib/project/sources.h"
#include "tools/hipshift/command.h"

namespace hipshift {

void addSourceOptions(CLI::App &app, SourceOptions &input);

} // namespace hipshift
