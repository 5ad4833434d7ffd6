#include "lib/cache/cached_result.h"

#include "lib/support/text.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

#include <mutex>

// An entry is the fingerprint of the rest, a line for each file with its fingerprint and path, an empty line,
// and the result.
namespace hipshift::cache {
namespace {

constexpr std::size_t fingerprintLength = 32;
/// As TemporaryFolder names them.
constexpr std::string_view temporaryStart = "/hipshift-";
constexpr std::size_t temporaryLength = temporaryStart.size() + 6;

/// As long as the name that it stands for, so that a binary result stays whole.
std::string placeholder(std::size_t number) { return fmt::format("{}%{:05}", temporaryStart, number); }

/// Dashes for a file that cannot be read. Units share most of their headers, so each is read once.
std::string fingerprintOfFile(const std::string &path) {
  static std::mutex mutex;
  static std::map<std::string, std::string> byStamp;
  const std::string stamp = stampOf(path);
  const std::scoped_lock lock(mutex);
  const auto [known, isNew] = byStamp.try_emplace(stamp, fingerprintLength, '-');
  if (isNew)
    if (const auto contents = llvm::MemoryBuffer::getFile(path, false, false))
      known->second = fingerprint((*contents)->getBuffer());
  return known->second;
}

} // namespace

const std::string &ownStamp() {
  static const std::string stamp = [] {
    std::set<std::string> stamps = {stampOf(fs::read_symlink("/proc/self/exe"))};
    for (const fs::path &file : fs::recursive_directory_iterator(installedPath("share/hipshift/rules")))
      stamps.insert(stampOf(file));
    return fingerprint(join({stamps.begin(), stamps.end()}, "\n"));
  }();
  return stamp;
}

CachedResult::CachedResult(const Arguments &key) {
  const std::string text = join(key, {"\0", 1});
  std::error_code missing;
  const std::string parent = fs::canonical(fs::temp_directory_path(missing), missing);
  const std::string start = parent + std::string(temporaryStart);
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1))
    if (std::string name = text.substr(at + parent.size(), temporaryLength);
        name.size() == temporaryLength && std::ranges::count(temporaryNames_, name) == 0)
      temporaryNames_.push_back(std::move(name));
  file_ = entryFile("results", numbered(text));
}

std::string CachedResult::numbered(std::string text) const {
  for (std::size_t number = 0; number < temporaryNames_.size(); ++number)
    text = replaceAll(text, temporaryNames_[number], placeholder(number));
  return text;
}

std::string CachedResult::named(std::string text) const {
  for (std::size_t number = 0; number < temporaryNames_.size(); ++number)
    text = replaceAll(text, placeholder(number), temporaryNames_[number]);
  return text;
}

std::optional<std::string> CachedResult::find() const {
  const auto contents = llvm::MemoryBuffer::getFile(file_.string(), false, false);
  if (!contents)
    return std::nullopt;
  const llvm::StringRef entry = (*contents)->getBuffer().substr(fingerprintLength);
  if (!(*contents)->getBuffer().starts_with(fingerprint(entry)))
    return std::nullopt;
  const auto [files, result] = entry.split("\n\n");
  for (const std::string_view line : splitLines(files.substr(1)))
    if (fingerprintOfFile(named(std::string(line.substr(fingerprintLength)))) !=
        line.substr(0, fingerprintLength))
      return std::nullopt;
  return named(result.str());
}

void CachedResult::store(std::string_view result, const std::set<std::string> &filesRead) const {
  std::string entry;
  for (const std::string &file : filesRead) {
    if (std::error_code gone; contains(file, "\n") || fs::last_write_time(file, gone) > start_)
      return;
    entry += fmt::format("\n{}{}", fingerprintOfFile(file), file);
  }
  entry = numbered(entry.append("\n\n").append(result));
  writeEntry(file_, fingerprint(entry) + entry);
}

} // namespace hipshift::cache
