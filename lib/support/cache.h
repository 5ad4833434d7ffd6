#pragma once

#include "lib/support/files.h"

namespace hipshift {

/// HIPSHIFT_CACHE, or hipshift's folder in the user's cache. It may not exist or be writable.
fs::path cacheFolder();

} // namespace hipshift
