#include "verify/run/remote/remote.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/run/runner/runner.h"

#include <fmt/format.h>

#include <fstream>
#include <limits>

namespace hipshift::run {
namespace {

using record::Record;

/// After this many seconds of silence, each side takes the other for lost.
constexpr int patience = 60;
constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The only text that the far side's login shell sees; every common shell reads it alike. The script, with
/// the user's words quoted for bash, follows on standard input.
constexpr std::string_view bootstrap = R"(IFS= read -r -d "" script && eval "$script")";

fs::path script(std::string_view name) { return installedPath("share/hipshift/remote") / name; }

std::string recordName(std::size_t index) { return fmt::format("{}.json", index); }

/// What runs on the GPU's node, in the folder of the bundles.
std::string jobScript(const Machine &machine, const std::vector<fs::path> &bundles) {
  // Clusters define `module` in their login scripts, which may also change the folder.
  std::string text = "#!/bin/bash\nexec >log 2>&1\nhipshift_folder=$PWD\n";
  if (!machine.modules.empty())
    text += "type module >/dev/null 2>&1 || source /etc/profile\n";
  for (const std::string &module : machine.modules)
    text += fmt::format("module load {} || {{ printf '%s\\n' {}; exit 3; }}\n", shellCommand({module}),
                        shellCommand({"cannot load the module " + module}));
  Arguments run;
  for (std::size_t index = 0; index < bundles.size(); ++index) {
    const fs::path folder = "bundles" / bundles[index].filename();
    run = run + Arguments{index == 0 ? folder / bundle::runner : folder, "records/" + recordName(index)};
  }
  // The runner's own temporary files then go with the folder, even if it is killed.
  return text + "cd \"$hipshift_folder\" && TMPDIR=$PWD exec " + shellCommand(run) + "\n";
}

Arguments sbatchCommand(const SlurmOptions &slurm) {
  Arguments command = {"sbatch", "--nodes=1"};
  if (!slurm.partition.empty())
    command.push_back("--partition=" + slurm.partition);
  if (slurm.gpus != "0")
    command.push_back("--gres=gpu:" + slurm.gpus);
  return command + slurm.options;
}

/// Writes far.sh with its arguments and then the archive that it expects.
fs::path writeRequest(const Machine &machine, const std::vector<fs::path> &bundles, const fs::path &scratch) {
  const fs::path archive = scratch / "archive";
  writeFile(scratch / "job.sh", jobScript(machine, bundles));
  fs::create_directory(scratch / "records");
  Arguments pack = {"tar",    "--no-unquote", "--transform=s,^\\./,bundles/,S", "-cf", archive,
                    "job.sh", "records"};
  for (const fs::path &folder : bundles)
    pack = pack + Arguments{"-C", fs::absolute(folder).parent_path(), "." / folder.filename()};
  if (const ProcessResult packed = runProcess({.arguments = pack, .folder = scratch}); !packed.succeeded())
    throw inconclusive("cannot pack the programs: {}", trim(packed.err));

  Arguments settings = {machine.folder, std::to_string(fs::file_size(archive)), std::to_string(patience),
                        std::to_string(machine.slurm ? machine.slurm->queueSeconds : 0)};
  if (machine.slurm)
    settings = settings + sbatchCommand(*machine.slurm);
  fs::path request = scratch / "request";
  std::ofstream stream(request, std::ios::binary);
  stream << "set -- " << shellCommand(settings) << '\n'
         << readFile(script("far.sh")) << '\0' << std::ifstream(archive, std::ios::binary).rdbuf();
  if (!stream.flush())
    throw inconclusive("cannot write {}", request.string());
  fs::remove(archive);
  return request;
}

Arguments connectCommand(const Machine &machine) {
  const Arguments far = {"bash", "-c", std::string(bootstrap)};
  // In a session of its own, the far end outlives an interrupt and can cancel its job.
  if (machine.host.empty())
    return Arguments{"setsid"} + far;
  // ssh takes the first value that it is given for an option, so the user's come first.
  return Arguments{"ssh"} + machine.sshOptions +
         Arguments{"-T",
                   "-oBatchMode=yes",
                   "-oConnectTimeout=30",
                   "-oServerAliveCountMax=4",
                   fmt::format("-oServerAliveInterval={}", patience / 4),
                   "--",
                   machine.host,
                   shellCommand(far)};
}

void exchange(const Machine &machine, const fs::path &request, const fs::path &answers) {
  constexpr int sshFailed = 255;
  const ProcessResult result = runProcess(
      {.arguments = Arguments{"bash", script("near.sh"), request, answers} + connectCommand(machine),
       .secondsAllowed = unlimited,
       .attached = true});
  if (result.succeeded())
    return;
  const std::vector<std::string_view> lines = splitLines(trim(result.err));
  std::string_view cause = lines.empty() ? "no reason was given" : lines.back();
  if (constexpr std::string_view prefix = "hipshift: "; cause.starts_with(prefix))
    cause.remove_prefix(prefix.size());
  throw inconclusive("{}{}", result.status == sshFailed ? "the connection failed or was lost: " : "", cause);
}

/// A program that the far side's loader refused has not failed: it has not run.
void noteLoaderFailure(Record &record) {
  if (record.runs.empty() || record.runs.front().succeeded())
    return;
  for (const std::string_view line : splitLines(record.runs.front().err))
    if (contains(line, "error while loading shared libraries") || contains(line, "' not found (required by"))
      record.notRun =
          fmt::format("the program cannot start there{}: {}",
                      record.job.isEmulated() ? ", where the emulator needs this installation" : "",
                      line.substr(line.find(": ") + 2));
}

} // namespace

std::vector<Record> runRemotely(const Machine &machine, const std::vector<fs::path> &bundles) {
  const auto answers = std::make_shared<TemporaryFolder>();
  std::string failure = "the runner ended before it wrote the record";
  bool answered = false;
  try {
    const TemporaryFolder scratch;
    exchange(machine, writeRequest(machine, bundles, scratch.path()), answers->path());
    answered = true;
  } catch (const Error &error) {
    failure = error.what();
  }
  std::vector<Record> records(bundles.size());
  for (std::size_t index = 0; index < bundles.size(); ++index) {
    Record &record = records[index];
    if (const fs::path file = answers->path() / recordName(index); answered && fs::exists(file)) {
      record = record::readRecord(file);
      noteLoaderFailure(record);
    } else {
      record.job = record::readJob(bundles[index] / bundle::job);
      record.notRun = failure;
    }
    if (record.trace)
      record.trace->owner = answers;
    record.machine = machine.name;
  }
  return records;
}

} // namespace hipshift::run
