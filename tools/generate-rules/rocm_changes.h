#pragma once

#include "lib/frontend/declarations.h"
#include "tools/generate-rules/rule_file.h"

namespace hipshift::generator {

/// The rules that must replace the `oldest` ROCm's, given the `fresh` ones and the declarations of a newer
/// `version`. A rule that holds for both stays, so that a port compiles with both where it can.
RuleFile changesIn(rules::RocmVersion version, const frontend::Declarations &declared, const RuleFile &fresh,
                   const rules::RuleSet &oldest);

} // namespace hipshift::generator
