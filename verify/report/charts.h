#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <utility>
#include <vector>

// Charts for pages. Each function lays one out as the value that chart.html draws under the name
// `chart`. A page includes chart-style.html once, and puts its charts in a <div class="charts">.
namespace hipshift::verify_report {

struct Curve {
  std::string name;
  /// Pairs of x and y.
  std::vector<std::pair<double, double>> points;
};

/// Curves take their colours by position, so an empty one keeps the colours of those after it. The x axis is
/// logarithmic if it spans more than a factor of 16; y starts at 0.
nlohmann::json lineChart(const std::string &title, const std::string &xLabel, const std::string &unit,
                         const std::vector<Curve> &curves);

struct Bar {
  std::string name;
  /// NaN leaves the bar out and keeps the colours of those after it.
  double value = 0;
  /// Shown after the value, as in "89% of peak".
  std::string remark{};
};

nlohmann::json barChart(const std::string &title, const std::string &unit, const std::vector<Bar> &bars);

struct Matrix {
  std::string name;
  /// By row; NaN is an empty cell.
  std::vector<std::vector<double>> cells;
};

/// Matrices side by side, on one logarithmic scale of colour, since a GPU's own memory dwarfs its links.
nlohmann::json heatMaps(const std::string &title, const std::string &unit,
                        const std::vector<Matrix> &matrices);

} // namespace hipshift::verify_report
