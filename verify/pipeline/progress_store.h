#pragma once

#include "verify/report/result_json.h"

namespace hipshift::pipeline {

/// The last result of each program of one configuration, kept in the cache so that a verification can be
/// resumed.
class ProgressStore {
public:
  explicit ProgressStore(const fs::path &configurationFile);

  /// A result that was saved with this fingerprint and passed or failed; otherwise nothing.
  [[nodiscard]] std::optional<verify_report::ProgramReport> find(const std::string &program,
                                                                 const std::string &fingerprint) const;
  void save(const std::string &fingerprint, const verify_report::ProgramReport &report) const;

private:
  [[nodiscard]] fs::path fileOf(const std::string &program) const;

  fs::path folder_;
};

/// The name, size and time of every file at or below `path`, save those in `passedOver` and in .git.
Arguments fileStamps(const fs::path &path, const std::vector<fs::path> &passedOver);

} // namespace hipshift::pipeline
