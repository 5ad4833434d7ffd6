#include "lib/buildfile/convert/nvcc_options.h"
#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/buildfile/read/make/plan.h"
#include "lib/project/stated_flags.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "tests/support/workspace.h"

#include <random>

namespace hipshift::test {
namespace {

using Strings = std::vector<std::string>;

class Random {
public:
  const std::string &pick(const Strings &choices) { return choices[engine_() % choices.size()]; }

  Strings several(const Strings &choices, unsigned most) {
    Strings picked(engine_() % (most + 1));
    for (std::string &item : picked)
      item = pick(choices);
    return picked;
  }

private:
  std::mt19937 engine_{20};
};

const Strings debris = {"$(",   ")",     "${",    "}",          "$",        "\"",    "'",
                        "\\",   "\n",    "\r\n",  "\t",         " ",        "#",     ":",
                        "=",    ",",     ";",     "%",          "(",        "[[",    "]]",
                        "A",    "-G",    "-arch", "-Xcompiler", "define ",  "endef", "ifeq ",
                        "else", "endif", "eval ", "call ",      "foreach ", "\xE9"};

TEST(ShellWords, GiveBackTheWordsThatWereJoined) {
  Random random;
  const Strings words = {"-O3",           "\"a b\"", "'c;d'", "$(f x, y)", "${A B}",
                         "-DX=\\\"1\\\"", "a\\ b",   "&&",    "2>&1"};
  for (int round = 0; round < 500; ++round) {
    const Strings expected = random.several(words, 8);
    std::string text;
    for (const std::string &word : expected)
      text += word + random.pick({" ", "\t", " \\\n  ", " \\\r\n"});
    Strings found;
    for (const buildfile::Word &word : buildfile::shellWords({text, 0}))
      found.push_back(text.substr(word.begin, word.text.size()));
    ASSERT_EQ(found, expected) << text;
  }
}

TEST(CMakeSyntax, GivesBackTheArgumentsThatWereJoined) {
  Random random;
  const Strings arguments = {"a",       "\"b ) # c\"", "[=[ ]] ) ]=]", "${X}/y", "-Da=\"b c\"",
                             "$(MAKE)", "\\(",         "\"\\\"\"",     "$<A:b>"};
  for (int round = 0; round < 500; ++round) {
    const Strings expected = random.several(arguments, 8);
    std::string text = random.pick({"", "\xEF\xBB\xBF", "#[[ no() ]]\n"}) + "SeT (";
    for (const std::string &argument : expected)
      text += argument + random.pick({" ", "\r\n", " # )\n", " #[[)]] "});
    text += ")\nnext()";
    const buildfile::cmake::Script script = buildfile::cmake::parse(text);
    ASSERT_EQ(script.commands.size(), 2U) << text;
    Strings found;
    for (const buildfile::cmake::Argument &argument : script.commands.front().arguments)
      found.push_back(text.substr(argument.whole.begin, argument.whole.text.size()));
    ASSERT_EQ(found, expected) << text;
    ASSERT_EQ(script.commands.front().name, "set");
  }
}

TEST(BuildSyntax, AnyTextIsReadAndEveryWordLiesWhereItSays) {
  Random random;
  for (int round = 0; round < 1500; ++round) {
    const std::string text = join(random.several(debris, 30), "");
    const auto isInPlace = [&](buildfile::Word word) {
      return text.substr(word.begin, word.text.size()) == word.text;
    };
    for (const buildfile::cmake::Invocation &command : buildfile::cmake::parse(text).commands)
      ASSERT_TRUE(isInPlace(command.whole)) << text;
    for (const buildfile::make::Statement &statement : buildfile::make::parse(text))
      for (const buildfile::Words &words : buildfile::make::wordLists(statement.value)) {
        ASSERT_TRUE(std::ranges::all_of(words, isInPlace)) << text;
        for (const buildfile::OptionChange &change :
             buildfile::translateOptions(words, {.reachesNvcc = true}).changes)
          ASSERT_TRUE(isInPlace(change.word)) << text;
      }
    const buildfile::make::Reading reading("/nowhere/Makefile", {{"/nowhere/Makefile", text}});
    for (const buildfile::make::Step &step : buildfile::make::planOf(reading).steps)
      ASSERT_EQ(step.words.size(), step.expansions.size()) << text;
  }
}

TEST(MakeVariables, RunawayExpansionsEndAsUnknown) {
  buildfile::make::Variables variables("/nowhere");
  variables.assign("LOOP", "=", "$(LOOP) $(LOOP)");
  EXPECT_FALSE(buildfile::isKnown(variables.valueOf("LOOP")));
}

using MakePlan = Workspace;

TEST_F(MakePlan, HasTheCommandsThatMakeWouldRun) {
  Random random;
  const Strings lines = {"A = -a $(B)\n",
                         "B := -b \\\n  -c # -d\n",
                         "A += -e\n",
                         "B ?= -f\n",
                         "C = $(B:-%=+%)\n",
                         "ifeq ($(B),)\nC = $(addprefix -I,x y)\nelse ifdef A\nC := $(sort $(A))\nendif\n",
                         "$(foreach n,1 2,$(eval B += -n$(n)))\n",
                         "F = <$(1)>\nC += $(subst <,-,$(subst >,,$(call F,g)))\n",
                         "app: B = -own\n",
                         "C += $(if $(filter -b,$(B)),-yes,-no) $(notdir $(wildcard *.cu))\n"};
  write("one.cu", "");
  write("two.cu", "");
  for (int round = 0; round < 30; ++round) {
    const std::string text =
        join(random.several(lines, 7), "") +
        "app: one.o two.o\n\t@link $^ -o $@ $(A)\n%.o: %.cu\n\tcompile $< $* $(B) $(C)\nother:\n\tnever\n";
    write("Makefile", text);
    const buildfile::make::Reading reading(path("Makefile"), {});
    Arguments planned;
    for (const buildfile::make::Step &step : buildfile::make::planOf(reading).steps)
      planned = std::move(planned) + (step.isDefault ? step.arguments() : Arguments());
    ASSERT_EQ(planned, buildfile::blankSeparated(
                           run({*toolchain::findBuildTool("make"), "-n", "--no-print-directory"}).out))
        << text;
  }
}

class StatedFlags : public Workspace {
protected:
  buildfile::CompileFlags of(const fs::path &source) {
    write(source, "");
    return project::BuildFileFlags(path().parent_path()).of(path(source));
  }
};

TEST_F(StatedFlags, ComeFromTheMakefilesCommandForThatFile) {
  write("app/inc/a.h", "");
  write("app/Makefile", "DIR = inc\nifdef DEBUG\nFLAGS += -DDEBUG\nendif\nall: a.o b.o\n"
                        "a.o: a.cu\n\tnvcc $(FLAGS) -I $(DIR) -DA=$(shell date) -DN=4 -std=c++20 -c $<\nb.o: "
                        "b.cu\n\tnvcc -DB -std=c++11 -c $<\n");
  EXPECT_EQ(of("app/a.cu").flags, (Arguments{"-DN=4", "-std=c++20"}));
  EXPECT_EQ(of("app/a.cu").includeFolders, std::vector{fs::canonical(path("app/inc"))});
  EXPECT_EQ(of("app/b.cu").flags, Arguments{"-DB"});
}

TEST_F(StatedFlags, FollowCMakesFoldersOptionsAndLinkedTargets) {
  write(
      "CMakeLists.txt",
      "option(SLOW \"\" OFF)\nset(N 4)\nadd_definitions(-DALL)\nif(SLOW)\nadd_definitions(-DSLOW)\nendif()\n"
      "add_subdirectory(app)\nadd_subdirectory(core)\n");
  write("core/CMakeLists.txt",
        "add_library(core c.cu)\ntarget_compile_definitions(core PUBLIC N=${N} PRIVATE INNER)\n");
  write("app/CMakeLists.txt", "add_executable(app a.cu)\ntarget_link_libraries(app core)\n");
  EXPECT_EQ(of("app/a.cu").flags, (Arguments{"-DALL", "-DN=4"}));
  EXPECT_EQ(of("core/c.cu").flags, (Arguments{"-DALL", "-DN=4", "-DINNER"}));
}

} // namespace
} // namespace hipshift::test
