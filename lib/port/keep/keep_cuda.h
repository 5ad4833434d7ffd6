#pragma once

#include "lib/port/result.h"

// --keep-cuda has no translator of its own. It takes the renaming port's edits, serves as many as it can from
// the generated folder, and writes the rest into the files as AMD sides.
namespace hipshift::port {

/// Makes the renaming port of a project into one tree for both vendors.
void keepCuda(const project::Project &project, const rules::RuleSet &rules, Port &port);

} // namespace hipshift::port
