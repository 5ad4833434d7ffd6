#include "lib/port/output/manifest.h"

#include "lib/formats/digest.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

#include <fmt/format.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cstdint>

namespace hipshift::port {
namespace {

constexpr std::string_view heading = "hipshift port manifest, format ";
constexpr std::uintmax_t largestHashedCopy = std::uintmax_t{1} << 20;
constexpr std::size_t sha256Digits = 64;

std::string hashOf(std::string_view bytes) {
  const llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits({reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size()});
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string stampOf(const fs::path &file) {
  return fmt::format("{}@{:x}", fs::file_size(file),
                     static_cast<std::uint64_t>(fs::last_write_time(file).time_since_epoch().count()));
}

/// Format 1 has a SHA-256 for everything.
std::string firstFormatFingerprint(const fs::path &path) {
  if (fs::is_symlink(path))
    return formats::digest("link to " + fs::read_symlink(path).string());
  return fs::is_directory(path) ? formats::digest("folder") : formats::digest(readFile(path));
}

/// Line ends in names are spelled with what no normal path holds.
constexpr std::string_view lineFeed = "//n";
constexpr std::string_view carriageReturn = "//r";

bool staysBelow(const fs::path &relative) {
  return !relative.empty() && relative.is_relative() && std::ranges::count(relative, fs::path("..")) == 0;
}

} // namespace

std::string fingerprintOfText(std::string_view text) {
  return fmt::format("{}:{}", text.size(), hashOf(text));
}

std::string fingerprintOfLink(const fs::path &target) { return "link:" + hashOf(target.native()); }

std::string fingerprintOfCopy(const fs::path &file) {
  return fs::file_size(file) > largestHashedCopy ? stampOf(file) : fingerprintOfText(readFile(file));
}

bool hasFingerprint(const fs::path &path, std::string_view fingerprint) {
  const fs::file_type type = fs::symlink_status(path).type();
  if (type != fs::file_type::regular && type != fs::file_type::symlink && type != fs::file_type::directory)
    return false;
  if (fingerprint.size() == sha256Digits)
    return fingerprint == firstFormatFingerprint(path);
  if (type == fs::file_type::symlink)
    return fingerprint == fingerprintOfLink(fs::read_symlink(path));
  if (type == fs::file_type::directory)
    return fingerprint == fingerprintOfFolder;
  if (contains(fingerprint, "@"))
    return fingerprint == stampOf(path);
  return fingerprint.starts_with(fmt::format("{}:", fs::file_size(path))) &&
         fingerprint == fingerprintOfText(readFile(path));
}

Manifest Manifest::read(const fs::path &folder, std::string_view name) {
  const fs::path file = folder / name;
  if (!fs::exists(file))
    return {};
  const std::string text = readFile(file);
  const std::vector<std::string_view> lines = splitLines(text);
  if (lines.empty() || !lines.front().starts_with(heading))
    throw badInput("{} is not a port's manifest; delete it", file.string());
  if (const std::string_view format = lines.front().substr(heading.size()); !isOneOf(format, {"1", "2"}))
    throw badInput("{} has format {}, and this hipshift reads up to format 2; use a newer one, or delete it",
                   file.string(), printable(format));
  Manifest manifest;
  for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
    const std::size_t space = line->find(' ');
    if (space == std::string_view::npos)
      continue;
    const fs::path relative =
        replaceAll(replaceAll(line->substr(space + 1), lineFeed, "\n"), carriageReturn, "\r");
    if (staysBelow(relative))
      manifest.fingerprints[relative].emplace(line->substr(0, space));
  }
  return manifest;
}

void Manifest::write(const fs::path &folder, std::string_view name) const {
  std::string text = fmt::format("{}2\n", heading);
  for (const auto &[relative, known] : fingerprints)
    for (const std::string &fingerprint : known)
      text += fmt::format("{} {}\n", fingerprint,
                          replaceAll(replaceAll(relative.native(), "\n", lineFeed), "\r", carriageReturn));
  writeFile(folder / name, text);
}

bool Manifest::describes(const fs::path &root, const fs::path &relative) const {
  const auto entry = fingerprints.find(relative);
  return entry != fingerprints.end() && std::ranges::any_of(entry->second, [&](const std::string &known) {
           return hasFingerprint(root / relative, known);
         });
}

} // namespace hipshift::port
