#include "lib/support/cache.h"

#include "lib/support/text.h"

namespace hipshift {

fs::path cacheFolder() {
  if (const std::string chosen = environmentVariable("HIPSHIFT_CACHE"); !chosen.empty())
    return fs::absolute(chosen);
  const fs::path shared = environmentVariable("XDG_CACHE_HOME");
  return (shared.is_absolute() ? shared : "/" / fs::path(environmentVariable("HOME")) / ".cache") /
         "hipshift";
}

} // namespace hipshift
