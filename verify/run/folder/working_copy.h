#pragma once

#include "verify/run/folder/folder_plan.h"

namespace hipshift::run {

/// A temporary copy of a program's folder for its runs, each of which finds it as the first did.
class WorkingCopy {
public:
  explicit WorkingCopy(FolderPlan plan) : plan_(std::move(plan)) {}

  [[nodiscard]] fs::path path() const { return holder_.path() / "work"; }

  /// Makes the copy, or takes back what a run did to it. Only what has changed is copied again.
  void refresh();
  /// Makes what the copy holds now the state that `refresh` brings back.
  void keepAsItIs(const LinkRules &links);

private:
  using Stamp = std::tuple<fs::file_type, fs::perms, std::uintmax_t, fs::file_time_type, fs::path>;

  static Stamp stampOf(const fs::path &path);
  void removeChanged(const fs::path &relative, std::set<fs::path> &intact) const;

  FolderPlan plan_;
  TemporaryFolder holder_;
  std::optional<TemporaryFolder> kept_;
  std::map<fs::path, Stamp> stamps_;
};

} // namespace hipshift::run
