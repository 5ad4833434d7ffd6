#include "lib/emulator/isa/ptx/textures/texture.h"

#include "lib/emulator/memory/memory.h"
#include "lib/emulator/settings.h"

#include <atomic>
#include <mutex>

namespace hipshift::emulator::nvidia {
namespace {

/// Kernels read it without a lock. A handle is used again as late as can be, so that a stale one leads to
/// nothing.
struct Table {
  static constexpr std::uint64_t size = std::uint64_t{1} << 17;
  std::vector<std::atomic<const Texture *>> byHandle{size};
  std::vector<std::unique_ptr<Texture>> owners{size};
  std::uint64_t last = 0;
  std::mutex mutex;
};

} // namespace

std::uint64_t addTexture(Texture texture) {
  auto &table = immortal<Table>();
  const std::scoped_lock lock(table.mutex);
  for (std::uint64_t tried = 1; tried < Table::size; ++tried) {
    table.last = table.last % (Table::size - 1) + 1;
    if (table.byHandle[table.last] != nullptr)
      continue;
    table.owners[table.last] = std::make_unique<Texture>(std::move(texture));
    table.byHandle[table.last] = table.owners[table.last].get();
    return table.last;
  }
  return 0;
}

void removeTexture(std::uint64_t handle) {
  immortal<Table>().byHandle.at(handle) = nullptr;
  Memory::instance().noteNewLayout();
}

const Texture *findTexture(std::uint64_t handle) {
  return handle < Table::size ? immortal<Table>().byHandle[handle].load() : nullptr;
}

} // namespace hipshift::emulator::nvidia
