#pragma once

#include "lib/project/sources.h"
#include "tools/hipshift/command.h"

namespace hipshift::cli {

void addSourceOptions(CLI::App &app, project::SourceOptions &input);

} // namespace hipshift::cli
