#include "lib/emulator/races/thread_order.h"

#include "lib/emulator/engine/observer.h"
#include "lib/emulator/races/access_flags.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace hipshift::emulator {

void Knowledge::add(std::uint32_t flag, std::uint32_t releases) {
  constexpr std::size_t mostFlags = 64;
  const auto place = std::ranges::lower_bound(known, std::pair(flag, 0U));
  if (place != known.end() && place->first == flag)
    place->second = std::max(place->second, releases);
  else if (known.size() < mostFlags)
    known.emplace(place, flag, releases);
  else
    isEverything = true;
}

void Knowledge::add(const Knowledge &other) {
  isEverything |= other.isEverything;
  for (const auto &[flag, releases] : other.known)
    if (!isEverything)
      add(flag, releases);
}

void Handovers::release(std::uintptr_t address, std::uint32_t scope, Release release,
                        const Knowledge &inherited) {
  const auto [entry, isNew] = numbers_.try_emplace({address, scope}, flags_.size());
  Flag &flag = isNew ? flags_.emplace_back() : flags_[entry->second];
  flag.inherited.add(inherited);
  std::vector<Release> &ofGroup = flag.byGroup[release.group];
  const auto keyOf = [](const Release &of) { return std::tuple(of.wave, of.ofGroup, of.ofWave); };
  if (ofGroup.empty() || keyOf(ofGroup.back()) != keyOf(release)) {
    release.position = flag.releases++;
    ofGroup.push_back(release);
  }
}

bool Handovers::acquire(std::uintptr_t address, std::uint32_t scope, Knowledge &into) const {
  const auto found = numbers_.find({address, scope});
  if (found == numbers_.end())
    return false;
  into.add(flags_[found->second].inherited);
  into.add(found->second, flags_[found->second].releases);
  return true;
}

bool Handovers::covers(const Knowledge &knowledge, const Moment &earlier, unsigned wave) const {
  constexpr unsigned mostTried = 256;
  for (const auto &[number, count] : knowledge.known) {
    const auto found = flags_[number].byGroup.find(earlier.group);
    if (found == flags_[number].byGroup.end())
      continue;
    const std::vector<Release> &releases = found->second;
    auto release = std::ranges::lower_bound(releases, count, {}, &Release::position);
    for (unsigned tried = 0; release != releases.begin(); ++tried) {
      --release;
      if (tried == mostTried ||
          earlier.time <
              (release->wave == wave ? std::max(release->ofWave, release->ofGroup) : release->ofGroup))
        return true;
    }
  }
  return knowledge.isEverything;
}

ThreadOrder::ThreadOrder(Handovers &handovers, std::uint32_t group, std::uint32_t items, unsigned waveWidth)
    : handovers_(handovers), group_(group), widthBits_(std::countr_zero(waveWidth)),
      waves_((items + waveWidth - 1) / waveWidth) {}

bool ThreadOrder::precedes(const Moment &earlier, std::uint16_t item) const {
  const Wave &wave = waves_[waveOf(item)];
  const unsigned other = waveOf(earlier.item);
  if (earlier.group == group_ && other == waveOf(item)) {
    const auto lastMet = [&](std::uint16_t of) {
      return wave.lanesMet.empty() ? 0 : wave.lanesMet[of - (other << widthBits_)];
    };
    if (earlier.time < std::max(wave.met, std::min(lastMet(item), lastMet(earlier.item))))
      return true;
  } else if (earlier.group == group_ && !wave.wavesMet.empty() && earlier.time < wave.wavesMet[other]) {
    return true;
  }
  return plainlyPrecedes(earlier, item) || handovers_.covers(wave.knowledge, earlier, other);
}

void ThreadOrder::passBarrier(std::uint64_t waves) {
  ++time_;
  const auto forEachMember = [&](auto visit) {
    forEachLane(waves & everyone >> (64 - waves_.size()), [&](unsigned wave) { visit(waves_[wave], wave); });
  };
  if (!handovers_.isEmpty()) {
    Knowledge shared;
    forEachMember([&](Wave &wave, unsigned) {
      shared.add(wave.knowledge);
      shared.add(std::exchange(wave.lockedInGroup, {}));
      shared.add(std::exchange(wave.lockedInDevice, {}));
    });
    forEachMember([&](Wave &wave, unsigned) { wave.knowledge = shared; });
  }
  if (waves == everyone) {
    barrier_ = time_;
    fencedBarrier_ = std::exchange(wasFenced_, false) ? time_ : fencedBarrier_;
    return;
  }
  std::vector<GroupTime> met(waves_.size());
  forEachMember([&](Wave &wave, unsigned index) {
    wave.met = met[index] = time_;
    for (std::size_t other = 0; other < wave.wavesMet.size(); ++other)
      met[other] = std::max(met[other], wave.wavesMet[other]);
  });
  forEachMember([&](Wave &wave, unsigned) { wave.wavesMet = met; });
}

void ThreadOrder::meet(unsigned wave, std::uint64_t lanes) {
  ++time_;
  if (lanes == everyone) {
    waves_[wave].met = time_;
    return;
  }
  waves_[wave].lanesMet.resize(std::size_t{1} << widthBits_);
  forEachLane(lanes, [&](unsigned lane) { waves_[wave].lanesMet[lane] = time_; });
}

void ThreadOrder::fence(std::uint16_t item, std::uint32_t flags) {
  Wave &wave = waves_[waveOf(item)];
  const bool isWide = (flags & access::WithinGroup) == 0;
  if ((flags & access::Acquires) != 0) {
    wave.knowledge.add(wave.lockedInGroup);
    if (isWide)
      wave.knowledge.add(wave.lockedInDevice);
  }
  if ((flags & access::Releases) == 0)
    return;
  wave.groupFence = {++time_, barrier_};
  if (isWide) {
    wave.deviceFence = wave.groupFence;
    wasFenced_ = true;
  }
}

void ThreadOrder::takeOver(std::uint16_t item, std::uintptr_t address, std::uint32_t flags) {
  if (handovers_.isEmpty() || (flags & access::Reads) == 0 ||
      (flags & (access::IsUsed | access::Acquires)) == 0)
    return;
  // CUDA's own pattern has no fence after a flag is read, and has one after a lock is taken.
  const bool awaitsFence = (flags & (access::Compares | access::Acquires)) == access::Compares;
  Wave &wave = waves_[waveOf(item)];
  handovers_.wasAcquired |=
      handovers_.acquire(address, group_, awaitsFence ? wave.lockedInGroup : wave.knowledge);
  handovers_.wasAcquired |=
      handovers_.acquire(address, 0, awaitsFence ? wave.lockedInDevice : wave.knowledge);
}

void ThreadOrder::handOver(std::uint16_t item, std::uintptr_t address, std::uint32_t flags) {
  if ((flags & access::Writes) == 0)
    return;
  if ((flags & access::Releases) != 0)
    fence(item, flags & ~access::Acquires);
  const unsigned index = waveOf(item);
  const Wave &wave = waves_[index];
  if (wave.groupFence.time > barrier_)
    handovers_.release(address, group_, {group_, index, 0, wave.groupFence.time}, wave.knowledge);
  if (wave.deviceFence.time != 0 || fencedBarrier_ != 0)
    handovers_.release(
        address, 0,
        {group_, index, std::max(wave.deviceFence.barrier, fencedBarrier_), wave.deviceFence.time},
        wave.knowledge);
}

} // namespace hipshift::emulator
