#pragma once

#include "lib/support/files.h"

namespace hipshift::cache {

/// A short text that differs for other bytes.
std::string fingerprint(std::string_view bytes);

/// A short text that changes when the file is replaced, for one that is too large to read each time.
std::string stampOf(const fs::path &file);

/// The place for the entry with this key, in one folder of the user's cache.
fs::path entryFile(std::string_view folder, std::string_view key);

/// Removes the entries beside `file` that have gone unused for longest, if their folder is too large.
void makeRoomBeside(const fs::path &file);

/// Does nothing if the cache cannot be written, which only costs time.
void writeEntry(const fs::path &file, std::string_view bytes);

} // namespace hipshift::cache
