// An asynchronous copy reads its source when it starts, and lands only when its thread waits for it.

#include "lib/emulator/engine/launch.h"
#include "lib/emulator/isa/ptx/host/host_functions.h"
#include "lib/emulator/settings.h"

#include "lib/emulator/stop.h"
#include <cstring>
#include <deque>
#include <mutex>
#include <vector>

namespace hipshift::emulator::nvidia {
namespace {

struct PendingCopy {
  void *destination;
  std::array<std::byte, 16> data;
  std::uint32_t bytes;
};

/// One thread's groups of copies. The last is not committed yet.
using CopyGroups = std::deque<std::vector<PendingCopy>>;

struct CopiesOfWorkgroups {
  struct OfOne {
    std::pair<std::uint64_t, Dim3> owner;
    std::map<std::uint32_t, CopyGroups> threads;
  };
  std::mutex mutex;
  std::map<const Context *, OfOne> all;
};

CopyGroups &groupsOf(const Context *context, std::uint32_t item) {
  auto &copies = immortal<CopiesOfWorkgroups>();
  const std::scoped_lock lock(copies.mutex);
  CopiesOfWorkgroups::OfOne &own = copies.all[context];
  // A context serves one workgroup after another.
  if (const std::pair owner(context->launch->number, context->groupId); own.owner != owner)
    own = {owner, {}};
  return own.threads.try_emplace(item, 1).first->second;
}

/// Takes back what the kernel has just copied, and leaves bytes that are NaN in every format.
void deferCopy(void *destination, std::uint32_t bytes, const Context *context, std::uint32_t item) {
  PendingCopy copy{destination, {}, bytes};
  std::memcpy(copy.data.data(), destination, bytes);
  std::memset(destination, 0xFF, bytes);
  groupsOf(context, item).back().push_back(copy);
}

void commitCopies(const Context *context, std::uint32_t item) { groupsOf(context, item).emplace_back(); }

void land(std::vector<PendingCopy> &group) {
  for (const PendingCopy &copy : group)
    std::memcpy(copy.destination, copy.data.data(), copy.bytes);
  group.clear();
}

void awaitCopies(std::uint32_t groupsLeft, const Context *context, std::uint32_t item) {
  for (CopyGroups &groups = groupsOf(context, item); groups.size() > groupsLeft + 1; groups.pop_front())
    land(groups.front());
}

void landAllCopies(const Context *context, std::uint32_t item) {
  for (std::vector<PendingCopy> &group : groupsOf(context, item))
    land(group);
}

/// An mbarrier's word. PTX leaves it open, and the instructions know only that the phase is its sign.
struct BarrierWord {
  std::uint64_t pending : 20;
  std::uint64_t expected : 20;
  std::uint64_t bytes : 23;
  std::uint64_t phase : 1;
};

void startBarrier(BarrierWord *word, std::uint32_t count) { *word = {count, count, 0, 0}; }

/// Gives the word as it was. A workgroup has one host thread, so this is one step.
std::uint64_t updateBarrier(BarrierWord *word, std::uint32_t arrivals, std::uint32_t leavers,
                            std::int32_t bytes) {
  const BarrierWord before = *word;
  if (arrivals > before.pending)
    stopAtFault("more threads arrive at a barrier in shared memory than it expects");
  *word = {before.pending - arrivals, before.expected - leavers,
           static_cast<std::uint32_t>(static_cast<std::int32_t>(before.bytes) + bytes), before.phase};
  if (word->pending == 0 && word->bytes == 0)
    *word = {word->expected, word->expected, 0, before.phase == 0 ? 1U : 0U};
  return std::bit_cast<std::uint64_t>(before);
}

std::uint32_t pendingArrivals(std::uint64_t state) { return std::bit_cast<BarrierWord>(state).pending; }

} // namespace

HostFunctions asynchronousFunctions() {
  return {{"emu.ptx.start_barrier", addressOf(startBarrier)},
          {"emu.ptx.update_barrier", addressOf(updateBarrier)},
          {"emu.ptx.pending_arrivals", addressOf(pendingArrivals)},
          {"emu.ptx.defer_copy", addressOf(deferCopy)},
          {"emu.ptx.commit_copies", addressOf(commitCopies)},
          {"emu.ptx.await_copies", addressOf(awaitCopies)},
          {"emu.ptx.land_all_copies", addressOf(landAllCopies)}};
}

} // namespace hipshift::emulator::nvidia
