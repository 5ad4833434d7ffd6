#include "lib/port/output/in_place.h"

#include "lib/support/error.h"
#include "lib/support/paths.h"

#include <algorithm>
#include <charconv>
#include <string>

#include <unistd.h>

namespace hipshift::port {
namespace {

constexpr std::string_view partial = "partial";
constexpr std::string_view unfinished = "unfinished";

fs::path rootOf(const fs::path &source) {
  if (!fs::exists(source))
    throw badInput("{}: no such file or folder", source.string());
  const fs::path path = fs::canonical(source);
  return fs::is_directory(path) ? path : path.parent_path();
}

void removeEmptyFoldersAbove(const fs::path &root, const fs::path &relative, const auto &mayGo) {
  for (fs::path folder = relative.parent_path(); !folder.empty() && mayGo(folder);
       folder = folder.parent_path())
    ::rmdir((root / folder).c_str());
}

} // namespace

InPlaceTree::InPlaceTree(const project::SourceOptions &input)
    : input_(input), root_(rootOf(input.source)), runs_(root_ / originalsFolder), lock_(root_) {
  if (!lock_.tryLock())
    throw badInput("another hipshift is changing {}", root_.string());
}

void InPlaceTree::refuseHalfPorted(const fs::path &source) {
  if (fs::exists(rootOf(source) / originalsFolder / unfinished))
    throw badInput("a port in place of {} was interrupted; repeat it, or take it back with --undo",
                   source.string());
}

std::optional<InPlaceTree::Undone> InPlaceTree::recover() const {
  const fs::path run = runs_ / unfinished;
  fs::remove_all(runs_ / partial);
  if (!fs::exists(run))
    return std::nullopt;
  const Journal journal(run);
  requireUndoable(journal, run);
  Undone undone{.files = journal.written().fingerprints.size()};
  for (const auto &entry : journal.written().fingerprints) {
    const fs::path &relative = entry.first;
    const Journal::Origin origin = journal.originOf(relative);
    if (!journal.written().describes(root_, relative))
      continue;
    if (origin == Journal::Origin::Replaced) {
      fs::rename(Journal::originalIn(run, relative), root_ / relative);
      // A build of the port may be newer than the original.
      fs::last_write_time(root_ / relative, fs::file_time_type::clock::now());
    } else if (origin == Journal::Origin::Added) {
      removeAdded(journal, relative);
    } else {
      undone.kept.push_back(relative);
    }
  }
  for (const fs::path &copy : copiesOfOutsideHeaders(undone.kept)) {
    removeAdded(journal, copy);
    std::erase(undone.kept, copy);
  }
  undone.files -= undone.kept.size();
  discard(run);
  return undone;
}

fs::path InPlaceTree::apply(const std::vector<Change> &changes) const {
  const fs::path run = runs_ / unfinished;
  fs::path finished = runs_ / std::to_string(latestRun() + 1);
  try {
    writeFile(runs_ / ".gitignore", "*\n");
    Journal::stage(runs_ / partial, root_, changes);
    fs::rename(runs_ / partial, run);
    Descriptor(runs_).flush();
    for (const Change &change : changes) {
      fs::create_directories((root_ / change.relative).parent_path());
      fs::rename(Journal::stagedIn(run, change.relative), root_ / change.relative);
    }
    fs::rename(run, finished);
  } catch (...) {
    if (!recover())
      discard(runs_ / partial);
    throw;
  }
  for (const Change &change : changes)
    removeEmptyFoldersAbove(finished, change.relative, [](const fs::path &) { return true; });
  return finished;
}

InPlaceTree::Undone InPlaceTree::undo() const {
  if (!fs::exists(runs_ / unfinished)) {
    const fs::path run = runs_ / std::to_string(latestRun());
    if (!fs::exists(run))
      throw badInput("there is nothing to undo: {} has no originals of a port in place", root_.string());
    requireUndoable(Journal(run), run);
    fs::rename(run, runs_ / unfinished);
  }
  return recover().value();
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

void InPlaceTree::requireUndoable(const Journal &journal, const fs::path &run) const {
  for (const auto &entry : journal.written().fingerprints) {
    const fs::path &relative = entry.first;
    const fs::path file = root_ / relative;
    const fs::path original = Journal::originalIn(run, relative);
    if (journal.originOf(relative) != Journal::Origin::Replaced)
      continue;
    if (journal.written().describes(root_, relative)) {
      if (!journal.hasOriginal(relative))
        throw badInput("nothing was changed: {} is ported, and its original {} is missing or was edited. "
                       "Restore either from version control or a backup, or delete {} to keep the port",
                       file.string(), original.string(), run.string());
      // A file that is still staged was never replaced, and one without an original is back or is to be kept.
    } else if (!fs::exists(Journal::stagedIn(run, relative)) && fs::exists(original) &&
               !hasFingerprint(file, fingerprintOfText(readFile(original)))) {
      throw badInput("{} has changed since it was ported. Copy its original {} over it, or delete that "
                     "original to keep the file as it is",
                     file.string(), original.string());
    }
  }
}

void InPlaceTree::removeAdded(const Journal &journal, const fs::path &relative) const {
  fs::remove(root_ / relative);
  removeEmptyFoldersAbove(root_, relative,
                          [&](const fs::path &folder) { return journal.addedFolder(folder); });
}

/// Asks the restored sources, so a file goes only if the header that it was made from is still there.
std::vector<fs::path> InPlaceTree::copiesOfOutsideHeaders(const std::vector<fs::path> &files) const {
  if (files.empty())
    return {};
  const project::Project project = project::scanSources(input_);
  std::set<fs::path> folders(project.includeFolders.begin(), project.includeFolders.end());
  std::set<fs::path> placesOfCopies;
  for (const project::SourceFile &source : project.sources) {
    folders.insert(source.includeFolders.begin(), source.includeFolders.end());
    if (!liesIn(source.path, root_))
      placesOfCopies.insert("external" / source.path.parent_path().filename() / source.path.filename());
  }
  std::vector<fs::path> copies;
  for (const fs::path &relative : files)
    if (placesOfCopies.contains(relative) || std::ranges::any_of(folders, [&](const fs::path &folder) {
          return fs::is_regular_file(folder / relative) && !isWithin(folder / relative, root_);
        }))
      copies.push_back(relative);
  return copies;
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

} // namespace hipshift::port
