#include "lib/formats/json_file.h"
#include "lib/support/csv.h"
#include "lib/toolchain/defaults.h"
#include "verify/bench/health.h"
#include "verify/bench/ports.h"
#include "verify/bench/report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hipshift::bench {
namespace {

using Json = nlohmann::json;

constexpr OwnFile valuesFile = {"results.csv",
                                "benchmark,figure,series,axis,position,source,machine,target,gpu,"};
constexpr OwnFile checksFile = {"checks.csv", "benchmark,target,state,reason,gpu,name,passed"};

constexpr int reportFormat = 1;

Json jsonOf(const Column &column) {
  Json readings;
  for (const auto &[key, member] : record::readingKeys)
    readings[key] = column.device.readings.*member;
  return {{"name", column.name},
          {"source", column.source},
          {"machine", column.machine},
          {"target", column.target},
          {"gpu", column.ordinal},
          {"device", column.device.name},
          {"architecture", column.device.architecture},
          {"pci_address", column.device.pciAddress},
          {"driver", column.driver},
          {"compiler", column.compiler},
          {"readings", readings}};
}

Json jsonOf(const Outcome &outcome) {
  Json checks = Json::array();
  for (const Output::Check &check : outcome.checks)
    checks.push_back({{"gpu", check.device}, {"name", check.name}, {"passed", check.passed}});
  return {{"benchmark", outcome.benchmark->name},
          {"target", outcome.place},
          {"state", nameOf(outcome.state)},
          {"reason", outcome.reason},
          {"checks", checks}};
}

Json jsonOf(const PortComparison &comparison) {
  Json ratios = Json::array();
  for (const auto &[row, ratio] : comparison.ratios)
    ratios.push_back({{"quantity", labelOf(row->quantity)},
                      {"ratio", ratio.value},
                      {"low", ratio.low},
                      {"high", ratio.high},
                      {"verdict", nameOf(ratio.verdict)}});
  return {{"benchmark", comparison.benchmark->name},
          {"original", comparison.original},
          {"port", comparison.port},
          {"summary", comparison.summary()},
          {"ratios", ratios}};
}

Json valueOf(const Results &results, const Row &row, std::size_t column) {
  const Quantity &quantity = row.quantity;
  const double value = row.median(column);
  const double base = row.median(results.baseline);
  const std::optional<double> peak = results.peakOf(row, column);
  return {{"benchmark", row.benchmark->name},
          {"figure", quantity.figure},
          {"series", quantity.series},
          {"axis", quantity.axis},
          {"position", quantity.axis.empty() ? Json() : Json(quantity.position)},
          {"column", column},
          {"value", value},
          {"unit", quantity.unit},
          {"share_of_peak", peak ? Json(value / *peak) : Json()},
          {"of_baseline", base > 0 ? Json(value / base) : Json()},
          {"samples", row.samples.at(column)}};
}

Json valuesOf(const Results &results) {
  Json values = Json::array();
  for (const Row &row : results.rows)
    for (const auto &[column, samples] : row.samples)
      values.push_back(valueOf(results, row, column));
  return values;
}

std::string csvField(const Json &field) {
  if (field.is_number_float())
    return fmt::format("{:.6g}", field.get<double>());
  return field.is_string() ? csvCell(field.get<std::string>()) : field.is_null() ? "" : field.dump();
}

std::string csvOf(const std::vector<std::string> &keys, const Json &objects) {
  std::string text = join(keys, ",") + "\n";
  for (const Json &object : objects)
    for (const std::string &key : keys)
      text += csvField(object.value(key, Json())) + (key == keys.back() ? "\n" : ",");
  return text;
}

} // namespace

Json jsonOf(const Results &results) {
  Json report = {{"kind", "hipshift-bench"},
                 {"format", reportFormat},
                 {"hipshift", toolchain::buildDefaults.version},
                 {"summary", summaryOf(results)},
                 {"values", valuesOf(results)},
                 {"baseline", results.columns.empty() ? Json() : Json(results.baseline)}};
  report["outcomes"] = report["columns"] = report["notes"] = report["ports"] = report["health"] =
      Json::array();
  for (const Outcome &outcome : results.outcomes)
    report["outcomes"].push_back(jsonOf(outcome));
  for (const Column &column : results.columns)
    report["columns"].push_back(jsonOf(column));
  for (const Note &note : results.notes)
    report["notes"].push_back(
        {{"benchmark", note.benchmark->name}, {"column", note.column}, {"text", note.text}});
  for (const PortComparison &comparison : comparePorts(results))
    report["ports"].push_back(jsonOf(comparison));
  for (const HealthFinding &finding : judgeHealth(results))
    report["health"].push_back(
        {{"gpu", finding.gpu}, {"problem", finding.isProblem}, {"text", finding.text}});
  return report;
}

std::string formatValuesAsCsv(const Results &results) {
  Json values = valuesOf(results);
  for (Json &value : values)
    value.update(jsonOf(results.columns[value["column"].get<std::size_t>()]));
  return csvOf({"benchmark", "figure", "series", "axis", "position", "source", "machine", "target", "gpu",
                "device", "value", "unit", "share_of_peak", "of_baseline"},
               values);
}

std::string formatChecksAsCsv(const Results &results) {
  Json lines = Json::array();
  for (const Outcome &outcome : results.outcomes) {
    const Json whole = jsonOf(outcome);
    if (outcome.checks.empty())
      lines.push_back(whole);
    for (const Json &check : whole["checks"])
      lines.emplace_back(whole).update(check);
  }
  return csvOf({"benchmark", "target", "state", "reason", "gpu", "name", "passed"}, lines);
}

ReportFolder reportFolder(const fs::path &folder) {
  return {folder, {reportJson, valuesFile, checksFile, reportPage}};
}

void writeReport(const Results &results, const fs::path &folder) {
  const ReportFolder files = reportFolder(folder);
  files.write(reportJson, formats::formatJson(jsonOf(results)));
  files.write(valuesFile, formatValuesAsCsv(results));
  files.write(checksFile, formatChecksAsCsv(results));
  files.write(reportPage, formatPage(results));
}

} // namespace hipshift::bench
