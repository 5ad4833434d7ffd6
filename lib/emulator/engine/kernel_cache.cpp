#include "lib/emulator/engine/kernel_cache.h"

#include "lib/cache/cache_files.h"

#include <llvm/Support/MemoryBuffer.h>

#include <dlfcn.h>

namespace hipshift::emulator {

std::vector<char> cachedObject(const std::string &key, const std::function<std::vector<char>()> &compile) {
  Dl_info emulator{};
  ::dladdr(reinterpret_cast<void *>(&cachedObject), &emulator);
  const fs::path file = cache::entryFile("kernels", cache::stampOf(emulator.dli_fname) + key);
  if (const auto stored = llvm::MemoryBuffer::getFile(file.string());
      stored && (*stored)->getBufferSize() > 0)
    return {(*stored)->getBufferStart(), (*stored)->getBufferEnd()};

  std::vector<char> object = compile();
  cache::writeEntry(file, {object.data(), object.size()});
  return object;
}

} // namespace hipshift::emulator
