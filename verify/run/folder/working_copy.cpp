#include "verify/run/folder/working_copy.h"

namespace hipshift::run {

void WorkingCopy::refresh() {
  // What a run wrote beside the copy goes too.
  for (const fs::path &entry : std::set<fs::path>(fs::directory_iterator(holder_.path()), {}))
    if (entry != path())
      fs::remove_all(entry);
  fs::create_directory(path());
  std::set<fs::path> intact;
  removeChanged({}, intact);
  for (const auto &[relative, entry] : plan_.entries())
    if (!intact.contains(relative)) {
      FolderPlan::createEntry(entry, path() / relative);
      stamps_[relative] = stampOf(path() / relative);
    }
}

void WorkingCopy::keepAsItIs(const LinkRules &links) {
  const fs::path &folder = kept_.emplace().path();
  FolderPlan::ofAll(path(), links).create(folder);
  plan_ = FolderPlan::ofAll(folder, links);
  for (const auto &[relative, entry] : plan_.entries())
    stamps_[relative] = stampOf(path() / relative);
}

WorkingCopy::Stamp WorkingCopy::stampOf(const fs::path &path) {
  const fs::file_status status = fs::symlink_status(path);
  if (fs::is_regular_file(status))
    return {status.type(), status.permissions(), fs::file_size(path), fs::last_write_time(path), {}};
  return {status.type(),
          status.permissions(),
          0,
          {},
          fs::is_symlink(status) ? fs::read_symlink(path) : fs::path()};
}

void WorkingCopy::removeChanged(const fs::path &relative, std::set<fs::path> &intact) const {
  for (const fs::path &entry : std::set<fs::path>(fs::directory_iterator(path() / relative), {})) {
    const fs::path name = relative / entry.filename();
    const auto stamp = stamps_.find(name);
    const bool isIntact = stamp != stamps_.end() && stamp->second == stampOf(entry);
    if (fs::is_directory(fs::symlink_status(entry))) {
      fs::permissions(entry, fs::perms::owner_all, fs::perm_options::add);
      std::set<fs::path> doomed;
      removeChanged(name, isIntact ? intact : doomed);
    }
    if (isIntact)
      intact.insert(name);
    else
      fs::remove_all(entry);
  }
}

} // namespace hipshift::run
