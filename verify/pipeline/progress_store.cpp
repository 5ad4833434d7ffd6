#include "verify/pipeline/progress_store.h"

#include "lib/formats/digest.h"
#include "lib/formats/json_file.h"
#include "lib/support/cache.h"
#include "lib/support/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hipshift::pipeline {
namespace {

constexpr int progressFormat = 1;

std::string stampOf(const fs::path &file) {
  std::error_code missing;
  return fmt::format("{} {} {}", file.string(), fs::file_size(file, missing),
                     fs::last_write_time(file, missing).time_since_epoch().count());
}

} // namespace

ProgressStore::ProgressStore(const fs::path &configurationFile)
    : folder_(cacheFolder() / "progress" / formats::digest(fs::canonical(configurationFile).string())) {}

fs::path ProgressStore::fileOf(const std::string &program) const {
  return folder_ / (formats::digest(program) + ".json");
}

std::optional<verify_report::ProgramReport> ProgressStore::find(const std::string &program,
                                                                const std::string &fingerprint) const {
  if (!fs::exists(fileOf(program)))
    return std::nullopt;
  // What is damaged or of another format is simply verified again.
  nlohmann::json saved = nlohmann::json::parse(readFile(fileOf(program)), nullptr, false);
  const bool isCurrent = saved.is_object() && saved["format"] == progressFormat &&
                         saved["fingerprint"] == fingerprint &&
                         saved["result_sha256"] == formats::digest(saved["result"].dump());
  if (!isCurrent || saved["result"]["verdict"] == "inconclusive")
    return std::nullopt;
  return verify_report::ProgramReport::resume(std::move(saved["result"]));
}

void ProgressStore::save(const std::string &fingerprint, const verify_report::ProgramReport &report) const {
  const nlohmann::json stored = nlohmann::json::parse(formats::formatJson(*report.element));
  try {
    writeFile(fileOf(report.name), formats::formatJson({{"format", progressFormat},
                                                        {"fingerprint", fingerprint},
                                                        {"result_sha256", formats::digest(stored.dump())},
                                                        {"result", stored}}));
  } catch (const Error &error) {
    fmt::print(stderr, "hipshift: warning: {} cannot be resumed: {}\n", report.name, error.what());
  }
}

Arguments fileStamps(const fs::path &path, const std::vector<fs::path> &passedOver) {
  if (!fs::is_directory(path))
    return {stampOf(path)};
  Arguments stamps;
  for (fs::recursive_directory_iterator
           entry(fs::canonical(path), fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (entry->path().filename() == ".git" || std::ranges::count(passedOver, entry->path()) > 0)
      entry.disable_recursion_pending();
    else if (!entry->is_directory())
      stamps.push_back(stampOf(entry->path()));
  }
  std::ranges::sort(stamps);
  return stamps;
}

} // namespace hipshift::pipeline
