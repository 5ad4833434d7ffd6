// NCCL and RCCL, which have the same names, between the devices of one process.

#include "lib/emulator/libraries/collectives/exchange.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#include <nccl.h>
#else
#include <rccl/rccl.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstring>
#include <fmt/format.h>
#include <numeric>
#include <ranges>
#include <unistd.h>

namespace hipshift::emulator::libraries {

template <> struct Statuses<ncclResult_t> {
  static constexpr std::array forReasons = {ncclInvalidArgument, ncclInvalidArgument, ncclInvalidUsage,
                                            ncclInvalidArgument, ncclUnhandledCudaError};
};

namespace collectives {
namespace {

using Rank = const Held<Communicator> &;

struct Identity {
  pid_t process;
  int number;
};

thread_local int openGroups = 0;
thread_local std::vector<Exchange> grouped;

void makeIdentity(ncclUniqueId *id) {
  static std::atomic<int> made = 0;
  const Identity identity{::getpid(), ++made};
  give(id, ncclUniqueId{});
  std::memcpy(id->internal, &identity, sizeof identity);
}

void join(ncclComm_t *handle, const std::shared_ptr<Clique> &clique, int rank, int device) {
  const std::scoped_lock lock(clique->mutex);
  require(std::ranges::count(std::views::values(clique->devices), device) == 0 &&
              clique->devices.emplace(rank, device).second,
          Why::NotSupported);
  auto &communicator = create<Communicator>(handle);
  std::tie(communicator.clique, communicator.rank, communicator.device) = std::tie(clique, rank, device);
}

void initialiseRank(ncclComm_t *handle, int size, ncclUniqueId id, int rank,
                    const void * /*settings*/ = nullptr) {
  static auto &cliques = *new std::map<int, std::shared_ptr<Clique>>;
  static std::mutex mutex;
  require(rank >= 0 && rank < size);
  Identity identity{};
  std::memcpy(&identity, id.internal, sizeof identity);
  if (identity.process != ::getpid())
    lack("collectives between processes");
  int device = 0;
  requireSuccess(GPU(GetDevice)(&device));
  const std::scoped_lock lock(mutex);
  join(handle, cliques.try_emplace(identity.number, std::make_shared<Clique>(size)).first->second, rank,
       device);
}

void initialiseAll(ncclComm_t *handles, int size, const int *devices) {
  int present = 0;
  requireSuccess(GPU(GetDeviceCount)(&present));
  require(size > 0 && handles != nullptr);
  const auto clique = std::make_shared<Clique>(size);
  for (int rank = 0; rank < size; ++rank) {
    const int device = devices != nullptr ? devices[rank] : rank;
    require(device >= 0 && device < present, Why::Failed);
    join(handles + rank, clique, rank, device);
  }
}

void endGroup() {
  require(openGroups > 0, Why::NotSupported);
  if (--openGroups == 0)
    start(std::exchange(grouped, {}));
}

Element elementOf(ncclDataType_t type) {
  using enum Element;
  constexpr std::array types = {Int8, UInt8, Int32, UInt32, Int64, UInt64, Half, Float, Double, BFloat16};
  require(type >= 0 && type < ncclNumTypes);
  if (type >= std::ssize(types))
    lack("collectives of 8-bit floats");
  return types.at(type);
}

template <class T> T combined(ncclRedOp_t operation, T left, T right) {
  return operation == ncclProd  ? left * right
         : operation == ncclMax ? std::max(left, right)
         : operation == ncclMin ? std::min(left, right)
                                : left + right;
}

template <class T>
void reduceWhole(ncclRedOp_t operation, const std::vector<Data> &terms, const Data &result, Index count) {
  for (Index at = 0; at < count; ++at) {
    // Sums and products wrap round. NOLINTBEGIN(bugprone-signed-char-misuse): these are numbers, not letters.
    __extension__ __int128 value = static_cast<const T *>(terms.front().start)[at];
    for (const Data &term : terms | std::views::drop(1))
      value =
          static_cast<T>(combined<decltype(value)>(operation, value, static_cast<const T *>(term.start)[at]));
    // NOLINTEND(bugprone-signed-char-misuse)
    static_cast<T *>(result.start)[at] =
        static_cast<T>(operation == ncclAvg ? value / std::ssize(terms) : value);
  }
}

void reduce(ncclRedOp_t operation, const std::vector<Data> &terms, const Data &result, Index count) {
  // The integers are the first elements, in this order.
  constexpr std::array wholes = {reduceWhole<std::int8_t>,  reduceWhole<std::uint8_t>,
                                 reduceWhole<std::int32_t>, reduceWhole<std::uint32_t>,
                                 reduceWhole<std::int64_t>, reduceWhole<std::uint64_t>};
  if (result.type < Element::Half)
    return wholes.at(static_cast<std::size_t>(result.type))(operation, terms, result, count);
  for (Index at = 0; at < count; ++at) {
    double value = terms.front().get(at).real;
    for (const Data &term : terms | std::views::drop(1))
      value = combined(operation, value, term.get(at).real);
    result.set(at, {operation == ncclAvg ? value / static_cast<double>(terms.size()) : value});
  }
}

/// Who sends or receives: one rank, or all of them.
constexpr int everyRank = -2;

struct Pattern {
  int from = everyRank;
  int to = everyRank;
  /// Whether each receiver gets another part of the input.
  bool divides = false;
  /// Without one, the parts are laid side by side.
  std::optional<ncclRedOp_t> reduction{};
  bool isCollective = true;
};

void exchange(const void *input, void *output, Index count, ncclDataType_t dataType, Rank own, Stream stream,
              const Pattern &pattern) {
  const int size = own->clique->size;
  const Element type = elementOf(dataType);
  require(pattern.reduction.value_or(ncclSum) >= 0 && pattern.reduction.value_or(ncclSum) < ncclNumOps);
  const auto ranksIn = [&](int wanted, int needed) {
    require(wanted == everyRank || (wanted >= 0 && wanted < size));
    std::vector<int> ranks(needed != everyRank && needed != own->rank ? 0 : wanted == everyRank ? size : 1);
    std::iota(ranks.begin(), ranks.end(), std::max(wanted, 0));
    return ranks;
  };
  const std::vector<int> receivers =
      ranksIn(pattern.to, input != nullptr || pattern.isCollective ? pattern.from : -1);
  const std::vector<int> senders =
      ranksIn(pattern.from, output != nullptr || pattern.isCollective ? pattern.to : -1);
  const auto reach = [&](const std::vector<int> &ranks, bool isDivided) {
    return Shape{count * std::min<Index>(std::ssize(ranks), isDivided ? size : 1)};
  };
  const Array result(output, type);
  Exchange part{*own,
                stream,
                fmt::format("{} of {} {}s", pattern.isCollective ? Entry::current().name : "ncclSend/Recv",
                            count, spellingOf(type)),
                pattern.isCollective,
                in("the input", Array(input, type), reach(receivers, pattern.divides)),
                out("the output", result, reach(senders, !pattern.reduction)),
                {},
                senders,
                [result, count, reduction = pattern.reduction](const std::vector<Data> &received) {
                  if (reduction)
                    return reduce(*reduction, received, result, count);
                  for (Index at = 0; at < std::ssize(received); ++at)
                    (result + at * count).unpack(received[at], {count});
                }};
  for (const int receiver : receivers)
    part.sends.emplace_back(receiver, pattern.divides ? receiver * count : 0, count);
  if (openGroups > 0)
    grouped.push_back(std::move(part));
  else
    start({part});
}

using Type = ncclDataType_t;

void allReduce(const void *input, void *output, Index count, Type type, ncclRedOp_t operation, Rank own,
               Stream stream) {
  exchange(input, output, count, type, own, stream, {.reduction = operation});
}
void reduceTo(const void *input, void *output, Index count, Type type, ncclRedOp_t operation, int root,
              Rank own, Stream stream) {
  exchange(input, output, count, type, own, stream, {.to = root, .reduction = operation});
}
void reduceScatter(const void *input, void *output, Index count, Type type, ncclRedOp_t operation, Rank own,
                   Stream stream) {
  exchange(input, output, count, type, own, stream, {.divides = true, .reduction = operation});
}
void broadcast(const void *input, void *output, Index count, Type type, int root, Rank own, Stream stream) {
  exchange(input, output, count, type, own, stream, {.from = root});
}
void broadcastInPlace(void *buffer, auto... rest) { broadcast(buffer, buffer, rest...); }
void allGather(const void *input, void *output, Index count, Type type, Rank own, Stream stream) {
  exchange(input, output, count, type, own, stream, {});
}
void sendTo(const void *input, Index count, Type type, int peer, Rank own, Stream stream) {
  exchange(input, nullptr, count, type, own, stream, {.from = own->rank, .to = peer, .isCollective = false});
}
void receiveFrom(void *output, Index count, Type type, int peer, Rank own, Stream stream) {
  exchange(nullptr, output, count, type, own, stream, {.from = peer, .to = own->rank, .isCollective = false});
}

} // namespace

// clang-format off
EXPORT_SYMBOL(ncclGetVersion, [](int *version) { give(version, NCCL_VERSION_CODE); })
EXPORT_SYMBOL(ncclGetUniqueId, makeIdentity)
EXPORT_SYMBOL(ncclCommInitRank, initialiseRank)
EXPORT_SYMBOL(ncclCommInitRankConfig, initialiseRank)
EXPORT_SYMBOL(ncclCommInitAll, initialiseAll)
EXPORT_SYMBOL(ncclCommFinalize, ignoreSetting<Communicator>)
EXPORT_SYMBOL(ncclCommDestroy, destroy<Communicator>)
EXPORT_SYMBOL(ncclCommAbort, destroy<Communicator>)
EXPORT_SYMBOL(ncclCommCount, [](Rank own, int *size) { give(size, own->clique->size); })
EXPORT_SYMBOL(ncclCommUserRank, [](Rank own, int *rank) { give(rank, own->rank); })
EXPORT_SYMBOL(ncclCommCuDevice, [](Rank own, int *device) { give(device, own->device); })
EXPORT_SYMBOL(ncclCommGetAsyncError, [](Rank, ncclResult_t *error) { give(error, ncclSuccess); })
EXPORT_SYMBOL(ncclMemAlloc, [](void **start, std::size_t bytes) { requireSuccess(GPU(Malloc)(start, bytes)); })
EXPORT_SYMBOL(ncclMemFree, [](void *start) { requireSuccess(GPU(Free)(start)); })
EXPORT_SYMBOL(ncclGroupStart, [] { ++openGroups; })
EXPORT_SYMBOL(ncclGroupEnd, endGroup)
EXPORT_SYMBOL(ncclAllReduce, allReduce)
EXPORT_SYMBOL(ncclReduce, reduceTo)
EXPORT_SYMBOL(ncclReduceScatter, reduceScatter)
EXPORT_SYMBOL(ncclBroadcast, broadcast)
EXPORT_SYMBOL(ncclBcast, broadcastInPlace)
EXPORT_SYMBOL(ncclAllGather, allGather)
EXPORT_SYMBOL(ncclSend, sendTo)
EXPORT_SYMBOL(ncclRecv, receiveFrom)
// clang-format on

extern "C" const char *ncclGetLastError(ncclComm_t /*communicator*/) { return ""; }

/// As NCCL was seen to print them.
extern "C" const char *ncclGetErrorString(ncclResult_t result) {
  return result == ncclSuccess           ? "no error"
         : result == ncclInvalidArgument ? "invalid argument (run with NCCL_DEBUG=WARN for details)"
         : result == ncclInvalidUsage    ? "invalid usage (run with NCCL_DEBUG=WARN for details)"
                                         : "another error";
}

} // namespace collectives
} // namespace hipshift::emulator::libraries
