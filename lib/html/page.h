#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

// What all reports share. Keys and strings may hold any bytes: those that are not UTF-8 are read as Latin-1.
namespace hipshift {

/// The contents of a JSON file.
std::string formatJson(nlohmann::json document);

/// One HTML file that needs no other, and no network.
///
/// The inja template pages/NAME.html is rendered with `data`, every string of it escaped, inside the common
/// frame and style sheet. pages/NAME.css is added if it exists. So is pages/NAME.js, which finds `data` as
/// JSON in the element with the id `data`.
std::string renderPage(std::string_view name, std::string_view title, nlohmann::json data);

} // namespace hipshift
