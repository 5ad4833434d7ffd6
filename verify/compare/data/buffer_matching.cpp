#include "verify/compare/data/buffer_matching.h"

#include "lib/support/line_diff.h"
#include "lib/types/signatures.h"

#include <algorithm>
#include <ranges>

namespace hipshift::compare {
namespace {

using trace::Cause;
using trace::Snapshot;
using Buffers = std::vector<const TracedBuffer *>;

/// Thrust and CUB allocate other amounts than their counterparts in ROCm, and fetch at most a count or a sum,
/// or a reduction's struct from within a larger allocation.
bool looksLikeScratch(const TracedBuffer &buffer) {
  const std::uint64_t largestResult = buffer.allocation.bytes > 256 ? 128 : 16;
  return buffer.allocation.memory == trace::Memory::Device && buffer.uses.empty() && !buffer.wasUploaded &&
         std::ranges::all_of(buffer.snapshots, [&](const Snapshot &snapshot) {
           return snapshot.contents.bytes <= largestResult;
         });
}

struct Groups {
  std::map<std::string, Buffers> variables;
  Buffers allocations;
  /// Only that which came back from the device.
  Buffers scratch;
};

Groups groupBuffers(const TracedRun &run, bool usesLibrary) {
  Groups groups;
  for (const TracedBuffer &buffer : run.buffers)
    if (!buffer.allocation.name.empty())
      groups.variables[buffer.allocation.name].push_back(&buffer);
    else if (!usesLibrary || !looksLikeScratch(buffer))
      groups.allocations.push_back(&buffer);
    else if (!buffer.snapshots.empty())
      groups.scratch.push_back(&buffer);
  return groups;
}

std::vector<std::string> keysOf(const Buffers &buffers, const TracedRun &run) {
  std::vector<std::string> keys;
  for (const TracedBuffer *buffer : buffers) {
    const auto own = std::ranges::find_if_not(
        buffer->uses, [&](const Use &use) { return types::isLibraryCall(run.kernels[use.kernel]); });
    const Use use = own == buffer->uses.end() ? Use() : *own;
    const std::string_view kernel = types::kernelName(run.kernels[use.kernel]);
    keys.push_back(fmt::format("{} {} {} {}", buffer->allocation.bytes, kernel.substr(0, kernel.find('<')),
                               use.argument.slot.parameter, buffer->snapshots.empty()));
  }
  return keys;
}

bool haveSameCopies(const TracedBuffer *first, const TracedBuffer *second) {
  const auto bytes = [](const Snapshot &snapshot) { return snapshot.contents.bytes; };
  return std::ranges::equal(first->snapshots, second->snapshots, {}, bytes, bytes);
}

/// A program may swap two buffers each step. If the original copies back one and the port the other, those
/// two are compared.
void followSwaps(const TracedRun &reference, BufferMatches &matches) {
  std::multimap<std::uint64_t, const TracedBuffer *> readByOtherAlone;
  const auto isRead = [](const TracedBuffer &buffer) {
    return std::ranges::count(buffer.snapshots, Cause::Copy, &Snapshot::cause) > 0;
  };
  for (std::size_t index = 0; index < reference.buffers.size(); ++index)
    if (const TracedBuffer *other = matches.counterparts[index];
        other != nullptr && isRead(*other) && !isRead(reference.buffers[index]))
      readByOtherAlone.emplace(other->allocation.bytes, other);
  for (std::size_t index = 0; index < reference.buffers.size(); ++index) {
    const TracedBuffer *&other = matches.counterparts[index];
    if (other == nullptr || isRead(*other) || !isRead(reference.buffers[index]))
      continue;
    const auto [first, end] = readByOtherAlone.equal_range(other->allocation.bytes);
    if (first != end) {
      other = first->second;
      readByOtherAlone.erase(first);
    }
  }
}

} // namespace

BufferMatches matchBuffers(const TracedRun &reference, const TracedRun &other) {
  const bool usesLibrary = std::ranges::any_of(reference.kernels, types::isLibraryKernel) ||
                           std::ranges::any_of(other.kernels, types::isLibraryKernel);
  const Groups left = groupBuffers(reference, usesLibrary);
  const Groups right = groupBuffers(other, usesLibrary);
  BufferMatches matches{
      Buffers(reference.buffers.size()), std::vector<bool>(reference.buffers.size()), 0, {}};
  const auto cameBack = [](const TracedBuffer &buffer) { return !buffer.snapshots.empty(); };
  matches.extra = std::ranges::count_if(other.buffers, cameBack);
  const auto pair = [&](const TracedBuffer *first, const TracedBuffer *second) {
    matches.counterparts[first - reference.buffers.data()] = second;
    matches.addresses.add(first->allocation.address, second->allocation.address, first->allocation.bytes);
    matches.extra -= cameBack(*second) ? 1 : 0;
  };
  const auto pairInOrder = [&](const Buffers &first, const Buffers &second) {
    for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index)
      pair(first[index], second[index]);
  };

  for (const auto &[name, buffers] : left.variables)
    if (const auto found = right.variables.find(name); found != right.variables.end())
      pairInOrder(buffers, found->second);

  // Where the sizes agree the order decides, so that a port which passes the wrong buffer is caught.
  const auto bytes = [](const TracedBuffer *buffer) { return buffer->allocation.bytes; };
  if (std::ranges::equal(left.allocations, right.allocations, {}, bytes, bytes))
    pairInOrder(left.allocations, right.allocations);
  else
    for (const auto &[first, second] :
         alignLines(keysOf(left.allocations, reference), keysOf(right.allocations, other)))
      if (first && second)
        pair(left.allocations[*first], right.allocations[*second]);

  for (const TracedBuffer *buffer : left.scratch)
    matches.isScratch[buffer - reference.buffers.data()] = true;
  if (std::ranges::equal(left.scratch, right.scratch, haveSameCopies))
    pairInOrder(left.scratch, right.scratch);
  else
    matches.extra -= right.scratch.size();
  followSwaps(reference, matches);
  return matches;
}

std::vector<const Snapshot *> matchSnapshots(const TracedBuffer &reference, const TracedBuffer &other,
                                             bool isScratch) {
  using Key = std::tuple<Cause, std::uint64_t, std::uint64_t>;
  const auto byKey = [isScratch](const TracedBuffer &buffer) {
    std::map<Key, const Snapshot *> snapshots;
    std::map<std::uint64_t, std::uint64_t> copiesAt;
    // Calls of libraries do not count as writes, so several launches can have one count.
    std::map<std::uint64_t, std::uint64_t> launchesAt;
    for (const Snapshot &snapshot : buffer.snapshots) {
      const std::uint64_t offset = isScratch ? 0 : snapshot.region.offset;
      snapshots[{snapshot.cause, snapshot.cause == Cause::Launch ? launchesAt[snapshot.writes]++ : offset,
                 snapshot.cause == Cause::Copy ? copiesAt[offset]++ : snapshot.writes}] = &snapshot;
    }
    return snapshots;
  };
  std::vector<const Snapshot *> matched(reference.snapshots.size());
  const std::map<Key, const Snapshot *> others = byKey(other);
  for (const auto &[key, snapshot] : byKey(reference))
    if (const auto found = others.find(key); found != others.end())
      matched[snapshot - reference.snapshots.data()] = found->second;

  // What the host sees in the end must agree, however many launches led to it.
  const auto lastSeen = [](const TracedBuffer &buffer) {
    const auto backwards = std::views::reverse(buffer.snapshots);
    const auto found = std::ranges::find(backwards, Cause::Synchronisation, &Snapshot::cause);
    return found != backwards.end() ? &*found : nullptr;
  };
  if (const Snapshot *last = lastSeen(reference))
    matched[last - reference.snapshots.data()] = lastSeen(other);
  return matched;
}

} // namespace hipshift::compare
