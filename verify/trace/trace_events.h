#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

// What a trace holds. Each event stores its `fields` in order, so a change here is a new trace format.
namespace hipshift::trace {

/// How the runner tells the tracer what to do.
namespace variable {
inline constexpr const char *file = "HIPSHIFT_TRACE_FILE";
inline constexpr const char *mode = "HIPSHIFT_TRACE_MODE";
inline constexpr const char *bytesAllowed = "HIPSHIFT_TRACE_BYTES";
/// Set where the runtime does not fill fresh memory itself.
inline constexpr const char *fill = "HIPSHIFT_TRACE_FILL";
/// One of `OtherDevice`.
inline constexpr const char *otherDevice = "HIPSHIFT_TRACE_OTHER_DEVICE";
/// The program's path, which tells its processes from a launcher's.
inline constexpr const char *program = "HIPSHIFT_PROGRAM";
/// The folder in which the overlay keeps what the program writes.
inline constexpr const char *overlay = "HIPSHIFT_OVERLAY";
/// The folders that the program may really write in, one on each line.
inline constexpr const char *openFolders = "HIPSHIFT_OVERLAY_OPEN";
/// The folder in which each MPI rank leaves its output, as RANK.out and RANK.err.
inline constexpr const char *rankOutput = "HIPSHIFT_RANK_OUTPUT";
} // namespace variable

/// The overlay's folder has the files that were written below this one, each at its absolute path.
inline constexpr const char *writtenFiles = "written";

/// How the device is described to the program.
enum class OtherDevice {
  AsItIs,
  /// With another name and other figures, under which the same launches are possible.
  OtherFigures,
  /// With other features too. Only for a program that launches nothing.
  OtherFeatures,
};
inline constexpr const char *otherDeviceName = "Trial Part 3";

enum class Mode { Off, Buffers, EveryLaunch, KernelTimes };

/// For each of a run's allocations and snapshots, which a comparison holds in memory.
inline constexpr std::uint64_t mostEvents = 2'000'000;

enum class Kind : std::uint32_t {
  Header,
  Block,
  Plan,
  Run,
  Kernel,
  Allocation,
  Launch,
  Transfer,
  Snapshot,
  File,
  Gap,
  Timing,
  Upload,
  Summary
};

/// Bytes, as the checksums of the blocks that hold them.
struct Contents {
  std::uint64_t bytes = 0;
  std::vector<std::uint64_t> blocks{};
  auto fields() { return std::tie(bytes, blocks); }
  bool operator==(const Contents &) const = default;
};

struct Header {
  static constexpr Kind kind = Kind::Header;
  std::uint64_t format = 0;
  std::string identity{};
  auto fields() { return std::tie(format, identity); }
};

/// Where a pointer stands among a kernel's parameters.
struct Slot {
  std::uint32_t parameter = 0;
  std::uint32_t offset = 0;
  bool isConst = false;
  auto fields() { return std::tie(parameter, offset, isConst); }
};

/// From the runner to the tracer: a kernel's pointers, as its source declares them.
struct Plan {
  static constexpr Kind kind = Kind::Plan;
  std::string signature{};
  std::vector<Slot> slots{};
  auto fields() { return std::tie(signature, slots); }
};

/// Starts a run of the program.
struct Run {
  static constexpr Kind kind = Kind::Run;
  std::uint64_t number = 0;
  auto fields() { return std::tie(number); }
};

/// Each process numbers its kernels, allocations and launches from 1.
struct Kernel {
  static constexpr Kind kind = Kind::Kernel;
  std::uint32_t id = 0;
  std::string signature{};
  auto fields() { return std::tie(id, signature); }
};

enum class Memory : std::uint8_t { Device, Managed, Mapped, Variable, Unknown };

/// Sizes and offsets leave out the padding of pitched rows, which differs between vendors.
struct Allocation {
  static constexpr Kind kind = Kind::Allocation;
  std::uint32_t id = 0;
  Memory memory = Memory::Device;
  std::uint32_t thread = 0;
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  /// 0 unless it is pitched.
  std::uint64_t rowBytes = 0;
  /// A variable's.
  std::string name{};
  auto fields() { return std::tie(id, memory, thread, address, bytes, rowBytes, name); }
};

struct Argument {
  Slot slot{};
  std::uint32_t allocation = 0;
  std::uint64_t offset = 0;
  auto fields() { return std::tie(slot, allocation, offset); }
};

using Extent = std::array<std::uint32_t, 3>;

struct Dispatch {
  std::uint32_t kernel = 0;
  std::uint64_t number = 0;
  Extent grid{};
  Extent block{};
  auto fields() { return std::tie(kernel, number, grid, block); }
};

struct Launch {
  static constexpr Kind kind = Kind::Launch;
  Dispatch dispatch{};
  std::vector<Argument> arguments{};
  auto fields() { return std::tie(dispatch, arguments); }
};

/// The first copy into an allocation from another, or from the host, which is 0.
struct Transfer {
  static constexpr Kind kind = Kind::Transfer;
  std::uint32_t to = 0;
  std::uint32_t from = 0;
  auto fields() { return std::tie(to, from); }
};

/// Rows of an allocation, in slices.
struct Region {
  std::uint64_t offset = 0;
  std::uint64_t rowBytes = 0;
  std::uint64_t rows = 1;
  std::uint64_t rowStride = 0;
  std::uint64_t sliceStride = 0;
  auto fields() { return std::tie(offset, rowBytes, rows, rowStride, sliceStride); }
};

enum class Cause : std::uint8_t { Copy, Synchronisation, Launch };

/// What came back from the device.
struct Snapshot {
  static constexpr Kind kind = Kind::Snapshot;
  std::uint32_t allocation = 0;
  Cause cause = Cause::Copy;
  /// Its place in the order of the program's calls; streams may finish in another.
  std::uint64_t sequence = 0;
  /// How many launches of the program's own kernels could have written the allocation by then.
  std::uint64_t writes = 0;
  Region region{};
  /// The last launch that could have written it, and the argument through which, if it had one.
  Dispatch writer{};
  Argument through{};
  Contents contents{};
  auto fields() { return std::tie(allocation, cause, sequence, writes, region, writer, through, contents); }
};

/// A file that the run made or changed. Its path is absolute if it lies far from the working folder.
struct File {
  static constexpr Kind kind = Kind::File;
  std::string path{};
  Contents contents{};
  auto fields() { return std::tie(path, contents); }
};

/// Results that were not recorded.
struct Gap {
  static constexpr Kind kind = Kind::Gap;
  std::string what{};
  std::string why{};
  /// Nothing after this was recorded.
  bool endsRun = false;
  auto fields() { return std::tie(what, why, endsRun); }
};

struct Timing {
  static constexpr Kind kind = Kind::Timing;
  std::string signature{};
  std::uint64_t launches = 0;
  std::uint64_t nanoseconds = 0;
  auto fields() { return std::tie(signature, launches, nanoseconds); }
};

/// Data that the host gave the device: by a copy, or in managed memory that a kernel then got.
struct Upload {
  static constexpr Kind kind = Kind::Upload;
  std::uint32_t allocation = 0;
  /// That of the last call before it.
  std::uint64_t sequence = 0;
  std::uint64_t checksum = 0;
  auto fields() { return std::tie(allocation, sequence, checksum); }
};

/// What a process of the program says as it exits.
struct Summary {
  static constexpr Kind kind = Kind::Summary;
  /// Its MPI rank, or 0.
  std::uint32_t rank = 0;
  bool readClock = false;
  bool askedAboutDevice = false;
  std::uint64_t launches = 0;
  std::uint64_t copies = 0;
  /// The signatures of all its own kernels, launched or not.
  std::vector<std::string> kernels{};
  /// The start and the end of each range of addresses that it had.
  std::vector<std::array<std::uint64_t, 2>> mappings{};
  auto fields() { return std::tie(rank, readClock, askedAboutDevice, launches, copies, kernels, mappings); }

  /// Takes in another process of the same run.
  void add(const Summary &other) {
    readClock |= other.readClock;
    askedAboutDevice |= other.askedAboutDevice;
    launches += other.launches;
    copies += other.copies;
    kernels.insert(kernels.end(), other.kernels.begin(), other.kernels.end());
    mappings.insert(mappings.end(), other.mappings.begin(), other.mappings.end());
  }
};

} // namespace hipshift::trace
