#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>

// What compiled kernels and the scheduler agree on.
//
// A kernel in which work-items never wait for each other is a plain loop over its workgroup. Any other is cut
// at its *sites*, the places where they do, and becomes a step function: it resumes one work-item at a site,
// runs it to the next, and keeps whatever it still needs in that work-item's frame. A kernel that takes long
// gets further step functions, which run several work-items at once.
namespace hipshift::emulator {

using Dim3 = std::array<std::uint32_t, 3>;

inline std::uint64_t volume(const Dim3 &size) { return std::uint64_t{size[0]} * size[1] * size[2]; }

inline Dim3 coordinatesOf(std::uint64_t index, const Dim3 &size) {
  return {static_cast<std::uint32_t>(index % size[0]), static_cast<std::uint32_t>(index / size[0] % size[1]),
          static_cast<std::uint32_t>(index / size[0] / size[1])};
}

class GroupObserver;
struct CompiledKernel;
struct Launch;

/// One running workgroup.
struct Context {
  Dim3 groupId{};
  Dim3 groupSize{};
  std::uint32_t sharedBytes = 0;
  /// The work-item that last entered a loop or a call, and that loop's source line.
  std::uint32_t item = 0;
  const char *location = nullptr;
  /// Shared and private memory lie below 4 GiB, so a GPU's 32-bit pointers to them are real addresses.
  std::byte *shared = nullptr;
  std::byte *frames = nullptr;
  std::byte *framesEnd = nullptr;
  /// For functions that were not inlined.
  std::byte *stackStart = nullptr;
  std::byte *stack = nullptr;
  std::byte *stackEnd = nullptr;
  const std::byte *launchData = nullptr;
  void *const *globals = nullptr;
  const std::uint64_t *accessLimits = nullptr;
  const Launch *launch = nullptr;
  /// Null if nobody watches this group.
  GroupObserver *observer = nullptr;
  std::uint64_t clockReadings = 0;
  /// Null unless this group runs in SIMD.
  const CompiledKernel *simdKernel = nullptr;
  std::byte *columns = nullptr;
};

inline constexpr unsigned mostLanes = 64;
template <class T> using Row = std::array<T, mostLanes>;

/// Sites are numbered in the order in which a wavefront reaches them; 0 is the kernel's start.
using SiteNumber = std::uint32_t;
inline constexpr SiteNumber finished = 0x7FFFFFFF;

/// What the lanes of one wavefront share with the scheduler.
struct alignas(64) Registers {
  /// What each brings to a cross-lane operation, and what it takes away.
  std::array<Row<std::uint32_t>, 4> operands;
  Row<std::uint64_t> results;
  /// In place of `results`, for a site whose result has 32 bits.
  Row<std::uint32_t> words;
  std::array<Row<std::uint32_t>, 3> localIds;
  /// The site at which each waits.
  Row<SiteNumber> sites;
};

/// The registers that a work-item brings to a matrix product.
struct MatrixRegisters {
  std::array<std::uint32_t, 16> left;
  std::array<std::uint32_t, 16> right;
  /// Replaced by the result.
  std::array<std::uint32_t, 32> sums;
};

enum class SiteKind : std::uint32_t {
  /// The lanes of a wavefront only wait for each other.
  Meeting,
  Barrier,
  CrossLane,
  /// The end of one round of a loop that may be waiting for somebody else's write.
  Poll,
  /// A cross-lane operation that waits for the lanes in its last operand, at whichever site they call it.
  Collective,
};

/// The operation of a Barrier site.
enum class BarrierUse : std::uint32_t {
  WholeGroup,
  /// The operands are the barrier's number, how many work-items complete it or 0 for all, and a vote. The
  /// result is the sum of the votes.
  Wait,
  /// Counts as Wait does, and goes on.
  Arrive,
};
inline constexpr unsigned barrierCount = 16;

struct Site {
  SiteKind kind;
  /// For CrossLane and Collective: the index of the front end's operation, and its constant operand.
  std::uint32_t operation;
  std::uint64_t immediate;
  const char *location;
};

/// A kernel as the compiler leaves it, under the name `kernelSymbol`.
struct CompiledKernel {
  /// At most one of the three is set. A step takes the work-item's index in the wavefront and in the group.
  void (*runGroup)(Context *);
  void (*step)(Context *, Registers *, std::uint32_t lane, std::uint32_t item, std::byte *frame, SiteNumber);
  /// For the lanes of the mask, from `lane` on. They keep their values in columns, and their variables in
  /// frames.
  void (*stepInSimd)(Context *, Registers *, std::uint32_t lane, std::uint32_t item, std::byte *frame,
                     SiteNumber, std::byte *columns, std::uint64_t mask);
  const Site *sites;
  std::uint64_t frameBytes;
  std::uint64_t columnBytesPerLane;
  /// How many lanes `stepInSimd` takes at once.
  std::uint64_t simdWidth;
  /// A measure of how long it takes to compile.
  std::uint64_t instructions;
  /// If it notes its lines: for each of its blocks of code a flag that says whether it ran, and a line of
  /// text with its "file:line" places, divided by tabs.
  const std::uint8_t *blocksRun;
  const char *placesOfBlocks;
  /// Whether what it computes or prints can depend on the order of its workgroups.
  bool dependsOnOrder;
  /// Whether it has a loop that may wait for somebody else's write.
  bool mayWait;
  /// Whether it gives the same results if neighbouring lanes take each instruction together, barring races.
  bool mayRunInSimd;
  /// Whether it neither waits, nor prints, nor reads anything like a clock.
  bool usesOnlyMemory;
};
inline constexpr const char *kernelSymbol = "emu.kernel";

template <class Visit> void forEachLane(std::uint64_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<unsigned>(__builtin_ctzll(lanes)));
}

/// The lanes that have `value` in a row, of the first `count`, rounded up to a multiple of 16.
std::uint64_t lanesWith(const Row<std::uint32_t> &row, std::uint32_t value, unsigned count);

/// The lanes of a wavefront that execute one cross-lane operation together. A lane takes its result at once,
/// so an operation may write those of the others too.
struct Lanes {
  Registers *registers;
  std::byte *frames;
  std::size_t frameBytes;
  std::uint64_t active;
  unsigned width;
  /// How many have a frame, which is fewer than the width at the end of a workgroup.
  unsigned count;

  [[nodiscard]] bool isActive(unsigned lane) const { return lane < width && (active >> lane & 1) != 0; }
  [[nodiscard]] bool areAllActive() const { return active == ~std::uint64_t{0} >> (mostLanes - width); }
  [[nodiscard]] std::uint32_t operand(unsigned lane, unsigned index) const {
    return registers->operands[index][lane];
  }
  [[nodiscard]] std::uint64_t &result(unsigned lane) const { return registers->results[lane]; }
  [[nodiscard]] std::byte *frame(unsigned lane) const { return frames + lane * frameBytes; }
  /// The first operand is their address.
  [[nodiscard]] MatrixRegisters &matrices(unsigned lane) const {
    return *std::bit_cast<MatrixRegisters *>(std::uintptr_t{operand(lane, 0)});
  }

  template <class Visit> void forEach(Visit visit) const { forEachLane(active, visit); }
};

using CrossLaneOperation = void (*)(const Lanes &, std::uint64_t immediate);

/// The operations of `KernelBuilder::readLane` and `KernelBuilder::ballot`.
void readLanes(const Lanes &lanes, std::uint64_t immediate);
void collectVotes(const Lanes &lanes, std::uint64_t immediate);

/// Functions of the emulator that kernels call, by their name in the IR.
using HostFunctions = std::map<std::string, void *>;

template <class Result, class... Args> void *addressOf(Result (*function)(Args...)) {
  return reinterpret_cast<void *>(function);
}

/// The first argument of `emu.stop`.
enum class StopKind : std::uint32_t { Fault, Unsupported };

} // namespace hipshift::emulator
