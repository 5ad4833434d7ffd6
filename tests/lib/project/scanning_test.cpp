#include "lib/buildfile/read/compile_flags.h"
#include "lib/project/patterns.h"
#include "lib/support/error.h"
#include "lib/support/isolation.h"
#include "lib/support/text.h"

#include <gtest/gtest.h>

#include <array>
#include <csignal>
#include <random>

namespace hipshift {
namespace {

TEST(Patterns, MatchAsInGitignore) {
  for (const char *pattern :
       {"*.cu", "b", "b/", "a/b", "./a", "/a/*/c.cu", "**/c.cu", "a/**", "a/**/b/c.cu", "[a-c].cu", "."})
    EXPECT_TRUE(project::matchesAny({pattern}, "a/b/c.cu")) << pattern;
  for (const char *pattern : {"*.c", "/b", "b/c.cu", "a/*.cu", "a/b/c.cu/**", ""})
    EXPECT_FALSE(project::matchesAny({pattern}, "a/b/c.cu")) << pattern;
}

TEST(CompileFlags, AreTheSameHoweverNvccsOptionsAreSpelled) {
  std::mt19937 random(5);
  const auto pick = [&](const auto &choices) { return choices[random() % choices.size()]; };
  const std::array<Arguments, 6> noise = {{{"-O3"},
                                           {"-gencode", "arch=compute_70,code=sm_70"},
                                           {"-Xlinker", "-Dnot"},
                                           {"-o", "-Dnot.o"},
                                           {"-dc"},
                                           {"--default-stream", "legacy"}}};
  for (int round = 0; round < 300; ++round) {
    Arguments command = {"/opt/bin/nvcc"};
    Arguments expected;
    for (unsigned count = random() % 6; count > 0; --count) {
      const std::string macro = "M" + std::to_string(random() % 100) + pick(std::array{"", "=1", "=a=b"});
      const std::array<Arguments, 7> spellings = {{{"-D" + macro},
                                                   {"-D", macro},
                                                   {"-D=" + macro},
                                                   {"--define-macro", macro},
                                                   {"--define-macro=" + macro},
                                                   {"-Xcompiler", "-Wall,-D" + macro},
                                                   {"--compiler-options=-fPIC -D " + macro}}};
      command = command + pick(noise) + pick(spellings);
      expected.push_back("-D" + macro);
    }
    EXPECT_EQ(buildfile::readCompileFlags(command, "/").flags, expected) << shellCommand(command);
  }
}

TEST(CompileFlags, OnlyNvccSplitsAtCommas) {
  EXPECT_EQ(buildfile::readCompileFlags({"nvcc", "-DA,B=x\\,y,C=\"p,q\""}, "/").flags,
            (Arguments{"-DA", "-DB=x,y", "-DC=\"p,q\""}));
  EXPECT_EQ(buildfile::readCompileFlags({"g++", "-DA=x,y"}, "/").flags, Arguments{"-DA=x,y"});
}

TEST(CompilationDatabase, MayHaveOtherKeysButMustBeWhole) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "compile_commands.json";
  writeFile(folder.path() / "a.cu", "");
  const std::string whole =
      R"([{"directory": ".", "file": "a.cu", "command": "ccache nvcc -DA=1,B a.cu", "headers": [{}]}])";
  writeFile(file, whole);
  EXPECT_EQ(buildfile::readCompilationDatabase(file).at(folder.path() / "a.cu").flags,
            (Arguments{"-DA=1", "-DB"}));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    writeFile(file, whole.substr(0, length));
    EXPECT_THROW(buildfile::readCompilationDatabase(file), Error) << length;
  }
}

TEST(Isolation, ACrashOrARunawayCostsOneItem) {
  using Ending = IsolatedResult::Ending;
  const auto work = [](std::size_t item) {
    if (item == 1)
      std::raise(SIGSEGV);
    for (volatile bool spins = item == 2; spins;)
      ;
    return std::string(item == 3 ? std::size_t{1} << 32 : item * 100'000, 'x');
  };
  std::vector<IsolatedResult> results(6);
  runIsolated(results.size(), 2, {.seconds = 1, .memoryBytes = 64 << 20}, work,
              [&](std::size_t item, IsolatedResult result) { results[item] = std::move(result); });
  EXPECT_EQ(results[1].ending, Ending::Crashed);
  EXPECT_EQ(results[2].ending, Ending::TimedOut);
  EXPECT_EQ(results[3].ending, Ending::OutOfMemory);
  EXPECT_EQ(results[4].bytes.size(), 400'000U);
  EXPECT_EQ(results[5].bytes.size(), 500'000U);
}

} // namespace
} // namespace hipshift
