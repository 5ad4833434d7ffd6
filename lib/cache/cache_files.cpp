#include "lib/cache/cache_files.h"

#include "lib/support/cache.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/xxhash.h>

#include <sys/stat.h>

namespace hipshift::cache {

std::string fingerprint(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string stampOf(const fs::path &file) {
  struct stat status{};
  ::stat(file.c_str(), &status);
  return fmt::format("{} {} {}.{}", file.string(), status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

fs::path entryFile(std::string_view folder, std::string_view key) {
  // pruneCache looks only at files whose names start so.
  return cacheFolder() / folder / ("llvmcache-" + fingerprint(key));
}

void makeRoomBeside(const fs::path &file) {
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = std::uint64_t{1} << 30;
  llvm::pruneCache(file.parent_path().string(), policy);
}

void writeEntry(const fs::path &file, std::string_view bytes) {
  try {
    writeFile(file, bytes);
  } catch (const std::runtime_error &) {
    return;
  }
  makeRoomBeside(file);
}

} // namespace hipshift::cache
