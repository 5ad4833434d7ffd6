#pragma once

#include "tools/hipify/conversion.h"

#include <string>
#include <vector>

namespace hipshift::hipify {

/// Each file's statistics and, for several, their sum, with the headings and labels that scripts look for.
std::string formatStatistics(const std::vector<Conversion> &conversions, Tool tool);
/// hipify-clang's, with semicolons between the cells.
std::string formatStatisticsAsCsv(const std::vector<Conversion> &conversions);

} // namespace hipshift::hipify
