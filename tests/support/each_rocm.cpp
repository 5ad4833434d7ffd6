#include "tests/support/each_rocm.h"

#include "lib/support/text.h"
#include <cstdlib>

namespace hipshift::test {

fs::path oldestRocm() { return environmentVariable("HIPSHIFT_OLDEST_ROCM"); }

void EachRocm::SetUp() {
  if (GetParam() == "found")
    return;
  if (oldestRocm().empty())
    GTEST_SKIP() << withoutOldestRocm;
  replacedPath_ = environmentVariable("ROCM_PATH");
  ::setenv("ROCM_PATH", oldestRocm().c_str(), 1);
}

void EachRocm::TearDown() {
  if (replacedPath_)
    ::setenv("ROCM_PATH", replacedPath_->c_str(), 1);
}

} // namespace hipshift::test
