#pragma once

#include "lib/emulator/engine/launch.h"
#include "lib/emulator/races/footprint.h"
#include "lib/emulator/races/shadow.h"

#include <atomic>
#include <set>

namespace hipshift::emulator {

/// Looks for races and for reads of uninitialised memory in one launch, until its share of effort is spent.
class LaunchWatch final : public LaunchObserver {
public:
  explicit LaunchWatch(const Launch &launch);

  std::unique_ptr<GroupObserver> watch(const Context &context) override;
  [[nodiscard]] bool isWatching() const override { return isWatching_; }

  /// Notes how much was watched, and checks the launch against other streams and the host.
  void finish();

  /// What the code from `addRaceReports` calls.
  static HostFunctions hostFunctions();

private:
  class Group;

  [[nodiscard]] Party partyOf(const Touch &touch) const;
  void report(Hazard::Kind kind, bool isShared, std::uintptr_t address, const Touch &first,
              const Touch &second);
  [[nodiscard]] Footprint footprint() const;
  void noteStoredTypes() const;

  const Launch &launch_;
  /// In words that were checked.
  std::int64_t effortAllowed_;
  std::int64_t effort_ = 0;
  std::atomic<bool> isWatching_;
  /// It passes flags, which may order it against other streams and the host in ways that are not followed.
  bool signals_ = false;
  const char *firstLocation_ = nullptr;
  std::vector<Dim3> groupIds_;
  Shadow shadow_;
  std::vector<std::vector<Cell>> spareSharedCells_;
  Handovers handovers_;
  std::set<std::tuple<Hazard::Kind, bool, std::int32_t, std::int32_t>> reported_;
};

} // namespace hipshift::emulator
