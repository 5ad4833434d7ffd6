#include "lib/emulator/engine/low_memory.h"

#include "lib/emulator/stop.h"

#include <algorithm>
#include <vector>

#include <sys/mman.h>

namespace hipshift::emulator {
namespace {

using Block = std::span<std::byte>;

struct SpareBlocks {
  static constexpr std::size_t most = 8;
  std::vector<Block> blocks;

  ~SpareBlocks() {
    for (const Block block : blocks)
      ::munmap(block.data(), block.size());
  }
};

thread_local SpareBlocks spare;

} // namespace

LowMemory::LowMemory(std::size_t bytes) {
  constexpr std::size_t page = 4096;
  bytes = (bytes + page) / page * page;
  if (const auto found = std::ranges::find(spare.blocks, bytes, &Block::size); found != spare.blocks.end()) {
    block_ = *found;
    spare.blocks.erase(found);
    return;
  }
  void *start =
      ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  if (start == MAP_FAILED)
    stopAtUnsupported("more than 1 GiB of shared and private memory in running workgroups");
  block_ = {static_cast<std::byte *>(start), bytes};
}

LowMemory::~LowMemory() {
  spare.blocks.push_back(block_);
  if (spare.blocks.size() > SpareBlocks::most) {
    ::munmap(spare.blocks.front().data(), spare.blocks.front().size());
    spare.blocks.erase(spare.blocks.begin());
  }
}

} // namespace hipshift::emulator
