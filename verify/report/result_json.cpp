#include "verify/report/result_json.h"

#include "verify/compare/speed/peaks.h"

#include <nlohmann/json.hpp>

#include "verify/report/basis_text.h"
#include "verify/report/kernel_sources.h"
#include <array>
#include <cmath>

namespace hipshift::verify_report {
namespace {

using record::Record;

using Json = nlohmann::json;

// These keep the report of a talkative program small. The records hold everything.
constexpr std::size_t mostLines = 1000;
constexpr std::size_t mostMeasurements = 4000;
constexpr std::size_t mostData = 50000;
constexpr std::size_t mostTextBytes = 2000;

template <class Value> Json orNull(const std::optional<Value> &value) {
  return value ? Json(*value) : Json();
}

Json finiteOrNull(double value) { return std::isfinite(value) ? Json(value) : Json(); }

template <class Item, class Convert> Json arrayOf(const std::vector<Item> &items, Convert convert) {
  Json array = Json::array();
  for (const Item &item : items)
    array.push_back(convert(item));
  return array;
}

Json clipped(const std::optional<std::string> &text) {
  return text && text->size() > mostTextBytes ? Json(text->substr(0, mostTextBytes) + "...") : orNull(text);
}

Json deviceJson(const record::Device &device, bool isSimulated) {
  return {{"name", (isSimulated ? "simulated " : "") + device.name},
          {"architecture", device.architecture},
          {"peak_memory_bytes_per_second", orNull(compare::peakMemoryBandwidth(device))},
          {"peak_link_bytes_per_second", orNull(compare::peakLinkBandwidth(device))}};
}

Json runJson(const Record &record, const compare::CompareOptions &options) {
  const auto measurementJson = [&](const compare::Measurement &measurement) -> Json {
    const double typical = compare::typicalValue(measurement.reference);
    return {{"label", measurement.label},
            {"unit", measurement.unit},
            {"values", arrayOf(measurement.reference, finiteOrNull)},
            {"typical", finiteOrNull(typical)},
            {"share_of_peak", orNull(compare::shareOfPeak(measurement, typical, record))}};
  };
  std::vector<compare::Measurement> measurements = compare::measurementsOf(record, options);
  measurements.resize(std::min(measurements.size(), mostMeasurements));
  const std::string errors = record.runs.empty() ? "" : record.runs.back().err;
  return {{"name", compare::nameOf(record)},
          {"target", record.job.target},
          {"machine", record.machine},
          {"emulated", !record.ranOnGpu()},
          {"launcher", record.job.launcher},
          {"compiler", record.job.compiler},
          {"driver", record.driver},
          {"devices",
           arrayOf(record.devices, [&](const auto &device) { return deviceJson(device, record.simulated); })},
          {"arguments", record.job.arguments},
          {"started_at", record.startedAt},
          {"not_run", record.notRun},
          {"repeats", record.runs.size()},
          {"stderr", errors.substr(errors.size() - std::min(errors.size(), mostTextBytes))},
          {"measurements", arrayOf(measurements, measurementJson)}};
}

Json dataJson(const compare::DataResult &data) {
  Json divergence;
  if (const std::optional<compare::Divergence> &first = data.divergence)
    divergence = {{"moment", first->moment},
                  {"place", first->place},
                  {"index", first->index},
                  {"reference", clipped(first->reference)},
                  {"candidate", clipped(first->candidate)},
                  {"differing", first->differing},
                  {"values", first->values},
                  {"kernel", first->kernel},
                  {"launch", first->launch}};
  return {{"name", data.name},
          {"outcome", compare::nameOf(data.outcome)},
          {"type", data.type},
          {"type_origin", data.typeOrigin},
          {"values", data.values},
          {"varying", data.varying},
          {"largest_error",
           {{"absolute", finiteOrNull(data.largest.absolute)},
            {"relative", finiteOrNull(data.largest.relative)},
            {"ulps", data.largest.ulps}}},
          {"divergence", std::move(divergence)},
          {"remark", data.remark},
          {"rule", data.rule}};
}

Json speedJson(const compare::Speed &speed) {
  constexpr std::array sources = {"printed", "kernel", "whole-run"};
  return {{"label", speed.measurement.label},
          {"unit", speed.measurement.unit},
          {"source", sources[static_cast<std::size_t>(speed.source)]},
          {"better", speed.better == compare::Better::Higher ? "higher" : "lower"},
          {"reference", finiteOrNull(speed.ratio.reference)},
          {"candidate", finiteOrNull(speed.ratio.candidate)},
          {"ratio", finiteOrNull(speed.ratio.value)},
          {"low", speed.ratio.low},
          {"high", finiteOrNull(speed.ratio.high)},
          {"verdict", compare::nameOf(speed.ratio.verdict)},
          {"reference_share_of_peak", orNull(speed.referenceShare)},
          {"candidate_share_of_peak", orNull(speed.candidateShare)}};
}

Json linesJson(const compare::PrintedLines &lines) {
  return arrayOf(compare::rowsToShow(lines.rows, mostLines), [&](std::size_t index) -> Json {
    constexpr std::array kinds = {"same", "description", "measurement", "unsure", "varies", "differs"};
    const compare::Row &row = lines.rows[index];
    return {{"number", row.number},
            {"kind", kinds[static_cast<std::size_t>(row.kind)]},
            {"reference", clipped(row.reference)},
            {"candidate", clipped(row.candidate)},
            {"remark", clipped(row.remark)}};
  });
}

/// Those that differ come first.
Json dataListJson(const std::vector<compare::DataResult> &results) {
  Json list = Json::array();
  for (const compare::DataResult &result : results)
    if (list.size() < mostData)
      list.push_back(dataJson(result));
  return list;
}

Json basisJson(const compare::Basis &basis) {
  const auto hazardJson = [](const compare::JudgedHazard &judged) {
    Json json(emulator::jsonOf(judged.hazard));
    json.update(
        {{"side", compare::nameOf(judged.side)}, {"fails", judged.fails}, {"text", describeHazard(judged)}});
    return json;
  };
  const auto placesJson = [](const emulator::SourceLines &lines) {
    Json files = Json::array();
    for (const auto &[file, numbers] : lines)
      files.push_back({{"file", file}, {"lines", numbers}});
    return files;
  };
  Json coverage;
  if (const std::optional<compare::LineCoverage> &lines = basis.coverage)
    coverage = {{"target", lines->target},
                {"lines", lines->lines},
                {"lines_run", lines->linesRun},
                {"not_run", placesJson(lines->notRun)},
                {"ported_lines", orNull(lines->changed)},
                {"ported_lines_not_run", placesJson(lines->changedNotRun)}};
  const auto summaryJson = [](const auto &item) -> Json {
    return {{"label", item.first}, {"text", item.second}};
  };
  return {{"compared", basis.compared},
          {"left_out", basis.leftOut},
          {"kernels_run", orNull(basis.kernelsRun)},
          {"kernels_never_run", basis.kernelsNeverRun},
          {"coverage", std::move(coverage)},
          {"race_checks", basis.raceChecks},
          {"hazards", arrayOf(basis.hazards, hazardJson)},
          {"lacking", basis.lacking},
          {"summary", arrayOf(describeBasis(basis), summaryJson)}};
}

Json comparisonJson(const Record &reference, const Record &candidate, const compare::Judgement &judgement) {
  const compare::Comparison &results = judgement.results;
  return {{"reference", compare::nameOf(reference)},
          {"candidate", compare::nameOf(candidate)},
          {"verdict", compare::nameOf(judgement.verdict())},
          {"reason", judgement.conclusion()},
          {"notes", judgement.results.notes + judgement.speed.notes},
          {"line_count", results.output.total()},
          {"lines", linesJson(results.output)},
          {"error_line_count", results.errors.total()},
          {"error_lines", linesJson(results.errors)},
          {"buffers", dataListJson(results.buffers)},
          {"files", dataListJson(results.files)},
          {"differing_input", results.differingInput},
          {"first_wrong_launch", results.firstWrongLaunch},
          {"suggested_rules", suggestedRules(results)},
          {"basis", basisJson(results.basis)},
          {"speed_count", judgement.speed.speeds.size()},
          {"speeds", arrayOf(compare::speedsToShow(judgement.speed.speeds, mostMeasurements),
                             [](const compare::Speed *speed) { return speedJson(*speed); })}};
}

Json jsonOf(const compare::ProgramResult &result) {
  Json comparisons = Json::array();
  for (std::size_t index = 0; index < result.judgements.size(); ++index) {
    const Record &candidate = result.records[index + 1];
    comparisons.push_back(comparisonJson(result.records.front(), candidate, result.judgements[index]));
    comparisons.back()["sources"] =
        kernelSourcesJson(result.judgements[index].results, candidate, result.options.portLines.get());
  }
  return {{"name", result.name},
          {"verdict", compare::nameOf(result.verdict)},
          {"reason", result.reason},
          {"seconds", result.seconds},
          {"resumed", false},
          {"runs",
           arrayOf(result.records, [&](const Record &record) { return runJson(record, result.options); })},
          {"comparisons", std::move(comparisons)}};
}

ProgramReport reportOf(Json element) {
  ProgramReport report{.name = element.at("name"),
                       .reason = element.at("reason"),
                       .resumed = element.at("resumed"),
                       .element = {}};
  for (const compare::Verdict verdict : {compare::Verdict::Pass, compare::Verdict::Fail})
    if (element.at("verdict") == compare::nameOf(verdict))
      report.verdict = verdict;
  report.element = std::make_shared<const Json>(std::move(element));
  return report;
}

} // namespace

ProgramReport ProgramReport::of(const compare::ProgramResult &result) { return reportOf(jsonOf(result)); }

ProgramReport ProgramReport::resume(Json element) {
  element["resumed"] = true;
  return reportOf(std::move(element));
}

} // namespace hipshift::verify_report
