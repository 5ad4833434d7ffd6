#include "verify/compare/data/stored_trace.h"

#include "lib/types/signatures.h"
#include <algorithm>

namespace hipshift::compare {

using namespace trace;

namespace {

/// A loop may pass a buffer at ever new offsets.
constexpr std::size_t mostUses = 32;

void addUse(TracedBuffer &buffer, const Use &use) {
  const auto isSame = [&](const Use &known) {
    return known.kernel == use.kernel && known.argument.slot.parameter == use.argument.slot.parameter &&
           known.argument.slot.offset == use.argument.slot.offset;
  };
  const auto same = std::ranges::find_if(buffer.uses, isSame);
  if (same != buffer.uses.end())
    same->argument.offset = std::min(same->argument.offset, use.argument.offset);
  else if (buffer.uses.size() < mostUses)
    buffer.uses.push_back(use);
}

} // namespace

/// Turns the numbers that each process gave into those of the run.
class StoredTrace::Loader {
public:
  explicit Loader(StoredTrace &trace) : trace_(trace), reader_(trace.reader_) {}

  void add(const Chunk &chunk) {
    process_ = chunk.process;
    switch (chunk.kind) {
    case Kind::Block:
      trace_.blocks_.try_emplace(blockNames_[chunk.checksum] = reader_.nameOfBlock(chunk), Block{chunk});
      return;
    case Kind::Header:
    case Kind::Plan:
      return reader_.read(chunk, unused_);
    case Kind::Run:
      reader_.read(chunk, unused_);
      finishRun();
      trace_.runs_.emplace_back();
      return;
    case Kind::Kernel:
      return add(reader_.event<Kernel>(chunk));
    case Kind::Allocation:
      return add(reader_.event<Allocation>(chunk));
    case Kind::Launch:
      return add(reader_.event<Launch>(chunk));
    case Kind::Transfer:
      return add(reader_.event<Transfer>(chunk));
    case Kind::Snapshot:
      return add(reader_.event<Snapshot>(chunk));
    case Kind::File:
      return add(reader_.event<File>(chunk));
    case Kind::Gap:
      return run().gaps.push_back(reader_.event<Gap>(chunk));
    case Kind::Upload:
      return add(reader_.event<Upload>(chunk));
    case Kind::Summary:
      return add(reader_.event<Summary>(chunk));
    case Kind::Timing:
      break;
    }
    throw reader_.corrupt(fmt::format("the chunk at byte {} is of no known kind", chunk.position));
  }

  void finishRun() {
    if (trace_.runs_.empty())
      return;
    std::vector<TracedBuffer> &buffers = run().buffers;
    for (const auto &[to, from] : transfers_)
      for (Use use : std::vector(buffers[from].uses)) {
        use.argument.offset = 0;
        addUse(buffers[to], use);
      }
    for (TracedBuffer &buffer : buffers) {
      std::ranges::sort(buffer.snapshots, {}, &Snapshot::sequence);
      std::ranges::stable_sort(buffer.uploads, {}, &Upload::sequence);
    }
    std::ranges::stable_sort(buffers, {}, [&](const TracedBuffer &buffer) {
      return std::tuple(ranks_[buffer.process], buffer.process, buffer.allocation.thread);
    });
    ranks_.clear();
    kernels_.clear();
    buffers_.clear();
    transfers_.clear();
  }

private:
  using Numbers = std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>;

  TracedRun &run() {
    if (trace_.runs_.empty())
      throw reader_.corrupt("an event belongs to no run");
    return trace_.runs_.back();
  }

  [[nodiscard]] std::uint32_t numberIn(const Numbers &numbers, std::uint32_t id) const {
    const auto found = numbers.find({process_, id});
    if (found == numbers.end())
      throw reader_.corrupt("an event names a kernel or an allocation that is not there");
    return found->second;
  }

  /// Checks that the blocks are there, and gives them the names by which any two traces can be compared.
  void resolve(Contents &contents) const {
    std::uint64_t left = contents.bytes;
    for (std::uint64_t &block : contents.blocks) {
      const auto name = blockNames_.find(block);
      const std::uint64_t bytes = std::min<std::uint64_t>(left, blockBytes);
      if (name == blockNames_.end() || trace_.blocks_.at(name->second).chunk.bytes != bytes)
        throw reader_.corrupt("a block of data is missing");
      block = name->second;
      left -= bytes;
    }
    if (left > 0)
      throw reader_.corrupt("a block of data is missing");
  }

  void add(Kernel kernel) {
    kernels_[{process_, kernel.id}] = run().kernels.size();
    run().kernels.push_back(std::move(kernel.signature));
  }

  void add(Allocation allocation) {
    buffers_[{process_, allocation.id}] = run().buffers.size();
    run().buffers.push_back({std::move(allocation), process_});
  }

  void add(const Launch &launch) {
    for (const Argument &argument : launch.arguments)
      addUse(run().buffers[numberIn(buffers_, argument.allocation)],
             {numberIn(kernels_, launch.dispatch.kernel), argument});
  }

  void add(const Transfer &transfer) {
    if (transfer.from == 0)
      run().buffers[numberIn(buffers_, transfer.to)].wasUploaded = true;
    else
      transfers_.emplace_back(numberIn(buffers_, transfer.to), numberIn(buffers_, transfer.from));
  }

  void add(Snapshot snapshot) {
    resolve(snapshot.contents);
    if (snapshot.region.rowBytes == 0 || snapshot.region.rows == 0)
      throw reader_.corrupt("a copy has no rows");
    if (snapshot.writer.kernel != 0)
      snapshot.writer.kernel = numberIn(kernels_, snapshot.writer.kernel);
    run().buffers[numberIn(buffers_, snapshot.allocation)].snapshots.push_back(std::move(snapshot));
  }

  void add(const Upload &upload) {
    run().buffers[numberIn(buffers_, upload.allocation)].uploads.push_back(upload);
  }

  void add(const Summary &summary) {
    ranks_[process_] = summary.rank;
    (run().summary ? *run().summary : run().summary.emplace()).add(summary);
  }

  void add(File file) {
    resolve(file.contents);
    run().files[file.path] = std::move(file.contents);
  }

  StoredTrace &trace_;
  const Reader &reader_;
  std::uint32_t process_ = 0;
  /// For the chunks that are only checked.
  std::string unused_;
  /// By their checksums in the file.
  std::unordered_map<std::uint64_t, std::uint64_t> blockNames_;
  Numbers kernels_;
  Numbers buffers_;
  std::map<std::uint32_t, std::uint32_t> ranks_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> transfers_;
};

std::set<std::string> TracedRun::launchedKernels() const {
  std::set<std::string> names;
  for (const std::string &signature : kernels)
    if (!signature.empty() && types::isOwnKernel(signature))
      names.emplace(types::kernelName(signature));
  return names;
}

bool TracedRun::isCutShort() const { return std::ranges::any_of(gaps, &Gap::endsRun); }

StoredTrace::StoredTrace(const fs::path &file) : reader_(file) {
  Loader loader(*this);
  const std::uint64_t end = reader_.forEachChunk([&](const Chunk &chunk) { loader.add(chunk); });
  if (end != fs::file_size(file))
    throw reader_.corrupt(fmt::format("the chunk at byte {} is not whole", end));
  loader.finishRun();
}

void StoredTrace::readBlock(std::uint64_t checksum, std::string &block) {
  Block &stored = blocks_.at(checksum);
  reader_.read(stored.chunk, block);
  stored.wasRead = true;
}

void StoredTrace::checkUnreadBlocks() {
  std::vector<const Chunk *> unread;
  for (const auto &[checksum, block] : blocks_)
    if (!block.wasRead)
      unread.push_back(&block.chunk);
  std::ranges::sort(unread, {}, &Chunk::position);
  std::string block;
  for (const Chunk *chunk : unread)
    reader_.read(*chunk, block);
}

StoredBytes StoredBytes::part(std::uint64_t offset, std::uint64_t bytes) const {
  StoredBytes part(*trace_, *contents_);
  offset = std::min(offset, size_);
  part.start_ = start_ + offset;
  part.size_ = std::min(bytes, size_ - offset);
  return part;
}

bool StoredBytes::sharesRange(const StoredBytes &other, std::uint64_t offset, std::uint64_t bytes) const {
  if (start_ != other.start_ || offset + bytes > std::min(size_, other.size_))
    return false;
  for (std::uint64_t block = (start_ + offset) / blockBytes; block * blockBytes < start_ + offset + bytes;
       ++block)
    if (contents_->blocks[block] != other.contents_->blocks[block])
      return false;
  return true;
}

std::string_view StoredBytes::blockAt(std::uint64_t position) {
  if (const std::uint64_t checksum = contents_->blocks[position / blockBytes]; loaded_ != checksum) {
    trace_->readBlock(checksum, block_);
    loaded_ = checksum;
  }
  return std::string_view(block_).substr(position % blockBytes);
}

std::string_view StoredBytes::read(std::uint64_t offset, std::size_t bytes) {
  if (offset >= size_)
    return {};
  bytes = std::min<std::uint64_t>(bytes, size_ - offset);
  if (const std::string_view first = blockAt(start_ + offset); first.size() >= bytes)
    return first.substr(0, bytes);
  joined_.clear();
  while (joined_.size() < bytes)
    joined_ += blockAt(start_ + offset + joined_.size()).substr(0, bytes - joined_.size());
  return joined_;
}

} // namespace hipshift::compare
