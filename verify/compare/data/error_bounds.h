#pragma once

#include "verify/compare/data_result.h"

namespace hipshift::compare {

inline constexpr std::size_t floatVectorBytes = 16;

/// The largest errors in a row of whole vectors of floats, and by how much the worst exceeds the relative
/// tolerance, which is not finite if one of them is not.
std::pair<LargestErrors, float> boundErrors(std::string_view left, std::string_view right, float relative);

LargestErrors largerOf(const LargestErrors &first, const LargestErrors &second);

} // namespace hipshift::compare
