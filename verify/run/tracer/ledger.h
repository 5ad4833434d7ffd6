#pragma once

#include "verify/run/tracer/call.h"
#include "verify/run/tracer/copies.h"
#include "verify/run/tracer/kernels.h"

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

namespace hipshift::run::tracer {

/// Knows the program's allocations and which launch last could have written each, and records what comes
/// back from them. It never waits for the device while it holds its lock.
class Ledger {
public:
  /// A pitched allocation has `pitch` and `rowBytes`, and its `bytes` count the padding.
  void allocated(trace::Memory memory, const void *start, std::size_t bytes, std::size_t pitch = 0,
                 std::size_t rowBytes = 0);
  void freeing(const Call &call, const void *start, std::optional<Stream> stream = {});
  void resetting(const Call &call);

  void addVariable(const void *symbol, const char *name, std::size_t bytes);
  /// The runtime stores the variable's address in `*address` when it is first used.
  void addManagedVariable(void *const *address, const char *name, std::size_t bytes);
  /// `alias` is the device's address for a variable's symbol, or for pinned memory.
  void addAlias(const void *alias, const void *known);

  /// A copy with a stream is asynchronous.
  void copied(const Call &call, const Copy &copy, std::optional<Stream> stream = {});
  /// Comes before the launch, while its inputs are as the host left them.
  void launching(const Call &call, const KernelCall &launch);
  void launched(const Call &call, Stream stream, const KernelCall &launch, bool isInGraph = false);

  void recordedEvent(const Call &call, const void *event, Stream stream);
  void waitedForEvent(const void *event);
  void waitedForStream(Stream stream, int device);
  void waitedForDevice(int device);

  /// Says, once, that results pass through something that is not recorded.
  void missed(const std::string &what);

private:
  /// Default streams share a handle, so they are told apart by device and thread.
  struct Queue {
    Stream stream = nullptr;
    int device = 0;
    std::uint32_t thread = 0;

    static Queue of(Stream stream, int device);
    [[nodiscard]] bool isSameAs(const Queue &other) const;
    auto operator<=>(const Queue &) const = default;
  };

  /// Unfinished work, by the sequence of the last in each queue.
  using Pending = std::map<Queue, std::uint64_t>;

  struct Buffer {
    /// Its id is 0 until it is in the trace. Variables and pinned memory get there when they are first used.
    trace::Allocation allocation;
    const char *start = nullptr;
    std::size_t bytes = 0;
    std::size_t pitch = 0;
    trace::Dispatch writer{};
    trace::Argument through{};
    std::uint64_t writes = 0;
    /// If this is set, only the kernels that get the buffer as an argument count as its writers.
    bool wasArgument = false;
    bool wasRecorded = false;
    std::set<std::uint32_t> sources{};
    std::vector<const void *> aliases{};
    /// For memory that the host reads directly: the work that may write it.
    Pending pending{};
    /// How many of the program's own launches `writes` has taken in, of those that did not get the buffer.
    std::uint64_t launchesCounted = 0;
    /// The sequence up to which `pending` has taken in such launches.
    std::uint64_t sequenceCounted = 0;

    [[nodiscard]] bool isShared() const {
      return allocation.memory == trace::Memory::Managed || allocation.memory == trace::Memory::Mapped;
    }
    /// Kernels reach a variable by its name, and other memory through stored pointers.
    [[nodiscard]] bool isReachedByAll() const { return !wasArgument || !allocation.name.empty(); }
    [[nodiscard]] Triple extent() const;
    [[nodiscard]] std::uint64_t withoutPadding(std::size_t offset) const;
  };

  struct Place {
    std::shared_ptr<Buffer> buffer{};
    std::size_t offset = 0;
  };

  struct ManagedVariable {
    void *const *address;
    std::string name;
    std::size_t bytes;
  };

  std::shared_ptr<Buffer> add(trace::Memory memory, const void *start, std::size_t bytes,
                              std::string name = {});
  void announce(Buffer &buffer);
  void findManagedVariables();
  Place find(const void *address, std::size_t offset = 0);
  trace::Snapshot snapshotOf(Buffer &buffer, trace::Cause cause);
  void recordShared(Buffer &buffer);
  void recordCopy(const Call &call, Copy copy, const Place &from, bool isPinned, std::optional<Stream> stream,
                  std::unique_lock<std::mutex> &lock);
  void noteTransfer(Buffer &to, Buffer *from);
  void noteUpload(const Call &call, Buffer &to, const Copy::End &rows, Triple extent,
                  std::optional<Stream> stream);
  /// Gives a shared buffer the launches that may have written it without having it as an argument. A launch
  /// does not visit every buffer, since there may be many of both.
  void catchUp(Buffer &buffer);
  void markPending(Buffer &buffer, const Queue &queue, std::uint64_t sequence);
  /// Whether to look now at the buffers that were no arguments. With many, not every wait does.
  bool visitsAll();
  void visitAll();
  /// At the end, for the waits that did not.
  void recordPassedOver();
  /// Forgets the pending work for which `isDone` holds, and records the buffers that then have none.
  void settle(const std::function<bool(const Queue &, std::uint64_t sequence)> &isDone);

  std::mutex mutex_;
  std::map<const void *, std::shared_ptr<Buffer>> byAddress_;
  /// Variables by their symbols, and memory of unknown origin by the address that it was copied from.
  std::map<const void *, std::shared_ptr<Buffer>> byHandle_;
  /// The announced buffers that the host reads directly, by id.
  std::map<std::uint32_t, std::shared_ptr<Buffer>> shared_;
  /// Those of them that have pending work.
  std::set<std::uint32_t> waiting_;
  /// The launches that not every shared buffer has been given yet: the program's own, and the libraries'.
  Pending ownLaunches_;
  Pending libraryLaunches_;
  /// Of those, what the host has waited for.
  Pending finishedLaunches_;
  std::uint64_t ownLaunchCount_ = 0;
  std::uint64_t waitsPassedOver_ = 0;
  std::uint64_t uploads_ = 0;
  std::vector<ManagedVariable> managedVariables_;
  std::map<const std::string *, std::uint32_t> kernelIds_;
  std::map<const void *, std::pair<Queue, std::uint64_t>> events_;
  std::set<std::string> missed_;
  trace::Dispatch lastLaunch_;
  trace::Dispatch lastLibraryLaunch_;
  std::uint32_t allocations_ = 0;
  std::uint64_t snapshots_ = 0;
  std::uint64_t sequence_ = 0;
};

inline Ledger &ledger() { return immortal<Ledger>(); }

} // namespace hipshift::run::tracer
