#pragma once

#include "lib/port/keep/kept_file.h"

namespace hipshift::port {

/// What each of CUDA's names stands for on AMD.
using NameMacros = std::map<std::string, std::string, std::less<>>;

/// Takes out of the files those edits that a macro of the name does just as well.
NameMacros takeRenamings(const project::Project &project, std::vector<KeptFile> &files,
                         const rules::RuleSet &rules, const std::map<fs::path, std::string> &supportHeaders);

} // namespace hipshift::port
