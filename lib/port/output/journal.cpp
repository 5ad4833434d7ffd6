#include "lib/port/output/journal.h"

#include "lib/project/units.h"
#include "lib/support/descriptor.h"
#include "lib/support/error.h"
#include "lib/support/paths.h"

#include <tuple>

#include <sys/stat.h>
#include <unistd.h>

namespace hipshift::port {
namespace {

constexpr std::string_view listOfBefore = ".hipshift-before";
constexpr const char *absent = "absent";

void copyOwnerAndMode(const fs::path &from, const fs::path &to) {
  // Only root can give a file away. Anyone else owns the result, as after any editor that saves by renaming.
  if (struct stat status{}; ::stat(from.c_str(), &status) == 0)
    std::ignore = ::chown(to.c_str(), status.st_uid, status.st_gid);
  fs::permissions(to, fs::status(from).permissions());
}

} // namespace

void Journal::stage(const fs::path &folder, const fs::path &root, const std::vector<Change> &changes) {
  Manifest written;
  Manifest before;
  for (const Change &change : changes) {
    const fs::path staged = stagedIn(folder, change.relative);
    writeFile(staged, change.after);
    if (change.before) {
      const fs::path original = originalIn(folder, change.relative);
      writeFile(original, *change.before);
      copyOwnerAndMode(root / change.relative, original);
      copyOwnerAndMode(root / change.relative, staged);
      Descriptor(original).flush();
      before.fingerprints[change.relative] = {fingerprintOfText(*change.before)};
    } else if (change.isExecutable) {
      fs::permissions(staged, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
    for (fs::path added = change.relative; !fs::exists(root / added); added = added.parent_path())
      before.fingerprints[added] = {absent};
    Descriptor(staged).flush();
    written.fingerprints[change.relative] = {fingerprintOfText(change.after)};
  }
  written.write(folder);
  before.write(folder, listOfBefore);
  for (const std::string_view list : {Manifest::fileName, listOfBefore})
    Descriptor(folder / list).flush();
}

Journal::Journal(fs::path folder)
    : folder_(std::move(folder)), written_(Manifest::read(folder_)),
      before_(Manifest::read(folder_, listOfBefore)) {
  std::set<fs::path> known = {folder_ / Manifest::fileName, folder_ / listOfBefore};
  for (const auto &entry : written_.fingerprints)
    known.insert({originalIn(folder_, entry.first), stagedIn(folder_, entry.first)});
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(folder_))
    if (!entry.is_directory() && !known.contains(entry.path()))
      throw badInput("nothing was changed: {} is not listed in {}, and would be lost. Put it where it "
                     "belongs, or move it away",
                     entry.path().string(), (folder_ / Manifest::fileName).string());
}

Journal::Origin Journal::originOf(const fs::path &relative) const {
  if (const auto before = before_.fingerprints.find(relative); before != before_.fingerprints.end())
    return before->second.contains(absent) ? Origin::Added : Origin::Replaced;
  if (fs::exists(originalIn(folder_, relative)))
    return Origin::Replaced;
  // A port adds only its own files, and headers and build files from outside.
  if (liesIn(relative, project::supportFolder))
    return Origin::Added;
  return source::languageOf(relative).value_or(source::Language::Header) == source::Language::Header
             ? Origin::Unknown
             : Origin::Replaced;
}

bool Journal::addedFolder(const fs::path &relative) const {
  return before_.fingerprints.empty() || before_.fingerprints.contains(relative);
}

bool Journal::hasOriginal(const fs::path &relative) const {
  const fs::path original = originalIn(folder_, relative);
  const auto before = before_.fingerprints.find(relative);
  return before == before_.fingerprints.end() ? fs::exists(original)
                                              : hasFingerprint(original, *before->second.begin());
}

} // namespace hipshift::port
