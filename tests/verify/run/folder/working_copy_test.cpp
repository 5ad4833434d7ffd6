#include "tests/support/trees.h"
#include "tests/support/workspace.h"
#include "verify/run/folder/working_copy.h"

#include <fstream>
#include <random>

namespace hipshift::test {
namespace {

using WorkingCopies = Workspace;

/// Does one thing that a program might, to one of a few names.
void meddle(const fs::path &folder, std::mt19937 &random) {
  const auto anyPath = [&] {
    fs::path path = folder;
    for (auto depth = 1 + random() % 3; depth > 0; --depth)
      path /= std::string(1, "abc"[random() % 3]);
    return path;
  };
  const fs::path path = anyPath();
  std::error_code refused;
  switch (random() % 6) {
  case 0:
    fs::remove_all(path, refused);
    break;
  case 1:
    fs::create_directories(path, refused);
    break;
  case 2:
    fs::create_symlink(anyPath(), path, refused);
    break;
  case 3:
    fs::permissions(path, fs::perms::owner_all, refused);
    break;
  default:
    std::ofstream(path) << random() % 10;
  }
}

TEST_F(WorkingCopies, ARefreshTakesBackAnyChangeAndNoneReachesTheOriginal) {
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    fs::remove_all(path("tree"));
    for (const char *folder : {"tree/app", "tree/outside"}) {
      fs::create_directories(path(folder));
      for (int step = 0; step < 25; ++step)
        meddle(path(folder), random);
    }
    fs::remove_all(path("tree/app/c"));
    fs::create_symlink("../outside", path("tree/app/c"));
    const auto original = contentsOf(path("tree"));
    run::WorkingCopy copy(run::FolderPlan::ofAll(path("tree/app"), {}));
    copy.refresh();
    const auto fresh = contentsOf(copy.path());
    for (int run = 0; run < 3; ++run) {
      for (int step = 0; step < 10; ++step)
        meddle(copy.path(), random);
      copy.refresh();
      ASSERT_EQ(contentsOf(copy.path()), fresh) << round;
    }
    ASSERT_EQ(contentsOf(path("tree")), original) << round;
  }
}

} // namespace
} // namespace hipshift::test
