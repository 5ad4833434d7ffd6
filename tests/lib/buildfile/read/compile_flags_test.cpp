#include "lib/buildfile/read/compile_flags.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace hipshift::test {
namespace {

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

} // namespace
} // namespace hipshift::test
