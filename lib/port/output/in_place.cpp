#include "lib/port/output/in_place.h"

#include "lib/port/output/manifest.h"
#include "lib/support/error.h"

#include <algorithm>
#include <charconv>
#include <string>
#include <tuple>

#include <sys/stat.h>
#include <unistd.h>

namespace hipshift {
namespace {

constexpr std::string_view partial = "partial";
constexpr std::string_view unfinished = "unfinished";

// The suffixes keep these files out of a build's search for sources.
fs::path originalIn(const fs::path &run, const fs::path &relative) { return (run / relative) += ".orig"; }
fs::path stagedIn(const fs::path &run, const fs::path &relative) { return (run / relative) += ".new"; }

fs::path rootOf(const fs::path &source) {
  if (!fs::exists(source))
    throw badInput("{}: no such file or folder", source.string());
  const fs::path path = fs::canonical(source);
  return fs::is_directory(path) ? path : path.parent_path();
}

void copyOwnerAndMode(const fs::path &from, const fs::path &to) {
  // Only root can give a file away. Anyone else owns the result, as after any editor that saves by renaming.
  if (struct stat status{}; ::stat(from.c_str(), &status) == 0)
    std::ignore = ::chown(to.c_str(), status.st_uid, status.st_gid);
  fs::permissions(to, fs::status(from).permissions());
}

void removeEmptyFoldersAbove(const fs::path &root, const fs::path &relative) {
  std::error_code notEmpty;
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path())
    fs::remove(root / folder, notEmpty);
}

} // namespace

InPlaceTree::InPlaceTree(const fs::path &source)
    : root_(rootOf(source)), runs_(root_ / originalsFolder), lock_(root_) {
  if (!lock_.tryLock())
    throw badInput("another hipshift is changing {}", root_.string());
}

void InPlaceTree::refuseHalfPorted(const fs::path &source) {
  if (fs::exists(rootOf(source) / originalsFolder / unfinished))
    throw badInput("a port in place of {} was interrupted; repeat it, or take it back with --undo",
                   source.string());
}

bool InPlaceTree::recover() const {
  const fs::path run = runs_ / unfinished;
  fs::remove_all(runs_ / partial);
  if (!fs::exists(run))
    return false;
  requireUnchangedSince(run);
  const Manifest written = Manifest::read(run);
  for (const auto &entry : written.fingerprints) {
    const fs::path &relative = entry.first;
    if (!written.describes(root_, relative))
      continue;
    if (const fs::path original = originalIn(run, relative); fs::exists(original)) {
      fs::rename(original, root_ / relative);
      // A build of the port may be newer than the original.
      fs::last_write_time(root_ / relative, fs::file_time_type::clock::now());
    } else {
      fs::remove(root_ / relative);
      removeEmptyFoldersAbove(root_, relative);
    }
  }
  discard(run);
  return true;
}

fs::path InPlaceTree::apply(const std::vector<Change> &changes) const {
  const fs::path run = runs_ / unfinished;
  fs::path finished = runs_ / std::to_string(latestRun() + 1);
  try {
    stage(changes, runs_ / partial);
    fs::rename(runs_ / partial, run);
    Descriptor(runs_).flush();
    for (const Change &change : changes) {
      fs::create_directories((root_ / change.relative).parent_path());
      fs::rename(stagedIn(run, change.relative), root_ / change.relative);
    }
    fs::rename(run, finished);
  } catch (...) {
    if (!recover())
      discard(runs_ / partial);
    throw;
  }
  for (const Change &change : changes)
    removeEmptyFoldersAbove(finished, change.relative);
  return finished;
}

std::size_t InPlaceTree::undo() const {
  if (!fs::exists(runs_ / unfinished)) {
    const fs::path run = runs_ / std::to_string(latestRun());
    if (!fs::exists(run))
      throw badInput("there is nothing to undo: {} has no originals of a port in place", root_.string());
    requireUnchangedSince(run);
    fs::rename(run, runs_ / unfinished);
  }
  const std::size_t count = Manifest::read(runs_ / unfinished).fingerprints.size();
  recover();
  return count;
}

unsigned InPlaceTree::latestRun() const {
  unsigned latest = 0;
  std::error_code missing;
  for (const fs::directory_entry &entry : fs::directory_iterator(runs_, missing)) {
    const std::string name = entry.path().filename();
    unsigned number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    latest = std::max(latest, number);
  }
  return latest;
}

void InPlaceTree::stage(const std::vector<Change> &changes, const fs::path &run) const {
  writeFile(runs_ / ".gitignore", "*\n");
  Manifest written;
  for (const Change &change : changes) {
    const fs::path staged = stagedIn(run, change.relative);
    writeFile(staged, change.after);
    if (change.before) {
      const fs::path original = originalIn(run, change.relative);
      writeFile(original, *change.before);
      copyOwnerAndMode(root_ / change.relative, original);
      copyOwnerAndMode(root_ / change.relative, staged);
      Descriptor(original).flush();
    } else if (change.isExecutable) {
      fs::permissions(staged, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
    Descriptor(staged).flush();
    written.fingerprints[change.relative] = {fingerprintOfText(change.after)};
  }
  written.write(run);
  Descriptor(run / Manifest::fileName).flush();
}

void InPlaceTree::requireUnchangedSince(const fs::path &run) const {
  const Manifest written = Manifest::read(run);
  for (const auto &entry : written.fingerprints) {
    const fs::path &relative = entry.first;
    const fs::path original = originalIn(run, relative);
    // A file that is still staged was never replaced, and one without an original is back or was added.
    if (fs::exists(stagedIn(run, relative)) || !fs::exists(original) || written.describes(root_, relative) ||
        hasFingerprint(root_ / relative, fingerprintOfText(readFile(original))))
      continue;
    throw badInput("{} has changed since it was ported. Copy its original {} over it, or delete that "
                   "original to keep the file as it is",
                   (root_ / relative).string(), original.string());
  }
}

void InPlaceTree::discard(const fs::path &run) const {
  // A run that is half removed must not pass for one that can be taken back.
  if (fs::exists(run))
    fs::rename(run, runs_ / partial);
  fs::remove_all(runs_ / partial);
  if (latestRun() == 0) {
    std::error_code notEmpty;
    fs::remove(runs_ / ".gitignore", notEmpty);
    fs::remove(runs_, notEmpty);
  }
}

} // namespace hipshift
