#include "cli/bench_command.h"

#include "base/text.h"
#include "cli/bench_runs.h"
#include "cli/execution_options.h"
#include "lib/report/page.h"
#include "verify/bench/health.h"
#include "verify/bench/report.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>
#include <set>

namespace hipshift {
namespace {

/// Of a record itself, a folder of records, or a report or bundle that holds such a folder.
std::set<fs::path> recordFilesIn(const fs::path &given) {
  if (!fs::is_directory(given))
    return {given};
  std::set<fs::path> files;
  const fs::path inside = given / benchRecordsFolder;
  for (const fs::path &file : fs::directory_iterator(fs::is_directory(inside) ? inside : given))
    if (file.extension() == ".json" && file.filename() != "report.json")
      files.insert(file);
  if (files.empty())
    throw badInput("{} holds no records of benchmarks", given.string());
  return files;
}

/// The folder that stands for a machine.
fs::path sourceOf(const fs::path &record) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(record)).parent_path();
  return folder.filename() == benchRecordsFolder ? folder.parent_path() : folder;
}

void addEarlierRecords(const BenchCommand &command, bench::Results &results) {
  std::vector<fs::path> files;
  for (const fs::path &given : command.from)
    std::ranges::copy(recordFilesIn(given), std::back_inserter(files));
  for (const fs::path &file : files) {
    const fs::path source = sourceOf(file);
    const bool sharesName = std::ranges::any_of(files, [&](const fs::path &other) {
      return sourceOf(other) != source && sourceOf(other).filename() == source.filename();
    });
    const Record record = readRecord(file);
    try {
      if (command.benchmarks.empty() || std::ranges::count(command.benchmarks, record.job.program) > 0)
        results.add(record, sharesName ? source : source.filename());
    } catch (const Error &error) {
      throw badInput("{}: {}", file.string(), error.what());
    }
  }
}

/// Records that an earlier run left would be merged with these, so they go.
void keepRecords(const std::vector<Record> &records, const fs::path &folder) {
  for (const Record &record : records)
    writeRecord(folder / benchRecordName(record.job.program, record.job.target, record.machine), record);
  for (const fs::path &file : recordFilesIn(folder)) {
    const auto isItsFile = [&](const Record &record) {
      return file.filename() == benchRecordName(record.job.program, record.job.target, record.machine);
    };
    const auto isItsBenchmark = [&](const bench::Benchmark &benchmark) {
      return file.filename().string().starts_with(std::string(benchmark.name) + ".");
    };
    if (std::ranges::none_of(records, isItsFile) && std::ranges::any_of(bench::suite, isItsBenchmark))
      fs::remove(file);
  }
}

void writeReport(const bench::Results &results, const fs::path &folder) {
  writeFile(folder / "report.json", formatJson(bench::jsonOf(results)));
  writeFile(folder / "results.csv", bench::formatValuesAsCsv(results));
  writeFile(folder / "checks.csv", bench::formatChecksAsCsv(results));
  writeFile(folder / "index.html", bench::formatPage(results));
}

} // namespace

void BenchCommand::describe(CLI::App &app) {
  std::vector<std::string> names(bench::suite.size());
  std::ranges::transform(bench::suite, names.begin(), &bench::Benchmark::name);
  addTargetList(app, targets, "Targets, as NAME[:CHIP][@MACHINE]; by default those that this machine has");
  app.add_option("--only", benchmarks, "Which benchmarks")->delimiter(',')->check(CLI::IsMember(names));
  app.add_flag("--quick", quick, "Small sizes, to check results only");
  app.add_option("--repeat", repeats, "How often to run each benchmark; by default 5, or once with --quick")
      ->check(CLI::Range(1, 1000));
  app.add_option("--timeout", secondsAllowed, "Seconds allowed for each run")
      ->check(CLI::Range(0.001, 1e7))
      ->capture_default_str();
  app.add_option("-j,--jobs", jobs, "Files to work on at once")->check(CLI::Range(1, 512));
  app.add_option("--machines", machines, "Take machines from this file");
  CLI::Option *merges = app.add_option(
      "--from", from, "Add the records of these reports, bundles or files; without --on, nothing is run");
  CLI::Option *compares = app.add_option(
      "--baseline", baseline, "The column that ratios refer to: its number, or a part of its name");
  CLI::Option *reports =
      app.add_option("--report", report, "Write the page, JSON, CSV and the records to this folder");
  app.add_option("--bundle", bundle, "Only build, into a folder that runs on another machine")
      ->excludes(merges, compares, reports);
}

Status BenchCommand::execute() const {
  if (!bundle.empty())
    return bundleBenchmarks(*this);
  bench::Results results;
  addEarlierRecords(*this, results);
  if (!report.empty())
    requireWritableFile(report / "report.json");
  if (from.empty() || !targets.empty()) {
    for (const fs::path &earlier : from)
      if (!report.empty() && sourceOf(*recordFilesIn(earlier).begin()) ==
                                 fs::weakly_canonical(fs::absolute(report / "x")).parent_path())
        throw badInput("the new records would replace those of {}; choose another folder for --report",
                       earlier.string());
    const std::vector<Record> records = runBenchmarks(*this);
    if (!report.empty())
      keepRecords(records, report / benchRecordsFolder);
    for (const Record &record : records)
      results.add(record, "");
  }
  // A slip in the baseline's name must not cost the results of a long run.
  const auto show = [&] {
    fmt::print("{}", bench::formatTable(results));
    if (!report.empty())
      writeReport(results, report);
  };
  try {
    if (!baseline.empty())
      results.chooseBaseline(baseline);
  } catch (const Error &) {
    show();
    throw;
  }
  show();
  return bench::statusWithHealth(results);
}

} // namespace hipshift
