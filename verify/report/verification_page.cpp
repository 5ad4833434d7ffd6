#include "lib/html/page.h"
#include "lib/support/text.h"
#include "verify/report/charts.h"
#include "verify/report/table.h"
#include "verify/report/verification_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace hipshift::verify_report {
namespace {

using Json = nlohmann::json;

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t mostCharts = 48;
constexpr double mostGpus = 64;

double numberOf(const Json &value) { return value.is_number() ? value.get<double>() : missing; }

std::string percentOf(const Json &share) {
  return share.is_number() ? fmt::format("{:.1f}%", 100 * share.get<double>()) : "";
}

/// The measurements that belong in one chart, for each run.
struct Family {
  std::string title;
  std::string unit;
  std::size_t dimensions = 0;
  std::vector<std::vector<const Json *>> runs;
};

std::vector<double> positionOf(const Json &measurement) {
  return compare::placeOf(measurement.at("label").get_ref<const std::string &>()).position;
}

std::vector<Family> familiesOf(const Json &runs) {
  std::vector<Family> families;
  for (std::size_t run = 0; run < runs.size(); ++run)
    for (const Json &measurement : runs[run].at("measurements")) {
      const compare::MeasurementPlace place =
          compare::placeOf(measurement.at("label").get_ref<const std::string &>());
      const std::string unit = measurement.at("unit");
      const std::size_t dimensions = place.position.size();
      // A title that is printed again starts another chart.
      auto family = std::ranges::find_if(families, [&](const Family &known) {
        return known.title == place.title && known.unit == unit && known.dimensions == dimensions &&
               (known.runs[run].empty() || positionOf(*known.runs[run].back()) < place.position);
      });
      if (family == families.end()) {
        if (families.size() == mostCharts || (dimensions == 0 && !compare::bytesPerSecond(unit)))
          continue;
        family = families.insert(family, {std::string(place.title), unit, dimensions, {}});
        family->runs.resize(runs.size());
      }
      family->runs[run].push_back(&measurement);
    }
  return families;
}

Matrix matrixOf(const std::string &name, const std::vector<const Json *> &measurements) {
  Matrix matrix{name, {}};
  for (const Json *measurement : measurements) {
    const std::vector<double> position = positionOf(*measurement);
    if (std::ranges::min(position) < 0 || std::ranges::max(position) >= mostGpus)
      continue;
    const auto row = static_cast<std::size_t>(position[0]);
    const auto column = static_cast<std::size_t>(position[1]);
    matrix.cells.resize(std::max(matrix.cells.size(), row + 1));
    matrix.cells[row].resize(std::max(matrix.cells[row].size(), column + 1), missing);
    matrix.cells[row][column] = numberOf(measurement->at("typical"));
  }
  return matrix;
}

Json chartOf(const Family &family, const Json &runs) {
  const bool isCurve =
      std::ranges::any_of(family.runs, [](const auto &members) { return members.size() > 1; });
  std::vector<Matrix> matrices;
  std::vector<Curve> curves;
  std::vector<Bar> bars;
  std::string title = family.title;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const std::string name = runs[run].at("name");
    const std::vector<const Json *> &members = family.runs[run];
    if (family.dimensions == 2 && isCurve) {
      matrices.push_back(matrixOf(name, members));
    } else if (isCurve) {
      Curve &curve = curves.emplace_back(Curve{name, {}});
      for (const Json *member : members)
        curve.points.emplace_back(positionOf(*member).front(), numberOf(member->at("typical")));
    } else if (members.empty()) {
      bars.push_back({name, missing});
    } else {
      const std::string share = percentOf(members.front()->at("share_of_peak"));
      bars.push_back(
          {name, numberOf(members.front()->at("typical")), share.empty() ? "" : share + " of peak"});
      title = family.dimensions == 2 ? replaceAll(title, " D\\D", "")
                                     : members.front()->at("label").get<std::string>();
    }
  }
  // A matrix's title has its unit, and ends with the corner of its heading.
  if (!matrices.empty())
    return heatMaps(replaceAll(title, " D\\D", ""), "", matrices);
  return isCurve ? lineChart(title, "", family.unit, curves) : barChart(title, family.unit, bars);
}

/// Adds the texts of a speed's numbers, and where its interval lies on a scale from 0.8 to 1.25.
void describeSpeed(Json &speed) {
  const auto place = [](const Json &ratio) {
    return std::round(std::clamp(50 + 50 * std::log(numberOf(ratio)) / std::log(1.25), 0.0, 100.0));
  };
  const bool isBounded = speed["high"].is_number() && speed["low"] > 0;
  speed["shown"] = {
      {"reference", formatValue(numberOf(speed["reference"]))},
      {"candidate", formatValue(numberOf(speed["candidate"]))},
      {"ratio", speed["ratio"].is_number() ? fmt::format("{:.3f}", numberOf(speed["ratio"])) : "-"},
      {"interval",
       isBounded ? fmt::format("{:.3f} to {:.3f}", numberOf(speed["low"]), numberOf(speed["high"])) : ""},
      {"reference_share", percentOf(speed["reference_share_of_peak"])},
      {"candidate_share", percentOf(speed["candidate_share_of_peak"])},
      {"left", isBounded ? place(speed["low"]) : 0},
      {"right", isBounded ? 100 - place(speed["high"]) : 0}};
}

/// Sums up the speeds that count. The tone is a warning if one is slower, or looks so.
void summariseSpeeds(Json &comparison) {
  constexpr double noticeablyLonger = 1.05;
  const Json *worst = nullptr;
  double longest = 0;
  bool isAnySlower = false;
  for (Json &speed : comparison["speeds"]) {
    const bool counts = speed["source"] != "whole-run" || comparison["speed_count"] == 1;
    speed["counts"] = counts;
    const double longer =
        speed["better"] == "lower" ? numberOf(speed["ratio"]) : 1 / numberOf(speed["ratio"]);
    isAnySlower = isAnySlower || (counts && speed["verdict"] == "slower");
    if (counts && longer > longest) {
      longest = longer;
      worst = &speed;
    }
  }
  comparison["is_slower"] = isAnySlower || longest > noticeablyLonger;
  comparison["worst_speed"] =
      worst == nullptr
          ? ""
          : fmt::format("At worst, {} takes {:.1f}% {} time than {}: {} ({}).",
                        comparison["candidate"].get<std::string>(), 100 * std::abs(longest - 1),
                        longest > 1 ? "more" : "less", comparison["reference"].get<std::string>(),
                        worst->at("label").get<std::string>(), worst->at("verdict").get<std::string>());
}

/// Gives each wrong buffer and each race the number of the first source that shows it, or 0.
void linkSources(Json &comparison) {
  // A result that was stored for --resume may be older than these.
  const Json &sources = *comparison.emplace("sources", Json::array()).first;
  const auto firstWith = [&](const char *key, const Json &value) {
    const auto found = std::find_if(sources.begin(), sources.end(), [&](const Json &source) {
      return std::count(source.at(key).begin(), source.at(key).end(), value) > 0;
    });
    return found == sources.end() ? 0 : found - sources.begin() + 1;
  };
  for (std::size_t index = 0; Json &hazard : comparison["basis"]["hazards"])
    hazard["source"] = firstWith("hazards", index++);
  for (Json &item : comparison["data"])
    item["source"] = item["divergence"].is_null() ? 0 : firstWith("kernels", item["divergence"]["kernel"]);
}

void describeComparison(Json &comparison, std::size_t id) {
  const Json &lines = comparison["lines"];
  const auto first =
      std::find_if(lines.begin(), lines.end(), [](const Json &line) { return line.at("kind") == "differs"; });
  comparison["first_difference"] = first != lines.end() ? first->at("number") : Json(0);
  comparison["id"] = id;
  for (const char *stream : {"lines", "error_lines"})
    for (Json &line : comparison[stream])
      for (const char *key : {"reference", "candidate"})
        line[key] =
            line[key].is_null() ? "" : printable(replaceAll(line[key].get<std::string>(), "\t", "    "));
  for (Json &speed : comparison["speeds"])
    describeSpeed(speed);
  Json &data = comparison["data"] = comparison["buffers"];
  data.insert(data.end(), comparison["files"].begin(), comparison["files"].end());
  for (Json &item : data)
    for (const char *key : {"absolute", "relative"})
      item["largest_error"][key] = formatValue(numberOf(item["largest_error"][key]));
  summariseSpeeds(comparison);
  linkSources(comparison);
}

} // namespace

std::string formatVerificationPage(Json report) {
  std::size_t comparisons = 0;
  for (Json &program : report["programs"]) {
    program["charts"] = Json::array();
    for (const Family &family : familiesOf(program["runs"]))
      program["charts"].push_back(chartOf(family, program["runs"]));
    for (Json &run : program["runs"])
      run["arguments"] = shellCommand(run["arguments"]);
    program["is_slower"] = false;
    for (Json &comparison : program["comparisons"]) {
      describeComparison(comparison, ++comparisons);
      if (comparison["is_slower"] && program["verdict"] == "pass")
        program["is_slower"] = true;
    }
    program["seconds"] = fmt::format("{:.1f}", numberOf(program["seconds"]));
  }
  report["tones"] = {{"pass", "good"},         {"fail", "bad"},      {"inconclusive", "warn"},
                     {"same", "good"},         {"faster", "good"},   {"slower", "bad"},
                     {"too noisy", "warn"},    {"differs", "bad"},   {"nondeterministic", "warn"},
                     {"not-compared", "warn"}, {"left-out", "muted"}};
  const std::string title = "Verification of " + report["title"].get<std::string>();
  return html::renderPage("verification", title, std::move(report));
}

} // namespace hipshift::verify_report
