#include "lib/emulator/races/host_guard.h"

#include "lib/emulator/memory/memory.h"
#include "lib/emulator/observed.h"
#include "lib/emulator/settings.h"

#include <atomic>
#include <csignal>
#include <deque>
#include <mutex>
#include <utility>

#include <sys/mman.h>
#include <ucontext.h>

namespace hipshift::emulator {
namespace {

constexpr std::uintptr_t pageBytes = 4096;
constexpr std::size_t mostRanges = 256;
/// In calls that change the protection, each of which takes some microseconds.
constexpr std::int64_t mostEffort = 100'000;

/// Pages that some work has touched.
struct Range {
  std::uintptr_t begin;
  std::uintptr_t end;
  bool isWritten;
  WorkPointer work;
  std::shared_ptr<const Footprint> footprint;
};

void onFault(int signal, siginfo_t *information, void *machine);

class Guard {
public:
  void add(const Range &range) {
    if (ranges.size() == mostRanges)
      ranges.pop_front();
    ranges.push_back(range);
  }

  void open() {
    if (std::exchange(isClosed_, false))
      for (const Range &range : ranges)
        protect(range.begin, range.end, PROT_READ | PROT_WRITE);
  }

  void close() {
    if (isClosed_ || unfinished > 0 || ranges.empty() || effort > mostEffort)
      return;
    // The program may have put in a handler of its own since the last time.
    struct sigaction own{};
    struct sigaction before{};
    own.sa_sigaction = onFault;
    own.sa_flags = SA_SIGINFO | SA_NODEFER;
    ::sigaction(SIGSEGV, &own, &before);
    if (before.sa_sigaction != onFault)
      programsHandler = before;
    for (const bool written : {false, true})
      for (const Range &range : ranges)
        if (range.isWritten == written)
          protect(range.begin, range.end, written ? PROT_NONE : PROT_READ);
    isClosed_ = true;
  }

  /// Reports the host's access if it is a race, and lets it through.
  void admit(std::uintptr_t address, bool writes) {
    for (const Range &range : ranges)
      if (address >= range.begin && address < range.end && (writes || range.isWritten))
        for (const Footprint::Span &span : range.isWritten ? range.footprint->writes : range.footprint->reads)
          if (address >= span.begin && address < span.end && !span.isAtomic)
            noteObservation([&](Observations &observations) {
              observations.add(
                  {Hazard::Kind::Race,
                   "global",
                   range.footprint->parties[span.party],
                   {writes ? "write" : "read", "the host", "", "before it has waited for that"}});
            });
    const std::uintptr_t page = address / pageBytes * pageBytes;
    protect(page, page + pageBytes, PROT_READ | PROT_WRITE);
  }

  std::mutex mutex;
  std::deque<Range> ranges;
  int unfinished = 0;
  /// The host was let go before some of that work had finished, since it may wait for the host.
  bool hasLetGo = false;
  std::atomic<std::int64_t> effort = 0;
  struct sigaction programsHandler{};

private:
  void protect(std::uintptr_t begin, std::uintptr_t end, int protection) {
    ++effort;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): footprints hold addresses as numbers.
    ::mprotect(reinterpret_cast<void *>(begin), end - begin, protection);
  }

  bool isClosed_ = false;
};

void onFault(int signal, siginfo_t *information, void *machine) {
  constexpr long writeBit = 2;
  auto &guard = immortal<Guard>();
  // Any other fault happens again, and goes to the program.
  if (!Memory::instance().isReserved(information->si_addr)) {
    ::sigaction(signal, &guard.programsHandler, nullptr);
    return;
  }
  const std::scoped_lock lock(guard.mutex);
  guard.admit(reinterpret_cast<std::uintptr_t>(information->si_addr),
              (static_cast<ucontext_t *>(machine)->uc_mcontext.gregs[REG_ERR] & writeBit) != 0);
}

/// Only pages that the span fills, as far as they are the allocation's. A system call fails on a protected
/// page, so one that the program may rightly use must stay open.
std::optional<std::pair<std::uintptr_t, std::uintptr_t>> pagesOf(std::uintptr_t begin, std::uintptr_t end) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): footprints hold addresses as numbers.
  const std::optional<Allocation> allocation = Memory::instance().find(reinterpret_cast<void *>(begin));
  if (!allocation || !allocation->isOnHost() || allocation->kind == MemoryKind::Registered)
    return std::nullopt;
  const bool isToEnd = end >= reinterpret_cast<std::uintptr_t>(allocation->start) + allocation->size;
  const std::uintptr_t first = (begin + pageBytes - 1) / pageBytes * pageBytes;
  const std::uintptr_t last = (end + (isToEnd ? pageBytes - 1 : 0)) / pageBytes * pageBytes;
  return first < last ? std::optional(std::pair(first, last)) : std::nullopt;
}

} // namespace

bool guardsHostMemory() {
  return settings().watchesRaces() && Memory::instance().hasHostMemory() &&
         immortal<Guard>().effort <= mostEffort;
}

void guardHostMemory(const WorkPointer &work, const std::shared_ptr<const Footprint> &footprint) {
  if (!guardsHostMemory())
    return;
  auto &guard = immortal<Guard>();
  const std::scoped_lock lock(guard.mutex);
  for (const std::vector<Footprint::Span> *spans : {&footprint->reads, &footprint->writes})
    for (auto span = spans->begin(); span != spans->end();) {
      const std::uintptr_t begin = span->begin;
      std::uintptr_t end = begin;
      for (; span != spans->end() && span->begin == end; ++span)
        end = span->end;
      if (const auto pages = pagesOf(begin, end))
        guard.add({pages->first, pages->second, spans == &footprint->writes, work, footprint});
    }
}

void releaseHostMemory(const StreamClock &known) {
  auto &guard = immortal<Guard>();
  const std::scoped_lock lock(guard.mutex);
  guard.open();
  std::erase_if(guard.ranges, [&](const Range &range) { return range.work->precedes(known); });
  guard.close();
}

bool openHostMemory() {
  if (!settings().watchesRaces())
    return false;
  auto &guard = immortal<Guard>();
  const std::scoped_lock lock(guard.mutex);
  guard.open();
  guard.hasLetGo = guard.hasLetGo && guard.unfinished > 0;
  ++guard.unfinished;
  const bool holds = !guard.hasLetGo && guardsHostMemory();
  // Holding the host costs about as much as ten of the other calls.
  guard.effort += holds ? 10 : 0;
  return holds;
}

void noteWorkDone() {
  if (!settings().watchesRaces())
    return;
  auto &guard = immortal<Guard>();
  const std::scoped_lock lock(guard.mutex);
  --guard.unfinished;
}

void closeHostMemory() {
  auto &guard = immortal<Guard>();
  const std::scoped_lock lock(guard.mutex);
  guard.hasLetGo = guard.unfinished > 0;
  guard.close();
}

} // namespace hipshift::emulator
