#pragma once

#include "lib/frontend/declarations.h"
#include "lib/rules/rules.h"

namespace hipshift::generator {

/// Pairs CUDA's declarations with HIP's by the words of their names, and functions by their signatures too.
/// Returns a rule for each name and struct member that a port cannot keep as it is. `written` holds the
/// hand-written rules: their names are left out, and their types are used to compare signatures.
rules::RuleSet pairDeclarations(const frontend::Declarations &cuda, const frontend::Declarations &hip,
                                const rules::RuleSet &written);

} // namespace hipshift::generator
