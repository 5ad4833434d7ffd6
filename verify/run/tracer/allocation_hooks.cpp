// Fresh memory gets the emulator's pattern, so that what a program never writes is equal everywhere, and
// what it reads before writing shows.

#include "lib/emulator/protocol/poison.h"
#include "lib/support/text.h"
#include "verify/run/tracer/ledger.h"

#include "verify/run/tracer/descriptions.h"
#include <cstring>
#include <set>

namespace hipshift::run::tracer {
namespace {

using trace::Memory;

struct Pattern {
  static constexpr std::size_t bytes = std::size_t{64} << 10;
  std::vector<std::uint32_t> words =
      std::vector<std::uint32_t>(bytes / sizeof emulator::poisonWord, emulator::poisonWord);
};

/// cudaMemAllocNodeParams and HIP's, which are laid out alike.
struct AllocationNode {
  std::array<std::byte, 104> poolAndAccess;
  std::size_t bytes;
  void *start;
};

bool fillsMemory() {
  static const bool fills = !environmentVariable(trace::variable::fill).empty();
  return fills;
}

void fillOnStream(const Runtime &runtime, Stream stream, void *start, std::size_t bytes) {
  std::size_t done = std::min(bytes, Pattern::bytes);
  runtime.call("MemcpyAsync", start, immortal<Pattern>().words.data(), done, Direction::HostToDevice, stream);
  for (; done < bytes; done *= 2)
    runtime.call("MemcpyAsync", static_cast<char *>(start) + done, start, std::min(done, bytes - done),
                 Direction::DeviceToDevice, stream);
}

void onDevice(const Call &call, void *start, std::size_t bytes, std::size_t pitch = 0,
              std::size_t rowBytes = 0) {
  // A stream of its own does not wait for the program's kernels, which may be waiting for the host.
  constexpr unsigned nonBlocking = 1;
  const Runtime &runtime = call.runtime();
  if (Stream stream = nullptr;
      fillsMemory() && bytes > 0 && runtime.call("StreamCreateWithFlags", &stream, nonBlocking)) {
    fillOnStream(runtime, stream, start, bytes);
    runtime.call("StreamSynchronize", stream);
    runtime.call("StreamDestroy", stream);
  }
  ledger().allocated(Memory::Device, start, bytes, pitch, rowBytes);
}

void onStream(const Call &call, Stream stream, void *start, std::size_t bytes) {
  if (fillsMemory() && bytes > 0 && !call.runtime().captures(stream))
    fillOnStream(call.runtime(), stream, start, bytes);
  ledger().allocated(Memory::Device, start, bytes);
}

void onHost(Memory memory, void *start, std::size_t bytes) {
  for (std::size_t done = 0; fillsMemory() && done < bytes; done += Pattern::bytes)
    std::memcpy(static_cast<char *>(start) + done, immortal<Pattern>().words.data(),
                std::min(Pattern::bytes, bytes - done));
  ledger().allocated(memory, start, bytes);
}

/// Each piece of virtual memory counts as an allocation.
struct MappedPieces {
  std::mutex mutex;
  std::set<const void *> starts;
};

void mapped(void *start, std::size_t bytes) {
  const std::scoped_lock lock(immortal<MappedPieces>().mutex);
  immortal<MappedPieces>().starts.insert(start);
  ledger().allocated(Memory::Device, start, bytes);
}

void unmapping(const Call &call, const char *start, std::size_t bytes) {
  auto &pieces = immortal<MappedPieces>();
  const std::scoped_lock lock(pieces.mutex);
  for (auto piece = pieces.starts.lower_bound(start); piece != pieces.starts.end() && *piece < start + bytes;
       piece = pieces.starts.erase(piece))
    ledger().freeing(call, *piece);
}

} // namespace

// clang-format off
#define ALLOCATES (void **start, size_t bytes), AFTER((start, bytes), onDevice(call, *start, bytes))
HOOK(Malloc, ALLOCATES)
HOOK_CU(MemAlloc_v2, ALLOCATES)
HOOK_HIP(ExtMallocWithFlags, (void **start, size_t bytes, unsigned flags),
         AFTER((start, bytes, flags), onDevice(call, *start, bytes)))
HOOK(MallocPitch, (void **start, size_t *pitch, size_t width, size_t height),
     const size_t padding = call.records() && describesOtherDevice() && width > 0 ? 512 : 0;
     AFTER((start, pitch, width + padding, height), onDevice(call, *start, *pitch * height, *pitch, width)))
HOOK(Malloc3D, (PitchedPointer *made, Triple extent),
     AFTER((made, extent), onDevice(call, made->start, made->pitch * extent.y * extent.z, made->pitch, extent.x)))
#define ALLOCATES_ON_STREAM (void **start, size_t bytes, Stream stream), \
  AFTER((start, bytes, stream), onStream(call, call.stream(stream), *start, bytes))
HOOK_STREAMS(MallocAsync, _ptsz, ALLOCATES_ON_STREAM)
HOOK_CU(MemAllocAsync, ALLOCATES_ON_STREAM)
#define ALLOCATES_FROM_POOL (void **start, size_t bytes, void *pool, Stream stream), \
  AFTER((start, bytes, pool, stream), onStream(call, call.stream(stream), *start, bytes))
HOOK_STREAMS(MallocFromPoolAsync, _ptsz, ALLOCATES_FROM_POOL)
HOOK_CU(MemAllocFromPoolAsync, ALLOCATES_FROM_POOL)
#define ALLOCATES_MANAGED (void **start, size_t bytes, unsigned flags), \
  AFTER((start, bytes, flags), onHost(Memory::Managed, *start, bytes))
HOOK(MallocManaged, ALLOCATES_MANAGED)
HOOK_CU(MemAllocManaged, ALLOCATES_MANAGED)

#define PINS (void **start, size_t bytes), AFTER((start, bytes), onHost(Memory::Mapped, *start, bytes))
HOOK(MallocHost, PINS)
HOOK_CU(MemAllocHost_v2, PINS)
#define PINS_WITH_FLAGS (void **start, size_t bytes, unsigned flags), \
  AFTER((start, bytes, flags), onHost(Memory::Mapped, *start, bytes))
HOOK(HostAlloc, PINS_WITH_FLAGS)
HOOK_HIP(HostMalloc, PINS_WITH_FLAGS)
HOOK_CU(MemHostAlloc, PINS_WITH_FLAGS)
#define PINS_IN_PLACE (void *start, size_t bytes, unsigned flags), \
  AFTER((start, bytes, flags), ledger().allocated(Memory::Mapped, start, bytes))
HOOK(HostRegister, PINS_IN_PLACE)
HOOK_CU(MemHostRegister_v2, PINS_IN_PLACE)
#define GIVES_ALIAS (void **alias, void *start, unsigned flags), AFTER((alias, start, flags), ledger().addAlias(*alias, start))
HOOK(HostGetDevicePointer, GIVES_ALIAS)
HOOK_CU(MemHostGetDevicePointer_v2, GIVES_ALIAS)
HOOK(GetSymbolAddress, (void **alias, const void *symbol), AFTER((alias, symbol), ledger().addAlias(*alias, symbol)))
#define FINDS_VARIABLE (void **start, size_t *bytes, void *module, const char *name), \
  void *found = nullptr; size_t size = 0; \
  if (call.records() && real(&found, &size, module, name) == 0) ledger().addVariable(found, name, size); \
  return real(start, bytes, module, name);
HOOK_CU(ModuleGetGlobal_v2, FINDS_VARIABLE)
HOOK_HIP(ModuleGetGlobal, FINDS_VARIABLE)
#define MAPS (void *start, size_t bytes, size_t offset, void *memory, unsigned long long flags), \
  AFTER((start, bytes, offset, memory, flags), mapped(start, bytes))
HOOK_CU(MemMap, MAPS)
HOOK_HIP(MemMap, MAPS)
#define UNMAPS (char *start, size_t bytes), if (call.records()) unmapping(call, start, bytes); return real(start, bytes);
HOOK_CU(MemUnmap, UNMAPS)
HOOK_HIP(MemUnmap, UNMAPS)
HOOK(GraphAddMemAllocNode, (void *node, void *graph, void *after, size_t count, AllocationNode *made),
     AFTER((node, graph, after, count, made), ledger().allocated(Memory::Device, made->start, made->bytes)))

#define FREES (void *start), if (call.records()) ledger().freeing(call, start); return real(start);
HOOK(Free, FREES)
HOOK(FreeHost, FREES)
HOOK_HIP(HostFree, FREES)
HOOK(HostUnregister, FREES)
HOOK_CU(MemFree_v2, FREES)
HOOK_CU(MemFreeHost, FREES)
HOOK_CU(MemHostUnregister, FREES)
// A graph's own allocations keep their addresses from one launch to the next.
#define FREES_ON_STREAM (void *start, Stream stream), \
  if (call.records() && !call.runtime().captures(call.stream(stream))) ledger().freeing(call, start, stream); \
  return real(start, stream);
HOOK_STREAMS(FreeAsync, _ptsz, FREES_ON_STREAM)
HOOK_CU(MemFreeAsync, FREES_ON_STREAM)

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers call these by name.
#define REGISTERS(add, Symbol) \
  (void *module, Symbol symbol, char *onDevice, const char *name, int external, size_t bytes, int constant, int global), \
  if (call.records()) ledger().add(symbol, name, bytes); \
  return real(module, symbol, onDevice, name, external, bytes, constant, global);
#define HOOK_REGISTRATION(name, vendor, ...) HOOK_AS(name, vendor, nullptr, __VA_ARGS__)
HOOK_REGISTRATION(__cudaRegisterVar, cuda, REGISTERS(addVariable, void *))
HOOK_REGISTRATION(__hipRegisterVar, hip, REGISTERS(addVariable, void *))
HOOK_REGISTRATION(__cudaRegisterManagedVar, cuda, REGISTERS(addManagedVariable, void **))
HOOK_REGISTRATION(__hipRegisterManagedVar, hip,
                  (void *module, void **address, void *initial, const char *name, size_t bytes, unsigned alignment),
                  if (call.records()) ledger().addManagedVariable(address, name, bytes);
                  return real(module, address, initial, name, bytes, alignment);)
// NOLINTEND(bugprone-reserved-identifier)
// clang-format on

} // namespace hipshift::run::tracer
