#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace hipshift::formats {

/// Keys and strings may hold any bytes: those that are not UTF-8 are read as Latin-1.
void makeUtf8(nlohmann::json &value);

/// The contents of a JSON file, after `makeUtf8`.
std::string formatJson(nlohmann::json document);

} // namespace hipshift::formats
