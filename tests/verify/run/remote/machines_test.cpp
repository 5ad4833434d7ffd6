#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/record/record.h"

#include <fmt/format.h>

#include <future>
#include <thread>

namespace hipshift::test {
namespace {

/// Prints its arguments, or with `wait FILE` writes its own and its Slurm job's id there and never ends.
constexpr std::string_view program = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static const char *variable(const char *name) { return getenv(name) ? getenv(name) : "-"; }
int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "wait") == 0) {
    FILE *file = fopen(argv[2], "w");
    fprintf(file, "%d %s\n", getpid(), variable("SLURM_JOB_ID"));
    fclose(file);
    sleep(300);
  }
  for (int i = 1; i < argc; ++i) printf("[%s]", argv[i]);
  printf("\ndata %d\n", access("it's $HOME.txt", R_OK));
  fprintf(stderr, "partition %s gpus %s ssh %d module %s\n", variable("SLURM_JOB_PARTITION"),
          variable("SLURM_GPUS_ON_NODE"), getenv("SSH_CONNECTION") != NULL, variable("LOADED"));
  return argc == 2 ? atoi(argv[1]) : 0;
}
)";

constexpr std::string_view farFolder = "far 'side' $(touch made) %j \\ \xC3\xA9";

bool eventually(const std::function<bool()> &condition) {
  for (int attempt = 0; attempt < 1200 && !condition(); ++attempt)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  return condition();
}

/// Uses the servers that .ci/with-servers starts on loopback, and no others.
class Machines : public Workspace {
protected:
  void SetUp() override {
    if (environmentVariable("HIPSHIFT_TEST_SSH_CONFIG").empty() ||
        environmentVariable("HIPSHIFT_TEST_SLURM_CONF").empty())
      GTEST_SKIP() << "this needs an sshd and a Slurm of its own; run the tests under .ci/with-servers";
    environment["SLURM_CONF"] = environmentVariable("HIPSHIFT_TEST_SLURM_CONF");
    write("app/main.c", program);
    write("app/it's $HOME.txt", "");
  }

  /// Describes the machine `far`.
  void describe(bool overSsh, std::string_view rest = "", std::string_view sshOptions = "") const {
    const std::string ssh = fmt::format("ssh = 'node'\nssh_options = ['-F', '{}', {}]\n",
                                        environmentVariable("HIPSHIFT_TEST_SSH_CONFIG"), sshOptions);
    write("machines.toml", fmt::format("format = 1\n[machine.far]\nfolder = '''{}'''\n{}{}\n",
                                       path(farFolder).string(), overSsh ? ssh : "", rest));
  }

  static Arguments runFar(const Arguments &rest = {}) {
    return Arguments{installedPath("bin/hipshift"),
                     "run",
                     "app",
                     "--on",
                     "hip-emu@far",
                     "--machines",
                     "machines.toml"} +
           rest;
  }

  /// Starts a program that never ends, calls `disturb`, and checks that nothing is left of it.
  ProcessResult disturbed(const std::function<void()> &disturb) {
    std::future<ProcessResult> result = std::async(std::launch::async, [&] {
      return run(Arguments{"sh", "-c", R"(echo $$ >hipshift.pid; exec "$@")", "sh"} +
                 runFar({"--", "wait", path("started")}));
    });
    if (!eventually([&] { return fs::exists(path("started")) && read("started").ends_with('\n'); }))
      return result.get();
    disturb();
    result.wait();
    const fs::path process = "/proc" / fs::path(started(0));
    EXPECT_TRUE(eventually([&] { return !fs::exists(process / "exe"); })) << "the program still runs";
    EXPECT_TRUE(eventually([&] { return fs::is_empty(path(farFolder)); })) << "its files are still there";
    if (started(1) != "-") {
      EXPECT_EQ(run({"squeue", "--noheader", "--jobs=" + started(1)}).out, "");
    }
    return result.get();
  }

  [[nodiscard]] std::string started(std::size_t field) const {
    return std::string(trim(split(read("started"), ' ')[field]));
  }

  void signalHipshift(const std::string &signal) {
    EXPECT_TRUE(ends(run({"sh", "-c", "kill -s " + signal + " $(cat hipshift.pid)"}), 0));
  }

  void expectArgumentsArriveAsData(std::string_view surroundings) {
    const Arguments words = {"a b", "'",          "\"$HOME\"", "$(touch made)", "`id`;!*",
                             "",    "two\nlines", "\\",        "\xE9",          "--x=%j"};
    const ProcessResult result = run(runFar(Arguments{"--record", "r.json", "--"} + words));
    ASSERT_TRUE(ends(result, 0, surroundings));
    EXPECT_EQ(result.out, "[" + join(words, "][") + "]\ndata 0\n");
    EXPECT_EQ(record::readRecord(path("r.json")).machine, "far");
    EXPECT_TRUE(fs::is_empty(path(farFolder)));
  }

  std::string moduleNamed(const std::string &name) const {
    write(name, "#%Module\nsetenv LOADED yes\n");
    return fmt::format("modules = ['''{}''']\n", path(name).string());
  }
};

TEST_F(Machines, SshPassesArgumentsAndPathsAsData) {
  describe(true, moduleNamed("gpu;kit"));
  expectArgumentsArriveAsData("partition - gpus - ssh 1 module yes");
  EXPECT_TRUE(ends(run(runFar({"--", "7"})), 7));
}

TEST_F(Machines, SlurmGivesThePartitionTheGpusAndTheModules) {
  describe(false, moduleNamed("kit") + "slurm = {partition = 'gpu', gpus = 2}");
  environment["SSH_CONNECTION"] = "inherited";
  expectArgumentsArriveAsData("partition gpu gpus 2 ssh 1 module yes");
}

TEST_F(Machines, SlurmIsReachedThroughSsh) {
  describe(true, "slurm = {}");
  environment.erase("SLURM_CONF");
  expectArgumentsArriveAsData("partition plain gpus 1 ssh 1");
}

TEST_F(Machines, OneCommandComparesTwoMachinesAndInterleavesWithinEach) {
  write("driver",
        "#%Module\nprepend-path LD_LIBRARY_PATH " + installedPath("tests/fake-driver").string() + "\n");
  describe(true, fmt::format("modules = ['{}']\n[machine.cluster]\nslurm = {{}}\nfolder = '{}'",
                             path("driver").string(), path("shared").string()));
  // The program's line about its machine differs between machines, as it should.
  const ProcessResult result =
      hipshift({"verify", "app", "--machines", "machines.toml", "--keep", "kept", "--repeat", "2", "--ignore",
                "^partition ", "--on", "cuda@far,hip-nvidia@far,hip-emu@cluster"});
  ASSERT_TRUE(ends(result, 0, "hip-emu:gfx942@cluster against cuda@far: results match"));
  const record::Record reference = record::readRecord(path("kept/cuda@far.json"));
  EXPECT_EQ(reference.devices.at(0).name, "Fake GPU 9000");
  EXPECT_NE(reference.session, "");
  EXPECT_EQ(reference.session, record::readRecord(path("kept/hip-nvidia@far.json")).session);
}

TEST_F(Machines, ALostConnectionIsInconclusiveAndLeavesNothing) {
  for (const char *queue : {"", "slurm = {}"}) {
    describe(true, queue, "'-M', '-S', 'control'");
    const auto cut = [&] {
      EXPECT_TRUE(ends(run({"ssh", "-F", environmentVariable("HIPSHIFT_TEST_SSH_CONFIG"), "-S", "control",
                            "-O", "exit", "node"}),
                       0));
    };
    EXPECT_TRUE(ends(disturbed(cut), 3, "the connection failed or was lost")) << queue;
    fs::remove(path("started"));
  }
}

TEST_F(Machines, ACancelledJobIsInconclusiveAndLeavesNothing) {
  describe(false, "slurm = {}");
  EXPECT_TRUE(ends(disturbed([&] { run({"scancel", started(1)}); }), 3, "was cancelled"));
}

TEST_F(Machines, AnInterruptCancelsTheJob) {
  describe(false, "slurm = {}");
  EXPECT_EQ(disturbed([&] { signalHipshift("TERM"); }).status, 143);
}

TEST_F(Machines, NothingOutlivesAKilledHipshift) {
  describe(true);
  EXPECT_EQ(disturbed([&] { signalHipshift("KILL"); }).status, 137);
}

TEST_F(Machines, WhatCannotRunIsInconclusiveAndSaysWhy) {
  describe(false, "slurm = {partition = 'none; touch made'}");
  EXPECT_TRUE(ends(run(runFar()), 3, "invalid partition specified: none; touch made"));
  describe(false, "slurm = {partition = 'closed', queue_timeout = 1}");
  EXPECT_TRUE(ends(run(runFar()), 3, "did not start in 1 s"));
  EXPECT_EQ(run({"squeue", "--noheader", "--partition=closed"}).out, "");
  describe(true, "modules = ['$(touch made)']");
  EXPECT_TRUE(ends(run(runFar()), 3, "cannot load the module $(touch made)"));
  EXPECT_TRUE(fs::is_empty(path(farFolder)));
}

TEST_F(Machines, AHostNameIsNeverAnOption) {
  describe(true);
  write("machines.toml", replaceAll(read("machines.toml"), "'node'", "'-oProxyCommand=touch made'"));
  run(runFar());
  EXPECT_FALSE(fs::exists(path("made")));
}

/// The far side's script, with a near side that stays connected and says nothing.
using FarSide = Workspace;

TEST_F(FarSide, FollowsAndCancelsAJobOnAnotherCluster) {
  const auto addCommand = [this](const char *name, std::string_view body) {
    writeFile(path("bin") / name, fmt::format("#!/bin/sh\ncd {}\n{}\n", shellCommand({path()}), body),
              fs::perms::owner_all);
  };
  addCommand("sbatch", "echo '42;west'");
  addCommand("squeue", R"([ "$1" = --clusters=west ] || { echo 'Invalid job id specified'; exit 1; }
echo 'CLUSTER: west'; [ -e cancelled ] || echo 'PENDING Resources')");
  addCommand("scancel", "echo \"$*\" >cancelled");
  write("job.sh", "");
  ASSERT_TRUE(ends(run({"tar", "-cf", "archive", "job.sh"}), 0));
  environment["PATH"] = path("bin").string() + ":" + environmentVariable("PATH");
  const ProcessResult result =
      run({"bash", "-c", R"(bash "$0" "$1" "$2" 60 1 sbatch < <(cat archive; sleep 300))",
           repository() / "verify/run/remote/scripts/far.sh", path("far"),
           std::to_string(fs::file_size(path("archive")))});
  EXPECT_TRUE(ends(result, 3, "Slurm job 42 did not start in 1 s (Resources)"));
  EXPECT_EQ(read("cancelled"), "--clusters=west 42\n");
}

TEST_F(FarSide, GivesUpAfterSilence) {
  write("job.sh", fmt::format("echo $$ >{}; exec sleep 300", shellCommand({path("started")})));
  ASSERT_TRUE(ends(run({"tar", "-cf", "archive", "job.sh"}), 0));
  const ProcessResult result = run({"bash", "-c", R"(bash "$0" "$1" "$2" 2 0 < <(cat archive; sleep 300))",
                                    repository() / "verify/run/remote/scripts/far.sh", path("far"),
                                    std::to_string(fs::file_size(path("archive")))});
  EXPECT_TRUE(ends(result, 3, "the connection was lost"));
  EXPECT_FALSE(fs::exists("/proc" / fs::path(trim(read("started")))));
  EXPECT_TRUE(fs::is_empty(path("far")));
}

} // namespace
} // namespace hipshift::test
