#pragma once

#include "lib/frontend/facts.h"
#include "lib/project/project.h"
#include "lib/rules/finding.h"

namespace hipshift::port {

/// For each source, whether it is set aside: see `PortedFile::isSetAside`.
std::vector<bool> sourcesSetAside(const project::Project &project, const frontend::ProjectFacts &facts,
                                  bool usedParser);

/// A finding for each file that did not parse and is not set aside. Those that lack the same header share
/// one.
std::vector<rules::Finding> describeParseFailures(const project::Project &project,
                                                  const frontend::ProjectFacts &facts,
                                                  const std::vector<bool> &setAside);

} // namespace hipshift::port
