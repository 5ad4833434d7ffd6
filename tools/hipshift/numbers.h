#pragma once

#include <CLI/CLI.hpp>

#include <cmath>
#include <cstdlib>

namespace hipshift::cli {

/// CLI11's range, which by itself lets NaN pass.
inline CLI::Validator numberBetween(double least, double most) {
  const auto refuseNan = [](const std::string &text) {
    return std::isnan(std::strtod(text.c_str(), nullptr)) ? "Value " + text + " is not a number" : "";
  };
  return CLI::Range(least, most) & CLI::Validator(refuseNan, "");
}

} // namespace hipshift::cli
