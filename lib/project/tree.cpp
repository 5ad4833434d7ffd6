#include "lib/project/tree.h"

#include "lib/support/partial_file.h"
#include "lib/support/text.h"

namespace hipshift::project {
namespace {

/// CMake refuses a cache that was made for another folder, and its compiler tests are not the program's. Nor
/// does a Python environment work in another folder.
bool isBuildProduct(const fs::directory_entry &entry) {
  std::error_code unreadable;
  return isOneOf(entry.path().filename().native(), {"CMakeFiles", "CMakeCache.txt"}) ||
         (!entry.is_symlink() && entry.is_directory() &&
          (fs::exists(entry.path() / "pyvenv.cfg", unreadable) ||
           (fs::exists(entry.path() / "CMakeCache.txt", unreadable) &&
            !fs::exists(entry.path() / "CMakeLists.txt", unreadable))));
}

bool leadsToCudaElsewhere(const fs::path &link, const fs::path &root) {
  std::error_code failure;
  if (!fs::is_directory(link, failure) || isWithin(link, root) || isWithin(root, link))
    return false;
  for (fs::recursive_directory_iterator entry(link, failure), end; entry != end; entry.increment(failure))
    if (source::languageOf(entry->path()) == source::Language::Cuda)
      return true;
  return false;
}

void listFolder(const fs::path &root, const fs::path &folder, Tree &tree) {
  std::error_code failure;
  fs::directory_iterator entries(root / folder, failure);
  if (failure)
    tree.unreachable.push_back({folder, "the folder cannot be read: " + failure.message()});
  else if (entries == fs::directory_iterator() && !folder.empty())
    tree.entries[folder] = fs::file_type::directory;
  for (const fs::directory_entry &entry : entries) {
    const fs::path relative = folder / entry.path().filename();
    if (isOneOf(relative.filename().native(),
                {".git", ".hg", ".svn", ".hipshift-originals", ".hipshift-port"}) ||
        PartialFile::isOne(relative))
      continue;
    if (isBuildProduct(entry)) {
      tree.buildProducts.push_back(relative);
    } else if (entry.is_symlink()) {
      tree.entries[relative] = fs::file_type::symlink;
      if (leadsToCudaElsewhere(entry, root))
        tree.unreachable.push_back({relative, "it is a link to CUDA sources outside the tree"});
    } else if (entry.is_directory()) {
      listFolder(root, relative, tree);
    } else if (entry.is_regular_file()) {
      tree.entries[relative] = fs::file_type::regular;
    }
  }
}

} // namespace

Tree Tree::list(const fs::path &root) {
  Tree tree;
  listFolder(root, {}, tree);
  std::ranges::sort(tree.buildProducts);
  std::ranges::sort(tree.unreachable, {}, &SkippedFile::relative);
  return tree;
}

} // namespace hipshift::project
