#pragma once

#include "lib/rewrite/file_rewrite.h"

namespace hipshift::port {

/// Adds the text of a support header, and of those that it includes, by their paths in the port.
void addSupportHeader(std::map<fs::path, std::string> &headers, std::string_view name);

/// A program's `#define T double` would change a support header that is included after it. Where that can
/// happen, the unit includes the header first.
void includeSupportBeforeMacros(const project::Project &project,
                                const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites);

/// Writes into the port's copies what is particular to it: its level, and the lines that passes have added.
void fitSupportHeaders(std::map<fs::path, std::string> &headers,
                       const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites, int level);

} // namespace hipshift::port
