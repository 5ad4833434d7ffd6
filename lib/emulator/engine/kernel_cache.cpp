#include "lib/emulator/engine/kernel_cache.h"

#include "lib/support/cache.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>

#include <dlfcn.h>

namespace hipshift::emulator {
namespace {

constexpr std::uint64_t largestCacheBytes = std::uint64_t{1} << 30;

std::string emulatorBuild() {
  Dl_info self{};
  ::dladdr(reinterpret_cast<void *>(&cachedObject), &self);
  return fmt::format("{} {}", fs::file_size(self.dli_fname),
                     fs::last_write_time(self.dli_fname).time_since_epoch().count());
}

} // namespace

std::vector<char> cachedObject(const std::string &key, const std::function<std::vector<char>()> &compile) {
  // pruneCache looks only at files whose names start so.
  const fs::path file =
      cacheFolder() / "kernels" /
      ("llvmcache-" + llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(emulatorBuild() + key))));
  if (const auto stored = llvm::MemoryBuffer::getFile(file.string());
      stored && (*stored)->getBufferSize() > 0)
    return {(*stored)->getBufferStart(), (*stored)->getBufferEnd()};

  std::vector<char> object = compile();
  try {
    writeFile(file, {object.data(), object.size()});
  } catch (const std::exception &) {
    return object;
  }
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = largestCacheBytes;
  llvm::pruneCache(file.parent_path().string(), policy);
  return object;
}

} // namespace hipshift::emulator
