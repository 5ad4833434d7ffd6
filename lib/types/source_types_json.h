#pragma once

#include "lib/types/source_types.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::types {

nlohmann::ordered_json jsonOf(const SourceTypes &types);
/// Throws if the JSON is of another form, or describes a structure that cannot be.
SourceTypes typesOf(const nlohmann::ordered_json &json);

/// The same as text.
std::string formatTypes(const SourceTypes &types);
SourceTypes parseTypes(std::string_view text);

} // namespace hipshift::types
