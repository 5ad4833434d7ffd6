#include "lib/project/patterns.h"

#include <gtest/gtest.h>

namespace hipshift::test {
namespace {

TEST(Patterns, MatchAsInGitignore) {
  for (const char *pattern :
       {"*.cu", "b", "b/", "a/b", "./a", "/a/*/c.cu", "**/c.cu", "a/**", "a/**/b/c.cu", "[a-c].cu", "."})
    EXPECT_TRUE(project::matchesAny({pattern}, "a/b/c.cu")) << pattern;
  for (const char *pattern : {"*.c", "/b", "b/c.cu", "a/*.cu", "a/b/c.cu/**", ""})
    EXPECT_FALSE(project::matchesAny({pattern}, "a/b/c.cu")) << pattern;
}

} // namespace
} // namespace hipshift::test
