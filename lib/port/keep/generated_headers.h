#pragma once

#include "lib/port/keep/name_macros.h"

namespace hipshift::port {

/// Takes over the files' includes of CUDA's headers and the lines that the renaming port adds to their tops.
/// Returns the headers that do that work, by their path in the port.
std::map<fs::path, std::string> generateHeaders(const project::Project &project, const rules::RuleSet &rules,
                                                const std::map<fs::path, std::string> &supportHeaders,
                                                std::vector<KeptFile> &files, NameMacros macros);

} // namespace hipshift::port
