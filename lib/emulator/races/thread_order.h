#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

// Which accesses of one launch happen before which: through barriers, meetings of lanes, and data that is
// handed over by a fence and a flag or lock. Where it would cost too much to know, two accesses count as
// ordered, so that a race may be missed, but is never reported falsely.
namespace hipshift::emulator {

/// Each group counts its own barriers, meetings and fences.
using GroupTime = std::uint32_t;

/// Who made an access, and when.
struct Moment {
  /// Counts the launch's groups from 1; 0 is no access.
  std::uint32_t group = 0;
  GroupTime time = 0;
  std::uint16_t item = 0;
};

/// The first so many releases of some flags, by the flag's number.
class Knowledge {
public:
  void add(std::uint32_t flag, std::uint32_t releases);
  void add(const Knowledge &other);

  [[nodiscard]] bool isEmpty() const { return known.empty() && !isEverything; }

  std::vector<std::pair<std::uint32_t, std::uint32_t>> known;
  /// There were too many flags to keep.
  bool isEverything = false;
};

/// The releases that each flag or lock has carried.
class Handovers {
public:
  /// Hands over what the whole group did before `ofGroup`, and what one wavefront did before `ofWave`.
  struct Release {
    std::uint32_t group = 0;
    unsigned wave = 0;
    GroupTime ofGroup = 0;
    GroupTime ofWave = 0;
    std::uint32_t position = 0;
  };

  /// `scope` is the only group that can take it over, or 0 for all.
  void release(std::uintptr_t address, std::uint32_t scope, Release release, const Knowledge &inherited);
  /// Says whether there was anything.
  bool acquire(std::uintptr_t address, std::uint32_t scope, Knowledge &into) const;
  [[nodiscard]] bool covers(const Knowledge &knowledge, const Moment &earlier, unsigned wave) const;

  [[nodiscard]] bool isEmpty() const { return flags_.empty(); }

  bool wasAcquired = false;

private:
  struct Flag {
    std::uint32_t releases = 0;
    std::unordered_map<std::uint32_t, std::vector<Release>> byGroup;
    Knowledge inherited;
  };

  std::map<std::pair<std::uintptr_t, std::uint32_t>, std::uint32_t> numbers_;
  std::vector<Flag> flags_;
};

/// What the threads of one group know to have happened.
class ThreadOrder {
public:
  ThreadOrder(Handovers &handovers, std::uint32_t group, std::uint32_t items, unsigned waveWidth);

  [[nodiscard]] Moment now(std::uint16_t item) const { return {group_, time_, item}; }

  /// By program order or a barrier of the whole group.
  [[nodiscard]] bool plainlyPrecedes(const Moment &earlier, std::uint16_t item) const {
    return earlier.group == group_ && (earlier.item == item || earlier.time < barrier_);
  }
  [[nodiscard]] bool precedes(const Moment &earlier, std::uint16_t item) const;

  void passBarrier(std::uint64_t waves);
  void meet(unsigned wave, std::uint64_t lanes);
  /// The flags are those of access_flags.h.
  void fence(std::uint16_t item, std::uint32_t flags);
  /// For an atomic or volatile access, before and after it is checked.
  void takeOver(std::uint16_t item, std::uintptr_t address, std::uint32_t flags);
  void handOver(std::uint16_t item, std::uintptr_t address, std::uint32_t flags);

private:
  /// A fence orders all that its wavefront has done, as the hardware's does.
  struct Fence {
    GroupTime time = 0;
    GroupTime barrier = 0;
  };

  struct Wave {
    /// When all its lanes last met, and when each last met some.
    GroupTime met = 0;
    std::vector<GroupTime> lanesMet;
    /// When it last shared a barrier with each wavefront, for barriers that not all take part in.
    std::vector<GroupTime> wavesMet;
    Fence groupFence;
    Fence deviceFence;
    Knowledge knowledge;
    /// What came with a lock, and counts once a fence of that scope follows.
    Knowledge lockedInGroup;
    Knowledge lockedInDevice;
  };

  [[nodiscard]] unsigned waveOf(std::uint16_t item) const { return item >> widthBits_; }

  Handovers &handovers_;
  std::uint32_t group_;
  unsigned widthBits_;
  GroupTime time_ = 0;
  GroupTime barrier_ = 0;
  /// The last barrier that a device-wide fence came before. Any thread can then publish the group's work.
  GroupTime fencedBarrier_ = 0;
  bool wasFenced_ = false;
  std::vector<Wave> waves_;
};

} // namespace hipshift::emulator
