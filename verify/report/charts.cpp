#include "verify/report/charts.h"

#include "verify/report/table.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace hipshift::verify_report {
namespace {

using Json = nlohmann::json;

/// The plot's edges in the 520 by 250 view box of chart.html.
constexpr double plotLeft = 50;
constexpr double plotRight = 500;
constexpr double plotTop = 10;
constexpr double plotBottom = 210;
constexpr std::size_t colours = 4;

struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  /// From 0 to 1, and the middle for a range of one value.
  [[nodiscard]] double place(double value) const { return high > low ? (value - low) / (high - low) : 0.5; }
};

std::string coordinate(double from, double to, double share) {
  return fmt::format("{:.1f}", from + (to - from) * share);
}

/// 1, 2 or 5 times a power of ten, such that at most five steps cover the span.
double roundStep(double span) {
  const double power = span > 0 ? std::pow(10, std::floor(std::log10(span / 5))) : 1;
  for (const double factor : {1, 2, 5})
    if (5 * factor * power >= span)
      return factor * power;
  return 10 * power;
}

/// 65536 is "64K" and 2000000 is "2M".
std::string abbreviated(double value) {
  constexpr std::array suffixes = {"", "K", "M", "G", "T"};
  const double base = std::fmod(value, 1000) != 0 && std::fmod(value, 1024) == 0 ? 1024 : 1000;
  std::size_t suffix = 0;
  for (; std::abs(value) >= base && suffix + 1 < suffixes.size(); ++suffix)
    value /= base;
  return fmt::format("{:.4g}{}", value, suffixes[suffix]);
}

Json frame(std::string_view kind, const std::string &title, const std::string &unit) {
  return {{"kind", kind}, {"title", title}, {"unit", unit}};
}

bool isDrawable(const std::pair<double, double> &point) {
  return std::isfinite(point.first) && std::isfinite(point.second) && point.second >= 0;
}

} // namespace

Json lineChart(const std::string &title, const std::string &xLabel, const std::string &unit,
               const std::vector<Curve> &curves) {
  Range across;
  Range up{0, 0};
  for (const Curve &curve : curves)
    for (const auto &point : curve.points)
      if (isDrawable(point)) {
        across.include(point.first);
        up.include(point.second);
      }
  const bool logarithmic = across.low > 0 && across.high > 16 * across.low;
  const auto scaled = [&](double x) { return logarithmic ? std::log2(x) : x; };
  across = {scaled(across.low), scaled(across.high)};
  const double yStep = roundStep(up.high);
  const int ySteps = std::max(1, static_cast<int>(std::ceil(up.high / yStep)));
  up.high = ySteps * yStep;

  Json chart = frame("lines", title, unit);
  chart["x_label"] = xLabel;
  chart["curves"] = chart["x_ticks"] = chart["y_ticks"] = Json::array();
  for (int tick = 0; tick <= ySteps; ++tick)
    chart["y_ticks"].push_back({{"at", coordinate(plotBottom, plotTop, up.place(tick * yStep))},
                                {"text", formatValue(tick * yStep)}});
  const double span = across.high - across.low;
  const double xStep = logarithmic ? std::ceil(span / 7) : roundStep(span);
  for (int tick = 0; tick < 8; ++tick)
    if (const double x = (std::ceil(across.low / xStep) + tick) * xStep; x <= across.high)
      chart["x_ticks"].push_back({{"at", coordinate(plotLeft, plotRight, across.place(x))},
                                  {"text", abbreviated(logarithmic ? std::exp2(x) : x)}});

  for (std::size_t index = 0; index < curves.size(); ++index) {
    Json points = Json::array();
    for (const auto &[x, y] : curves[index].points)
      if (isDrawable({x, y}))
        points.push_back({{"x", coordinate(plotLeft, plotRight, across.place(scaled(x)))},
                          {"y", coordinate(plotBottom, plotTop, up.place(y))},
                          {"text", fmt::format("{} {} at {}", formatValue(y), unit, abbreviated(x))}});
    if (!points.empty())
      chart["curves"].push_back({{"name", curves[index].name},
                                 {"colour", index % colours + 1},
                                 {"dashed", index >= colours},
                                 {"points", std::move(points)}});
  }
  // Each curve is thinner than those under it, so that none hides another that has the same values.
  for (std::size_t above = chart["curves"].size(); Json &curve : chart["curves"])
    curve["width"] =
        coordinate(2, 10, static_cast<double>(--above) / static_cast<double>(chart["curves"].size()));
  return chart;
}

Json barChart(const std::string &title, const std::string &unit, const std::vector<Bar> &bars) {
  Range range{0, 0};
  for (const Bar &bar : bars)
    if (std::isfinite(bar.value))
      range.include(bar.value);
  Json chart = frame("bars", title, unit);
  chart["bars"] = Json::array();
  for (std::size_t index = 0; index < bars.size(); ++index)
    if (const Bar &bar = bars[index]; std::isfinite(bar.value))
      chart["bars"].push_back({{"name", bar.name},
                               {"colour", index % colours + 1},
                               {"percent", coordinate(0, 100, bar.value > 0 ? bar.value / range.high : 0)},
                               {"text", formatValue(bar.value)},
                               {"remark", bar.remark}});
  return chart;
}

Json heatMaps(const std::string &title, const std::string &unit, const std::vector<Matrix> &matrices) {
  const auto isColoured = [](double value) { return std::isfinite(value) && value > 0; };
  Range range;
  for (const Matrix &matrix : matrices)
    for (const std::vector<double> &row : matrix.cells)
      for (const double value : row)
        if (isColoured(value))
          range.include(std::log(value));
  // The scale spans at least a factor of two, or noise would look like a contrast.
  range.low = std::min(range.low, range.high - std::log(2.0));

  Json chart = frame("heat", title, unit);
  const bool hasScale = std::isfinite(range.high);
  chart["lowest"] = hasScale ? formatValue(std::exp(range.low)) : "";
  chart["highest"] = hasScale ? formatValue(std::exp(range.high)) : "";
  chart["matrices"] = Json::array();
  for (const Matrix &matrix : matrices) {
    Json rows = Json::array();
    std::size_t columns = 0;
    for (const std::vector<double> &row : matrix.cells) {
      columns = std::max(columns, row.size());
      Json &cells = rows.emplace_back(Json::array());
      for (const double value : row)
        cells.push_back(
            {{"text", formatValue(value)},
             {"percent", coordinate(0, 100, isColoured(value) ? range.place(std::log(value)) : 0)}});
    }
    if (columns > 0)
      chart["matrices"].push_back({{"name", matrix.name}, {"columns", columns}, {"rows", std::move(rows)}});
  }
  return chart;
}

} // namespace hipshift::verify_report
