#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace hipshift::html {

/// One HTML file that needs no other, and no network.
///
/// The inja template NAME.html is rendered with `data`, every string of it escaped, inside the common
/// frame and style sheet. NAME.css is added if it exists. So is NAME.js, which finds `data` as
/// JSON in the element with the id `data`.
std::string renderPage(std::string_view name, std::string_view title, nlohmann::json data);

} // namespace hipshift::html
