#include "lib/emulator/engine/kernel_cache.h"

#include "lib/cache/cache_files.h"

#include <llvm/Support/MemoryBuffer.h>

#include <dlfcn.h>

namespace hipshift::emulator {
namespace {

fs::path fileFor(const std::string &key) {
  Dl_info emulator{};
  ::dladdr(reinterpret_cast<void *>(&cachedObject), &emulator);
  return cache::entryFile("kernels", cache::stampOf(emulator.dli_fname) + key);
}

} // namespace

bool isCached(const std::string &key) {
  std::error_code unreadable;
  return fs::exists(fileFor(key), unreadable);
}

std::vector<char> cachedObject(const std::string &key, const std::function<std::vector<char>()> &compile) {
  const fs::path file = fileFor(key);
  if (const auto stored = llvm::MemoryBuffer::getFile(file.string());
      stored && (*stored)->getBufferSize() > 0)
    return {(*stored)->getBufferStart(), (*stored)->getBufferEnd()};

  std::vector<char> object = compile();
  cache::writeEntry(file, {object.data(), object.size()});
  return object;
}

} // namespace hipshift::emulator
