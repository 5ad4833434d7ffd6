#pragma once

#include "tools/generate-rules/library.h"
#include "tools/generate-rules/rule_file.h"
#include "tools/generate-rules/signatures.h"

namespace hipshift::generator {

/// A rule for each public name of a library that has none in `written`: the first of its renames that HIP
/// declares as the same kind of thing, with the same parameters. `earlier` translates other libraries' types.
RuleFile pairLibrary(const Library &library, const frontend::Declarations &cuda,
                     const frontend::Declarations &hip, const rules::RuleSet &written,
                     const Translate &earlier);

} // namespace hipshift::generator
