#pragma once

#include "lib/rules/rules.h"

namespace hipshift::report {

/// What a CUDA name, member or header becomes, or what a finding's id means. Empty if nothing has that name.
std::string explain(std::string_view subject, const rules::RuleSet &rules);

/// A few things that can be explained and are spelled much like `subject`, the nearest first.
std::vector<std::string> namesNear(std::string_view subject, const rules::RuleSet &rules);

} // namespace hipshift::report
