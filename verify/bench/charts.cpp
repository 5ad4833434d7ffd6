#include "verify/bench/charts.h"

#include "verify/report/charts.h"
#include "verify/report/table.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <set>

namespace hipshift::bench {
namespace {

using verify_report::Curve;

using Json = nlohmann::json;
using Rows = std::vector<const Row *>;

/// A figure with more series is about how they compare with each other.
constexpr std::size_t fewSeries = 3;
constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

/// In the order of their first rows.
std::vector<Rows> groupedBy(const Rows &rows, std::string Quantity::*field) {
  std::vector<Rows> groups;
  std::map<std::string, std::size_t> indices;
  for (const Row *row : rows) {
    const std::size_t index = indices.emplace(row->quantity.*field, indices.size()).first->second;
    groups.resize(indices.size());
    groups[index].push_back(row);
  }
  return groups;
}

std::set<std::size_t> columnsOf(const Rows &rows) {
  std::set<std::size_t> columns;
  for (const Row *row : rows)
    for (const auto &[column, samples] : row->samples)
      columns.insert(column);
  return columns;
}

Curve curveOf(const Rows &series, std::size_t column, const std::string &name) {
  Curve curve{name, {}};
  for (const Row *row : series)
    if (row->samples.contains(column))
      curve.points.emplace_back(static_cast<double>(row->quantity.position), row->median(column));
  std::ranges::sort(curve.points);
  return curve;
}

/// Adds a level line for each different peak.
Json withPeaks(const Results &results, const Rows &rows, const std::set<std::size_t> &columns,
               const std::string &title, std::vector<Curve> curves) {
  const auto [first, last] =
      std::ranges::minmax(rows, {}, [](const Row *row) { return row->quantity.position; });
  std::map<double, std::string> peaks;
  for (const std::size_t column : columns)
    if (const std::optional<double> peak = results.peakOf(*first, column))
      peaks.emplace(*peak, results.columns[column].device.name);
  for (const auto &[peak, device] : peaks)
    curves.push_back({"peak of " + device,
                      {{static_cast<double>(first->quantity.position), peak},
                       {static_cast<double>(last->quantity.position), peak}}});
  return verify_report::lineChart(title, first->quantity.axis, first->quantity.unit, curves);
}

/// A chart for each series, so that all the GPUs meet in it; or with one GPU or many series, one for each
/// GPU.
void addLineCharts(Json &charts, const Results &results, const Rows &figure) {
  const std::vector<Rows> allSeries = groupedBy(figure, &Quantity::series);
  const std::set<std::size_t> columns = columnsOf(figure);
  const std::string &title = figure.front()->quantity.figure;
  if (columns.size() == 1 || allSeries.size() > fewSeries) {
    for (const std::size_t column : columns) {
      std::vector<Curve> curves;
      curves.reserve(allSeries.size());
      for (const Rows &series : allSeries)
        curves.push_back(curveOf(series, column, series.front()->quantity.series));
      charts.push_back(
          withPeaks(results, figure, {column}, title + ": " + results.columns[column].name, curves));
    }
    return;
  }
  for (const Rows &series : allSeries) {
    std::vector<Curve> curves;
    curves.reserve(results.columns.size());
    for (std::size_t column = 0; column < results.columns.size(); ++column)
      curves.push_back(curveOf(series, column, results.columns[column].name));
    charts.push_back(
        withPeaks(results, series, columns, title + ", " + series.front()->quantity.series, curves));
  }
}

bool isRelative(const Results &results, const Row &row) {
  return row.benchmark->isRelative && results.columns.size() > 1 && row.samples.contains(results.baseline);
}

verify_report::Bar barOf(const Results &results, const Row &row, std::size_t column,
                         const std::string &name) {
  const double value = row.median(column);
  if (isRelative(results, row))
    return {name, value / row.median(results.baseline),
            verify_report::formatValue(value) + " " + row.quantity.unit};
  const std::optional<double> peak = results.peakOf(row, column);
  return {name, value, peak ? fmt::format("{:.1f}% of peak", 100 * value / *peak) : ""};
}

void addBarCharts(Json &charts, const Results &results, const Rows &figure) {
  const Quantity &first = figure.front()->quantity;
  // Shares, such as occupancy, are compared within a GPU.
  if (results.columns.size() == 1 || first.unit == "%") {
    for (const std::size_t column : columnsOf(figure)) {
      std::vector<verify_report::Bar> bars;
      for (const Row *row : figure)
        bars.push_back(barOf(results, *row, column, row->quantity.series));
      charts.push_back(
          verify_report::barChart(first.figure + ": " + results.columns[column].name, first.unit, bars));
    }
    return;
  }
  for (const Row *row : figure) {
    std::vector<verify_report::Bar> bars;
    bars.reserve(results.columns.size());
    for (std::size_t column = 0; column < results.columns.size(); ++column)
      bars.push_back(barOf(results, *row, column, results.columns[column].name));
    charts.push_back(verify_report::barChart(first.figure + ", " + row->quantity.series,
                                             isRelative(results, *row) ? "times the baseline" : first.unit,
                                             bars));
  }
}

/// A matrix for each series, machine and target, whose GPUs are its rows.
Json heatMapsOf(const Results &results, const Rows &figure) {
  std::vector<verify_report::Matrix> matrices;
  for (const Rows &series : groupedBy(figure, &Quantity::series)) {
    std::map<std::string, verify_report::Matrix> byPlace;
    for (const Row *row : series)
      for (const auto &[index, samples] : row->samples) {
        const Column &column = results.columns[index];
        auto &cells = byPlace[column.place()].cells;
        const std::size_t size =
            std::max<std::size_t>({cells.size(), column.ordinal + 1U, row->quantity.position + 1});
        cells.resize(size);
        for (std::vector<double> &line : cells)
          line.resize(size, noValue);
        cells[column.ordinal][row->quantity.position] = row->median(index);
      }
    for (const auto &[place, matrix] : byPlace)
      matrices.push_back({place + ": " + series.front()->quantity.series, matrix.cells});
  }
  return verify_report::heatMaps(figure.front()->quantity.figure, figure.front()->quantity.unit, matrices);
}

} // namespace

Json chartsOf(const Results &results, const Benchmark &benchmark) {
  Rows rows;
  for (const Row &row : results.rows)
    if (row.benchmark == &benchmark)
      rows.push_back(&row);
  Json charts = Json::array();
  for (const Rows &figure : groupedBy(rows, &Quantity::figure)) {
    const std::string &axis = figure.front()->quantity.axis;
    if (axis == "peer")
      charts.push_back(heatMapsOf(results, figure));
    else if (axis.empty())
      addBarCharts(charts, results, figure);
    else
      addLineCharts(charts, results, figure);
  }
  return charts;
}

} // namespace hipshift::bench
