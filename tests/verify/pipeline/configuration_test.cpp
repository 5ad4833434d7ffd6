#include "lib/support/error.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/pipeline/configuration.h"
#include "verify/record/record.h"

#include <nlohmann/json.hpp>

#include <random>

namespace hipshift::test {
namespace {

/// Prints VALUE, its argument and its input, and writes VALUE to a file.
constexpr std::string_view program = R"(#include <stdio.h>
int main(int argc, char **argv) {
  FILE *input = fopen("seed.txt", "r"), *output = fopen("out.csv", "w");
  printf("value %.3f %s %c\n", VALUE, argc > 1 ? argv[1] : "", input ? fgetc(input) : '-');
  fprintf(output, "%.3f\n", VALUE);
  return 0;
}
)";

class Configured : public Workspace {
protected:
  void SetUp() override {
    useFakeNvidiaDriver();
    environment["HIPSHIFT_CACHE"] = path("cache");
    write("repo/app/main.c", program);
    write("repo/off/main.c", replaceAll(program, "VALUE", "VALUE * 1.01"));
    write("repo/data/seed.txt", "x");
  }

  void configure(const std::string &programs) const {
    write("repo/hipshift.toml",
          "format = 1\n[defaults]\ntargets = ['cuda', 'hip-nvidia']\nrepeat = 1\nwarm_up = 0\n"
          "source = 'app'\nhip = 'app'\ndefines = ['VALUE=1.5']\n" +
              programs);
  }

  [[nodiscard]] nlohmann::json report() const { return nlohmann::json::parse(read("report/report.json")); }

  /// One member of every program in the report, with spaces between.
  [[nodiscard]] std::string each(const char *key) const {
    std::vector<std::string> values;
    const nlohmann::json programs = report().at("programs");
    for (const nlohmann::json &entry : programs)
      values.push_back(replaceAll(entry.at(key).dump(), "\"", ""));
    return join(values, " ");
  }
};

TEST_F(Configured, VerifyCarriesOnPastFailuresAndReportsEach) {
  write("repo/broken/main.c", "int main() { return missing; }");
  configure(R"(
[[program]]
name = "lost"
source = "nowhere"
[[program]]
name = "broken"
hip = "broken"
[[program]]
name = "wrong"
hip = "off"
[[program]]
name = "tolerant"
hip = "off"
arguments = ["a b"]
inputs = ["data/seed.txt"]
outputs = ["out.csv"]
line = [{match = "^value", rtol = 0.02}]
file = [{match = "*.csv", atol = 0.1}]
[[program]]
name = "silent"
outputs = ["never.bin"]
)");
  EXPECT_TRUE(ends(hipshift({"verify", "repo", "--report", "report", "--keep", "kept"}), 1,
                   "5 programs: 1 passed, 1 failed, 3 inconclusive"));
  EXPECT_EQ(each("verdict"), "inconclusive inconclusive fail pass inconclusive");
  EXPECT_EQ(report().at("format"), 1);
  EXPECT_EQ(record::readRecord(path("kept/tolerant/cuda.json")).runs.at(0).out, "value 1.500 a b x\n");
  EXPECT_TRUE(has(read("report/junit.xml"), R"(tests="6" failures="1" errors="3")"));
  EXPECT_TRUE(has(read("report/junit.xml"), "- value 1.500  -&#10;+ value 1.515  -"));
}

TEST_F(Configured, ResumingTrustsOnlyWhatHasNotChanged) {
  const std::string first = "trace = false\n[[program]]\nname = 'a'\n";
  const std::string second = "[[program]]\nname = 'b'\nhip = 'off'\ninputs = ['data']\n";
  const auto resume = [&](const Arguments &options = {}) {
    hipshift(Arguments{"verify", "repo", "--resume", "--report", "report"} + options);
    return each("resumed") + ": " + each("verdict");
  };
  configure(first + second);
  ASSERT_TRUE(ends(hipshift({"verify", "repo", "--only", "a"}), 0));
  EXPECT_EQ(resume(), "true false: pass fail");
  EXPECT_EQ(resume(), "true true: pass fail");
  configure(first + second + "rtol = 0.1\n");
  EXPECT_EQ(resume(), "true false: pass pass");
  write("repo/data/seed.txt", "y");
  EXPECT_EQ(resume(), "true false: pass pass");
  EXPECT_EQ(resume({"--only", "b", "--rtol", "0", "-DA=1", "-DB"}), "false: fail");
  EXPECT_EQ(resume({"--only", "b", "--rtol", "0", "-DA=2", "-DB"}), "false: fail");
  write("repo/app/main.c", "int main() { return 1; }");
  EXPECT_EQ(resume({"--only", "a"}), "false: inconclusive");
  EXPECT_EQ(resume({"--only", "a"}), "false: inconclusive");
}

TEST_F(Configured, RunTakesAProgramsCommandsAndArguments) {
  configure("[[program]]\nname = 'other'\n[[program]]\nname = 'own'\narguments = ['given']\n"
            "cuda_commands = ['nvcc -DVALUE=7.0 main.c -o app']\n");
  EXPECT_TRUE(ends(hipshift({"run", "repo", "--on", "cuda"}), 2, "lists 2 programs"));
  EXPECT_TRUE(ends(hipshift({"run", "repo", "--on", "cuda", "--only", "own"}), 0, "value 7.000 given -"));
}

TEST_F(Configured, ThePortGetsTheFlagsOfTheDatabase) {
  write("repo/app/compile_commands.json",
        nlohmann::json::array(
            {{{"directory", path("repo/app")}, {"file", "main.c"}, {"command", "cc -DVALUE=2.5 -c main.c"}}})
            .dump());
  EXPECT_TRUE(
      ends(hipshift({"verify", "repo/app", "-p", "repo/app", "--on", "cuda,hip-nvidia", "--repeat", "1"}), 0,
           "| value 2.500"));
}

TEST_F(Configured, SlipsAreRefusedWithTheirLineBeforeAnythingRuns) {
  const auto refuses = [&](const std::string &text, std::string_view message) {
    write("repo/hipshift.toml", text);
    return ends(hipshift({"verify", "repo"}), 2, message);
  };
  const std::string start = "format = 1\n[[program]]\nname = 'a'\n";
  EXPECT_TRUE(refuses("", "`format = 1` is missing"));
  EXPECT_TRUE(refuses("format = 2", "from a newer hipshift"));
  EXPECT_TRUE(refuses(start + "rtoll = 1", "hipshift.toml:4: rtoll is not a key"));
  EXPECT_TRUE(refuses(start + "arguments = '-n 5'", "hipshift.toml:4: arguments must be a list"));
  EXPECT_TRUE(refuses(start + "repeat = 0", "hipshift.toml:4: repeat: Value 0 not in range"));
  EXPECT_TRUE(refuses(start + "[[program.buffer]]\nmatch = 'x'\ntype = 'real'",
                      "hipshift.toml:4: buffer: 'real' is not"));
  EXPECT_TRUE(refuses(start + "[[program]]\nname = 'a'", "hipshift.toml:4: program has the name 'a'"));
  EXPECT_TRUE(refuses(start + "targets = ['cuda@lost', 'hip-emu']", "program a: there is no machine 'lost'"));
  EXPECT_TRUE(refuses("format = 1\n[[program]]\nname = '../a'", "hipshift.toml:2: program needs a `name`"));
  EXPECT_TRUE(refuses("format = 1\n[program]\nname = 'a'", "double brackets"));
  EXPECT_TRUE(
      refuses("format = 1\n[machine.m]\nslurm = {queue = 'x'}", "hipshift.toml:3: queue is not a key"));
  EXPECT_TRUE(refuses("format = 1\n[machine.m]\nmodules = []", "hipshift.toml:2: m needs `ssh`"));
}

constexpr std::string_view everyKey = R"(format = 1
[[program]]
name = "a"
targets = ["cuda", "hip-emu"]
hip = "port"
reference = "a.json"
inputs = ["in"]
include_folders = ["include"]
defines = ["A", "B"]
std = "c++20"
database = "build"
include = ["*.cu"]
exclude = ["old"]
rules = ["rules.toml"]
build = "make"
build_arguments = ["-k"]
executable = "a"
repeat = 2
warm_up = 2
timeout = 0.5
kernel_times = true
fail_if_slower = 2.5
same_within = 1
trace = true
trace_runs = 3
trace_limit = "1GiB"
every_launch = false
devices = 2
memory_checks = false
lockstep = true
rtol = 1e-3
atol = 1
ignore = ["x", "[y]"]
result = ["y"]
line = [{match = "a:b", ignore = true}]
buffer = [{match = "#2", type = "float", ulps = 4, any_order = true}]
file = [{match = "*", signed_zero = true}]
[machine.m]
slurm = {gpus = "a100:2", options = ["--time=5"]}
)";

TEST_F(Configured, EveryKeyHasAnOptionThatTakesItsValue) {
  write("repo/hipshift.toml", "\xEF\xBB\xBF" + replaceAll(everyKey, "\n", "\r\n"));
  const std::string help = hipshift({"verify", "--help"}).out;
  const pipeline::Configuration configuration = pipeline::readConfiguration(path("repo/hipshift.toml"));
  for (const pipeline::Setting &setting : configuration.programs.at(0).settings)
    EXPECT_TRUE(has(help, setting.option));
  // Its files are missing, which shows only once the settings are accepted.
  EXPECT_TRUE(ends(hipshift({"verify", "repo"}), 3, "== a (1 of 1)"));
}

TEST_F(Configured, ADamagedFileIsReadOrRefusedByName) {
  std::mt19937 random(6);
  for (int round = 0; round < 300; ++round) {
    std::string text(everyKey);
    constexpr std::string_view marks = "[]{}\"=.,-\n1a";
    text.replace(random() % text.size(), random() % 8, 1, marks[random() % marks.size()]);
    write("damaged.toml", text);
    try {
      EXPECT_FALSE(pipeline::readConfiguration(path("damaged.toml")).programs.empty());
    } catch (const Error &error) {
      ASSERT_TRUE(has(error.what(), "damaged.toml"));
    }
  }
}

} // namespace
} // namespace hipshift::test
