#pragma once

#include "lib/support/files.h"

#include <map>
#include <set>
#include <vector>

namespace hipshift::run {

/// What to do with links that lead out of a program's folder. Paths are relative to that folder.
struct LinkRules {
  /// The user lets these lead to the real data, which the program can then change.
  std::set<fs::path> kept{};
  /// These links lead where their namesakes in `original` do: the folder that this one is a port of.
  std::set<fs::path> inherited{};
  fs::path original{};
};

/// The contents of a copy of a program's folder, through which no write reaches the user's files: each link
/// in it leads to another part of the copy, and what lay behind a link to elsewhere is copied in its place.
class FolderPlan {
public:
  struct Entry {
    fs::file_type type = fs::file_type::directory;
    /// The file to copy, or a link's target.
    fs::path origin{};
  };

  /// For each folder behind a link. More would take minutes to copy.
  static constexpr std::uintmax_t mostLinkedBytes = std::uintmax_t{4} << 30;
  static constexpr std::size_t mostLinkedEntries = 100'000;

  /// Of the files, links and empty folders at these paths below `root`.
  FolderPlan(const fs::path &root, const std::vector<fs::path> &contents, LinkRules links);
  /// Of all that `root` holds.
  static FolderPlan ofAll(const fs::path &root, LinkRules links);

  /// Adds a file or folder from anywhere, in place of what has that name.
  void put(const fs::path &origin, const fs::path &name);

  /// By path in the copy. A folder comes before its contents.
  [[nodiscard]] const std::map<fs::path, Entry> &entries() const { return entries_; }

  /// Makes the copy in a folder that is new or empty.
  void create(const fs::path &folder) const;
  static void createEntry(const Entry &entry, const fs::path &path);

private:
  void add(const fs::path &origin, const fs::path &relative);
  void addLink(const fs::path &link, const fs::path &relative);
  void addContents(const fs::path &folder, const fs::path &relative);
  void count(std::uintmax_t bytes);

  LinkRules links_;
  std::map<fs::path, Entry> entries_;
  /// The paths that the copy takes from the program's folder.
  std::set<fs::path> listed_ = {"."};
  /// The real folders and outside files that the copy has, with their places in it.
  std::map<fs::path, fs::path> places_;

  struct FollowedLink {
    fs::path relative;
    std::uintmax_t bytes = 0;
    std::size_t entries = 0;
  };
  std::optional<FollowedLink> followed_;
};

} // namespace hipshift::run
