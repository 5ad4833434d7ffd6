#include "lib/emulator/libraries/calls/objects.h"

#include <fmt/format.h>
#include <mutex>
#include <unordered_map>

namespace hipshift::emulator::libraries {
namespace {

struct Objects {
  std::mutex mutex;
  std::unordered_map<const void *, std::shared_ptr<Object>> byHandle;
};

/// Programs destroy handles in their own destructors.
Objects &allObjects() {
  static auto &objects = *new Objects;
  return objects;
}

} // namespace

void addObject(const void *handle, std::shared_ptr<Object> object) {
  const std::scoped_lock lock(allObjects().mutex);
  allObjects().byHandle[handle] = std::move(object);
}

std::shared_ptr<Object> findObject(const void *handle) {
  const std::scoped_lock lock(allObjects().mutex);
  const auto found = allObjects().byHandle.find(handle);
  return found != allObjects().byHandle.end() ? found->second : nullptr;
}

void removeObject(const void *handle) {
  const std::scoped_lock lock(allObjects().mutex);
  allObjects().byHandle.erase(handle);
}

void stopAtWrongHandle(const void *handle) {
  fault(fmt::format("{} was given {}", Entry::current().name,
                    findObject(handle) ? "a handle of another kind than it takes"
                                       : "a handle that was destroyed, or never created"));
}

} // namespace hipshift::emulator::libraries
