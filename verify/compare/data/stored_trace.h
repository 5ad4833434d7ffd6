#pragma once

#include "verify/trace/trace_file.h"

#include <map>
#include <set>
#include <unordered_map>

namespace hipshift::compare {

/// A kernel's argument that pointed into a buffer.
struct Use {
  std::uint32_t kernel = 0;
  trace::Argument argument{};
};

struct TracedBuffer {
  trace::Allocation allocation{};
  std::uint32_t process = 0;
  /// Its own, and then those of the buffers that were copied into it.
  std::vector<Use> uses{};
  bool wasUploaded = false;
  /// In the order of the program's calls.
  std::vector<trace::Snapshot> snapshots{};
  std::vector<trace::Upload> uploads{};
};

struct TracedRun {
  /// Signatures, by the numbers in uses and snapshots. The first is empty and stands for no kernel.
  std::vector<std::string> kernels{""};
  /// Rank by rank and thread by thread, each in the order of allocation, since threads may take turns in any
  /// order.
  std::vector<TracedBuffer> buffers{};
  std::map<std::string, trace::Contents> files{};
  std::vector<trace::Gap> gaps{};
  /// Of all its processes. An older trace has none, and so has a run that was ended.
  std::optional<trace::Summary> summary{};

  /// The names of the program's own kernels that were launched, without parameters.
  [[nodiscard]] std::set<std::string> launchedKernels() const;
  [[nodiscard]] bool isCutShort() const;
  [[nodiscard]] bool sawRuntime() const { return kernels.size() > 1 || !buffers.empty(); }
};

/// A trace's events in memory. Its data stays on disk, and is checked as it is read.
class StoredTrace {
public:
  explicit StoredTrace(const fs::path &file);

  [[nodiscard]] const std::vector<TracedRun> &runs() const { return runs_; }

  void readBlock(std::uint64_t checksum, std::string &block);
  /// Throws if one of the blocks that nothing has read is corrupt.
  void checkUnreadBlocks();

private:
  class Loader;
  struct Block {
    trace::Chunk chunk;
    bool wasRead = false;
  };

  trace::Reader reader_;
  std::vector<TracedRun> runs_;
  std::unordered_map<std::uint64_t, Block> blocks_;
};

/// Reads a snapshot or a file, or a part of it. Quickest from start to end.
class StoredBytes {
public:
  StoredBytes(StoredTrace &trace, const trace::Contents &contents)
      : trace_(&trace), contents_(&contents), size_(contents.bytes) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// As much of the range as there is.
  [[nodiscard]] StoredBytes part(std::uint64_t offset, std::uint64_t bytes = UINT64_MAX) const;
  /// Whether the checksums show that the range is the same in both, without reading it.
  [[nodiscard]] bool sharesRange(const StoredBytes &other, std::uint64_t offset, std::uint64_t bytes) const;
  [[nodiscard]] bool isSameAs(const StoredBytes &other) const {
    return size_ == other.size_ && sharesRange(other, 0, size_);
  }

  /// As much of the range as there is. Valid until the next read.
  std::string_view read(std::uint64_t offset, std::size_t bytes);

private:
  std::string_view blockAt(std::uint64_t position);

  StoredTrace *trace_;
  const trace::Contents *contents_;
  std::uint64_t start_ = 0;
  std::uint64_t size_;
  std::optional<std::uint64_t> loaded_;
  std::string block_;
  std::string joined_;
};

} // namespace hipshift::compare
