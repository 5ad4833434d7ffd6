// Memory and addresses that a program manages apart. CUDA has these functions only in its driver.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/memory/open_file.h"
#include "lib/emulator/stop.h"

#include <bit>
#include <list>

#include <fcntl.h>
#include <unistd.h>

#ifdef HIPSHIFT_EMULATE_CUDA
#include <cuda.h>
#define DRIVER(name) cu##name
#else
#define DRIVER(name) hip##name
#endif

namespace hipshift::emulator {
namespace {

#ifdef HIPSHIFT_EMULATE_CUDA
using Status = CUresult;
using VirtualAddress = CUdeviceptr;
using MemoryHandle = CUmemGenericAllocationHandle;
using MemoryProperties = CUmemAllocationProp;
using AccessRight = CUmemAccessDesc;
using MemoryPlace = CUmemLocation;
using HandleType = CUmemAllocationHandleType;
using GranularityKind = CUmemAllocationGranularity_flags;
#else
using Status = hipError_t;
using VirtualAddress = void *;
using MemoryHandle = hipMemGenericAllocationHandle_t;
using MemoryProperties = hipMemAllocationProp;
using AccessRight = hipMemAccessDesc;
using MemoryPlace = hipMemLocation;
using HandleType = hipMemAllocationHandleType;
using GranularityKind = hipMemAllocationGranularity_flags;
#endif

/// NVIDIA's. ROCm's is 4 KiB, which is finer than the emulator's checks.
constexpr std::size_t granularity = std::size_t{2} << 20;
constexpr int onDevice = 1;
constexpr int asFileDescriptor = 1;

struct PhysicalMemory {
  OpenFile file;
  std::size_t size;
  MemoryProperties properties;
  /// Each handle that was retained is released once.
  int handles = 1;
};

struct Mapping {
  std::byte *start;
  std::size_t size;
  std::shared_ptr<PhysicalMemory> memory;
  /// By device.
  std::map<int, unsigned> rights{};

  [[nodiscard]] std::uint32_t devices() const {
    std::uint32_t bits = 0;
    for (const auto &[device, flags] : rights)
      bits |= flags != 0 ? 1U << device : 0;
    return bits;
  }
};

struct Reservation {
  std::byte *start;
  std::size_t size;
  /// In the order in which they were made.
  std::list<Mapping> mappings{};
  /// ROCm 6 loses count when several are unmapped at once.
  bool seemsInUse = false;

  /// Those that make up exactly this range, by address.
  std::vector<Mapping *> mappingsIn(const std::byte *first, std::size_t bytes) {
    std::vector<Mapping *> found;
    for (const std::byte *next = first; next != first + bytes; next += found.back()->size) {
      const auto mapping = std::ranges::find(mappings, next, &Mapping::start);
      require(mapping != mappings.end() && next + mapping->size <= first + bytes);
      found.push_back(&*mapping);
    }
    require(!found.empty());
    return found;
  }

  /// Neighbours with the same rights are one allocation, so that an access may cross their seam.
  void publish() const {
    std::map<const std::byte *, const Mapping *> byAddress;
    for (const Mapping &mapping : mappings)
      byAddress[mapping.start] = &mapping;
    std::vector<Allocation> runs;
    for (const auto &[address, mapping] : byAddress)
      if (!runs.empty() && runs.back().start + runs.back().size == address &&
          runs.back().granted == mapping->devices())
        runs.back().size += mapping->size;
      else
        runs.push_back({.start = mapping->start,
                        .size = mapping->size,
                        .device = mapping->memory->properties.location.id,
                        .granted = mapping->devices()});
    Memory::instance().disown(start, size);
    for (const Allocation &run : runs)
      Memory::instance().adopt(run);
  }
};

struct Reservations {
  std::mutex mutex;
  std::list<Reservation> all;
};

using PhysicalMemories = Handles<void *, PhysicalMemory, GPU(ErrorInvalidValue)>;

// NOLINTBEGIN(bugprone-bitwise-pointer-cast): these are pointers for one vendor, and integers for the other.
std::byte *bytesAt(VirtualAddress address) { return std::bit_cast<std::byte *>(address); }
void *pointerTo(MemoryHandle handle) { return std::bit_cast<void *>(handle); }
// NOLINTEND(bugprone-bitwise-pointer-cast)

template <class Handle> void giveAs(Handle *out, void *pointer) {
  give(reinterpret_cast<void **>(out), pointer);
}

Reservation &reservationAround(const std::byte *start, std::size_t bytes) {
  for (Reservation &reservation : immortal<Reservations>().all)
    if (start >= reservation.start && bytes <= reservation.size &&
        start + bytes <= reservation.start + reservation.size)
      return reservation;
  throw Refusal{GPU(ErrorInvalidValue)};
}

const Mapping &mappingAround(const std::byte *address) {
  for (const Mapping &mapping : reservationAround(address, 1).mappings)
    if (address >= mapping.start && address < mapping.start + mapping.size)
      return mapping;
  throw Refusal{GPU(ErrorInvalidValue)};
}

void checkProperties(const MemoryProperties *properties) {
  require(properties != nullptr && static_cast<int>(properties->type) == GPU(MemAllocationTypePinned));
  if (static_cast<int>(properties->location.type) != onDevice)
    stopAtUnsupported("virtual memory on the host");
  checkedDevice(properties->location.id);
}

template <class Body> Status withReservations(Body body) {
  const std::scoped_lock lock(immortal<Reservations>().mutex);
  const Result before = GPU(PeekAtLastError)();
  const Result result = api(body);
  // The driver's errors do not become the runtime's last.
  if (!vendor::isRocm && before == GPU(Success))
    static_cast<void>(GPU(GetLastError)());
  return static_cast<Status>(result);
}

/// ROCm 7 adds up the sizes of a reservation's mappings from its first, wherever the range starts.
bool isAcceptedByRocm(const Reservation &reservation, std::size_t bytes) {
  std::size_t sum = 0;
  return vendor::version < 70000000 ||
         std::ranges::any_of(
             reservation.mappings, [&](const Mapping &mapping) { return (sum += mapping.size) == bytes; });
}

} // namespace

extern "C" {

Status DRIVER(MemGetAllocationGranularity)(size_t *bytes, const MemoryProperties *properties,
                                           GranularityKind) {
  return withReservations([&] {
    checkProperties(properties);
    give(bytes, granularity);
  });
}

Status DRIVER(MemAddressReserve)(VirtualAddress *address, size_t bytes, size_t alignment, VirtualAddress,
                                 unsigned long long flags) {
  return withReservations([&] {
    require(address != nullptr && flags == 0 && bytes > 0 && bytes % granularity == 0 &&
            std::popcount(alignment) <= 1);
    std::byte *start = Memory::instance().setAside(bytes, std::max(alignment, granularity));
    require(start != nullptr, GPU(ErrorMemoryAllocation));
    giveAs(address, immortal<Reservations>().all.emplace_back(start, bytes).start);
  });
}

Status DRIVER(MemAddressFree)(VirtualAddress address, size_t bytes) {
  return withReservations([&] {
    const Reservation &reservation = reservationAround(bytesAt(address), bytes);
    require(reservation.size == bytes && reservation.mappings.empty());
    require(!reservation.seemsInUse, GPU(ErrorUnknown));
    immortal<Reservations>().all.remove_if(
        [&](const Reservation &one) { return one.start == bytesAt(address); });
  });
}

Status DRIVER(MemCreate)(MemoryHandle *handle, size_t bytes, const MemoryProperties *properties,
                         unsigned long long flags) {
  return withReservations([&] {
    checkProperties(properties);
    require(handle != nullptr && flags == 0 && bytes > 0 && bytes % granularity == 0);
    require(bytes <= emulatedChip().memoryBytes, GPU(ErrorMemoryAllocation));
    giveAs(handle, PhysicalMemories::add(std::make_shared<PhysicalMemory>(OpenFile(Memory::freshFile(bytes)),
                                                                          bytes, *properties)));
  });
}

Status DRIVER(MemRelease)(MemoryHandle handle) {
  return withReservations([&] {
    if (--PhysicalMemories::get(pointerTo(handle))->handles == 0)
      PhysicalMemories::remove(pointerTo(handle));
  });
}

Status DRIVER(MemRetainAllocationHandle)(MemoryHandle *handle, void *address) {
  return withReservations([&] {
    const std::shared_ptr<PhysicalMemory> &memory = mappingAround(static_cast<std::byte *>(address)).memory;
    giveAs(handle, PhysicalMemories::add(memory));
    ++memory->handles;
  });
}

Status DRIVER(MemGetAllocationPropertiesFromHandle)(MemoryProperties *properties, MemoryHandle handle) {
  return withReservations([&] { give(properties, PhysicalMemories::get(pointerTo(handle))->properties); });
}

Status DRIVER(MemMap)(VirtualAddress address, size_t bytes, size_t offset, MemoryHandle handle,
                      unsigned long long flags) {
  return withReservations([&] {
    const Mapping added{bytesAt(address), bytes, PhysicalMemories::get(pointerTo(handle))};
    Reservation &reservation = reservationAround(added.start, bytes);
    require(offset == 0 && flags == 0 && bytes > 0 && bytes <= added.memory->size &&
            bytes % granularity == 0 && (added.start - reservation.start) % granularity == 0);
    require(std::ranges::none_of(reservation.mappings, [&](const Mapping &other) {
      return other.start < added.start + bytes && added.start < other.start + other.size;
    }));
    Memory::back(added.start, bytes, added.memory->file.get());
    reservation.mappings.push_back(added);
  });
}

Status DRIVER(MemUnmap)(VirtualAddress address, size_t bytes) {
  for (int device = 0; device < settings().devices; ++device)
    Stream::synchronize(device);
  return withReservations([&] {
    Reservation &reservation = reservationAround(bytesAt(address), bytes);
    const std::vector<Mapping *> gone = reservation.mappingsIn(bytesAt(address), bytes);
    reservation.seemsInUse =
        reservation.seemsInUse || (vendor::isRocm && vendor::version < 70000000 && gone.size() > 1);
    reservation.mappings.remove_if(
        [&](const Mapping &mapping) { return std::ranges::count(gone, &mapping) > 0; });
    reservation.publish();
    Memory::back(bytesAt(address), bytes, -1);
  });
}

Status DRIVER(MemSetAccess)(VirtualAddress address, size_t bytes, const AccessRight *rights, size_t count) {
  // Work that is under way must not see the moment in which its memory is unknown.
  for (int device = 0; device < settings().devices; ++device)
    Stream::synchronize(device);
  return withReservations([&] {
    Reservation &reservation = reservationAround(bytesAt(address), bytes);
    require(rights != nullptr && count > 0);
    requireOnRocm(isAcceptedByRocm(reservation, bytes));
    for (Mapping *mapping : reservation.mappingsIn(bytesAt(address), bytes))
      for (const AccessRight &right : std::span(rights, count))
        mapping->rights[checkedDevice(right.location.id)] = right.flags;
    reservation.publish();
  });
}

Status DRIVER(MemGetAccess)(unsigned long long *flags, const MemoryPlace *place, VirtualAddress address) {
  return withReservations([&] {
    require(place != nullptr);
    const std::map<int, unsigned> &rights = mappingAround(bytesAt(address)).rights;
    give(flags, rights.contains(place->id) ? rights.at(place->id) : 0);
  });
}

Status DRIVER(MemExportToShareableHandle)(void *file, MemoryHandle handle, HandleType type,
                                          unsigned long long flags) {
  return withReservations([&] {
    require(static_cast<int>(type) == asFileDescriptor && flags == 0);
    give(static_cast<int *>(file), ::dup(PhysicalMemories::get(pointerTo(handle))->file.get()));
  });
}

Status DRIVER(MemImportFromShareableHandle)(MemoryHandle *handle, void *file, HandleType type) {
  return withReservations([&] {
    OpenFile own(::fcntl(static_cast<int>(reinterpret_cast<std::intptr_t>(file)), F_DUPFD_CLOEXEC, 0));
    const off_t bytes = ::lseek(own.get(), 0, SEEK_END);
    require(static_cast<int>(type) == asFileDescriptor && bytes > 0);
    MemoryProperties properties{};
    properties.location.id = currentDevice();
    giveAs(handle,
           PhysicalMemories::add(std::make_shared<PhysicalMemory>(std::move(own), bytes, properties)));
  });
}
}

} // namespace hipshift::emulator
