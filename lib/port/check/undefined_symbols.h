#pragma once

#include "lib/port/check/symbols.h"
#include "lib/port/output/writer.h"
#include "lib/toolchain/rocm.h"

#include <map>

namespace hipshift::port {

/// Reports what the compiled units need and a link would not find: functions of GPU libraries that ROCm's do
/// not export, and the project's own that no unit defines. Other libraries are the build's affair. `objects`
/// has the units that compiled.
std::vector<rules::Finding> findUndefinedSymbols(const project::Project &project, const Port &port,
                                                 const Destination &tree, const toolchain::Rocm &rocm,
                                                 const std::map<std::size_t, Symbols> &objects);

} // namespace hipshift::port
