#include "lib/report/report_files.h"

#include "lib/formats/json_file.h"
#include "lib/html/page.h"

#include <nlohmann/json.hpp>

namespace hipshift::report {
namespace {

using nlohmann::json;

constexpr OwnFile sarifFile = {"report.sarif", "\"driver\": {\n     \"name\": \"hipshift\""};

/// A file as the page shows it: strings for what stays, and pairs of old and new text for the edits.
json piecesOf(const FileCoverage &file) {
  json pieces = json::array();
  source::Offset copied = 0;
  for (const source::Edit &edit : file.edits) {
    pieces.push_back(file.original.substr(copied, edit.begin - copied));
    pieces.push_back(json::array({file.original.substr(edit.begin, edit.end - edit.begin), edit.text}));
    copied = edit.end;
  }
  pieces.push_back(file.original.substr(copied));
  return pieces;
}

/// Adds what only the page needs. It leaves out the text of files in which there is nothing to see.
void addSources(const Coverage &coverage, json &report) {
  std::set<std::string_view> withFindings;
  for (const PlacedFinding &placed : coverage.findings)
    withFindings.insert(placed.path);
  for (json &entry : report["files"]) {
    const std::string path = entry["path"];
    const FileCoverage &file = coverage.files.at(path);
    if (file.kind != FileKind::Skipped &&
        (!file.edits.empty() || file.tally.total() > 0 || withFindings.contains(path)))
      entry["pieces"] = piecesOf(file);
    if (file.references != nullptr)
      for (const port::Reference &reference : *file.references)
        if (!file.isSetAside || reference.outcome == port::Reference::Outcome::Left)
          entry["uses"].push_back(json::array({reference.position.line, reference.library, reference.name,
                                               reference.outcome == port::Reference::Outcome::Left}));
  }
}

} // namespace

ReportFolder coverageFolder(const fs::path &folder) { return {folder, {reportJson, sarifFile, reportPage}}; }

void writeReportFiles(const Coverage &coverage, const fs::path &folder) {
  const ReportFolder files = coverageFolder(folder);
  json report = coverageJson(coverage);
  files.write(reportJson, formats::formatJson(report));
  files.write(sarifFile, formats::formatJson(sarifLog(coverage)));
  addSources(coverage, report);
  const std::string title = "Coverage of " + report["project"].get<std::string>();
  files.write(reportPage, html::renderPage("coverage", title, std::move(report)));
}

} // namespace hipshift::report
