#include "verify/bench/collection.h"

#include "lib/support/error.h"
#include "verify/bench/report.h"
#include "verify/bench/runs.h"

#include <algorithm>
#include <set>

namespace hipshift::bench {
namespace {

using record::Record;

/// Of a record itself, a folder of records, or a report or bundle that holds such a folder.
std::set<fs::path> recordFilesIn(const fs::path &given) {
  if (!fs::is_directory(given))
    return {given};
  std::set<fs::path> files;
  const fs::path inside = given / recordsFolder;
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
  return folder.filename() == recordsFolder ? folder.parent_path() : folder;
}

void addEarlierRecords(const Request &request, Results &results) {
  std::vector<fs::path> files;
  for (const fs::path &given : request.from)
    std::ranges::copy(recordFilesIn(given), std::back_inserter(files));
  for (const fs::path &file : files) {
    const fs::path source = sourceOf(file);
    const bool sharesName = std::ranges::any_of(files, [&](const fs::path &other) {
      return sourceOf(other) != source && sourceOf(other).filename() == source.filename();
    });
    const Record record = record::readRecord(file);
    try {
      if (request.benchmarks.empty() || std::ranges::count(request.benchmarks, record.job.program) > 0)
        results.add(record, sharesName ? source : source.filename());
    } catch (const Error &error) {
      throw badInput("{}: {}", file.string(), error.what());
    }
  }
}

std::string fileNameOf(const Record &record) {
  return recordName(record.job.program, record.job.target, record.machine);
}

/// A record under another name, or another file under a record's name, is the user's.
bool isKeptRecord(const fs::path &file) {
  try {
    const Record record = record::readRecord(file);
    return file.filename() == fileNameOf(record) &&
           std::ranges::count(suite, record.job.program, &Benchmark::name) > 0;
  } catch (const Error &) {
    return false;
  }
}

/// Records that an earlier run left would be merged with these, so they go.
void keepRecords(const std::vector<Record> &records, const fs::path &folder) {
  std::set<fs::path> written;
  for (const Record &record : records)
    record::writeRecord(*written.insert(folder / fileNameOf(record)).first, record);
  for (const fs::path &file : recordFilesIn(folder))
    if (!written.contains(file) && isKeptRecord(file))
      fs::remove(file);
}

} // namespace

Results collectResults(const Request &request) {
  Results results;
  addEarlierRecords(request, results);
  if (!request.report.empty())
    reportFolder(request.report);
  if (request.from.empty() || !request.targets.empty()) {
    for (const fs::path &earlier : request.from)
      if (!request.report.empty() &&
          sourceOf(*recordFilesIn(earlier).begin()) ==
              fs::weakly_canonical(fs::absolute(request.report / "x")).parent_path())
        throw badInput("the new records would replace those of {}; choose another folder for --report",
                       earlier.string());
    const std::vector<Record> records = runBenchmarks(request);
    if (!request.report.empty())
      keepRecords(records, request.report / recordsFolder);
    for (const Record &record : records)
      results.add(record, "");
  }
  return results;
}

} // namespace hipshift::bench
