#include "verify/run/folder/folder_plan.h"

#include "lib/support/error.h"
#include "lib/support/paths.h"

#include <algorithm>
#include <chrono>

#include <unistd.h>

namespace hipshift::run {

FolderPlan::FolderPlan(const fs::path &root, const std::vector<fs::path> &contents, LinkRules links)
    : links_(std::move(links)), places_{{fs::canonical(root), ""}} {
  if (!links_.original.empty())
    places_[links_.original] = "";
  for (const fs::path &relative : contents) {
    listed_.insert(relative);
    for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path())
      entries_.try_emplace(*listed_.insert(folder).first);
  }
  for (const fs::path &relative : contents)
    add(root / relative, relative);
}

FolderPlan FolderPlan::ofAll(const fs::path &root, LinkRules links) {
  std::vector<fs::path> contents;
  for (const fs::path &path : fs::recursive_directory_iterator(root))
    contents.push_back(path.lexically_relative(root));
  return {root, contents, std::move(links)};
}

void FolderPlan::put(const fs::path &origin, const fs::path &name) {
  std::erase_if(entries_, [&](const auto &entry) { return liesIn(entry.first, name); });
  std::erase_if(places_, [&](const auto &place) { return liesIn(place.second, name); });
  const fs::path real = fs::canonical(origin);
  places_[real] = name;
  add(real, name);
  if (fs::is_directory(real))
    addContents(real, name);
}

void FolderPlan::add(const fs::path &origin, const fs::path &relative) {
  const fs::file_type type = fs::symlink_status(origin).type();
  count(type == fs::file_type::regular ? fs::file_size(origin) : 0);
  if (type == fs::file_type::symlink)
    addLink(links_.inherited.contains(relative) ? links_.original / relative : origin, relative);
  // What cannot be read here, the program could not read either.
  else if (type == fs::file_type::directory ||
           (type == fs::file_type::regular && ::access(origin.c_str(), R_OK) == 0))
    entries_[relative] = {type, origin};
}

void FolderPlan::addLink(const fs::path &link, const fs::path &relative) {
  std::error_code unreachable;
  const fs::path target = fs::weakly_canonical(link.parent_path() / fs::read_symlink(link), unreachable);
  if (unreachable)
    return;
  for (fs::path above = target; above.has_relative_path(); above = above.parent_path())
    if (const auto place = places_.find(above); place != places_.end()) {
      // The copy goes without version control's data and build folders, so these are as good as elsewhere.
      if (place->second.empty() && !listed_.contains(target.lexically_relative(above)) &&
          fs::exists(target, unreachable))
        break;
      const fs::path inCopy = ("/" / place->second / target.lexically_relative(above)).lexically_normal();
      entries_[relative] = {fs::file_type::symlink, inCopy.lexically_relative("/" / relative.parent_path())};
      return;
    }

  const fs::file_type type = fs::status(target, unreachable).type();
  if (links_.kept.contains(relative) || type == fs::file_type::character) {
    entries_[relative] = {fs::file_type::symlink, target};
  } else if (type == fs::file_type::regular) {
    places_[target] = relative;
    add(target, relative);
  } else if (type == fs::file_type::directory) {
    const bool isOutermost = !followed_;
    if (isOutermost)
      followed_ = {relative};
    places_[target] = relative;
    entries_.try_emplace(relative);
    addContents(target, relative);
    if (isOutermost)
      followed_.reset();
  }
  // A link to nothing is left out, so that a file which the program creates there lands in the copy.
}

void FolderPlan::addContents(const fs::path &folder, const fs::path &relative) {
  std::error_code unreadable;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, unreadable)) {
    const fs::path inCopy = relative / entry.path().filename();
    // A link to a folder above leads back to the program's own.
    if (const auto place = places_.find(entry.path()); place != places_.end() && place->second != inCopy) {
      entries_[inCopy] = {fs::file_type::symlink, ("/" / place->second).lexically_relative("/" / relative)};
      continue;
    }
    add(entry.path(), inCopy);
    if (!entry.is_symlink() && entry.is_directory())
      addContents(entry.path(), inCopy);
  }
}

void FolderPlan::count(std::uintmax_t bytes) {
  if (!followed_)
    return;
  followed_->bytes += bytes;
  ++followed_->entries;
  if (followed_->bytes > mostLinkedBytes || followed_->entries > mostLinkedEntries)
    throw badInput("the link {0} leads to more than {1} GiB or {2} files, too much to copy for the program's "
                   "runs. Pass --keep-link {0} to let the program read the real data, and change it",
                   followed_->relative.string(), mostLinkedBytes >> 30, mostLinkedEntries);
}

void FolderPlan::create(const fs::path &folder) const {
  fs::create_directories(folder);
  for (const auto &[relative, entry] : entries_)
    createEntry(entry, folder / relative);
}

void FolderPlan::createEntry(const Entry &entry, const fs::path &path) {
  if (entry.type == fs::file_type::directory) {
    fs::create_directory(path);
  } else if (entry.type == fs::file_type::symlink) {
    fs::create_symlink(entry.origin, path);
  } else {
    fs::copy_file(entry.origin, path);
    // Well in the past, so that a write shows in its time even where the clock is coarse.
    fs::last_write_time(path, std::min(fs::last_write_time(entry.origin),
                                       fs::file_time_type::clock::now() - std::chrono::seconds(10)));
  }
}

} // namespace hipshift::run
