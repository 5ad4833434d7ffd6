#include "cli/verify_command.h"

#include "base/text.h"
#include "cli/program_verifier.h"
#include "lib/project/digest.h"
#include "verify/report/progress_store.h"
#include "verify/report/result_json.h"
#include "verify/report/verification_report.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hipshift {
namespace {

using Json = nlohmann::json;

/// The command for one program of a configuration, checked so that a slip shows before the first build.
VerifyCommand commandFor(const VerifyCommand &given, const Configuration &configuration,
                         const ProgramEntry &program, const ProgramVerifier &verifier) {
  VerifyCommand command = given.configuration.apply(program, given);
  if (!given.keep.empty())
    command.keep = given.keep / program.name;
  // --hip names a port of the folder that holds the configuration.
  if (!given.existingPort.empty())
    command.existingPort = fs::weakly_canonical(
        given.existingPort / fs::relative(program.source, fs::absolute(configuration.file).parent_path()));
  try {
    command.judgement.validate();
    std::ignore = verifier.placementsFor(command);
  } catch (const Error &error) {
    throw badInput("{}: program {}: {}", configuration.file.string(), program.name, error.what());
  }
  return command;
}

/// Changes whenever something that the program's result may depend on does.
std::string fingerprintOf(const VerifyCommand &given, const VerifyCommand &command,
                          const ProgramEntry &program, const Configuration &configuration,
                          const ProgramVerifier &verifier) {
  std::vector<Arguments> parts = {command.execution.arguments,
                                  program.cudaCommands,
                                  program.hipCommands,
                                  program.outputs,
                                  {scanSources(command.input).sourcesHash(), environmentVariable("CUDA_PATH"),
                                   environmentVariable("ROCM_PATH")}};
  for (const auto &[option, values] : given.configuration.given)
    if (!isOneOf(option, {"SRC", "--resume", "--only", "--report", "--jobs", "--machines"}))
      parts.push_back(Arguments{option} + values);
  for (const Setting &setting : program.settings)
    parts.push_back(Arguments{setting.option} + setting.values);
  for (const Placement &placement : verifier.placementsFor(command))
    parts.push_back(Arguments{placement.name()} + settingsOf(placement.machine));

  std::vector<fs::path> passedOver;
  for (const fs::path &path : {configuration.file, given.judgement.report, given.keep})
    if (!path.empty())
      passedOver.push_back(fs::weakly_canonical(fs::absolute(path)));
  std::vector<fs::path> files = {"/proc/self/exe", program.source, command.existingPort, command.reference,
                                 command.input.scan.database};
  files.insert(files.end(), command.input.ruleFiles.begin(), command.input.ruleFiles.end());
  files.insert(files.end(), command.configuration.inputs.begin(), command.configuration.inputs.end());
  for (const fs::path &path : files)
    parts.push_back(fileStamps(path, passedOver));

  std::vector<std::string> lines(parts.size());
  std::ranges::transform(parts, lines.begin(), shellCommand);
  return digest(join(lines, "\n"));
}

Status summarise(const Json &results) {
  std::size_t width = 0;
  for (const Json &result : results)
    width = std::max(width, result.at("name").get<std::string>().size());
  std::map<Status, std::size_t> counts;
  Status worst = Status::Success;
  fmt::print("\n");
  for (const Json &result : results) {
    const Status verdict = verdictOf(result);
    const std::string reason = result.at("reason");
    ++counts[verdict];
    worst = worseOf(worst, verdict);
    fmt::print("{:<{}}  {:<12}  {}{}\n", printable(result.at("name").get<std::string>()), width,
               verdictName(verdict), result.at("resumed") == true ? "(resumed) " : "",
               printable(split(reason, '\n').front()));
  }
  fmt::print("{}: {} passed, {} failed, {} inconclusive\n", counted(results.size(), "program"),
             counts[Status::Success], counts[Status::NeedsAttention], counts[Status::Inconclusive]);
  return worst;
}

Status verifyAll(const VerifyCommand &given, const Configuration &configuration, ProgramVerifier &verifier) {
  const std::vector<ProgramEntry> &programs = configuration.programs;
  if (programs.size() > 1 && !given.reference.empty())
    throw badInput(
        "--reference is the record of one program; choose that with --only, or give each a `reference` in {}",
        configuration.file.string());
  std::vector<VerifyCommand> commands;
  Json results = Json::array();
  for (const ProgramEntry &program : programs) {
    commands.push_back(commandFor(given, configuration, program, verifier));
    results.push_back(
        jsonOf({.name = program.name, .reason = "not reached: the verification has not finished"}));
  }
  // After every program, so that an interruption leaves a true report and never an old one.
  const auto report = [&] {
    if (!given.judgement.report.empty())
      writeVerificationReport(given.judgement.report,
                              fs::canonical(configuration.file).parent_path().filename(), results);
  };
  report();

  const ProgressStore progress(configuration.file);
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const ProgramEntry &program = programs[index];
    Json &result = results[index];
    fmt::print("{}== {} ({} of {})\n", index > 0 ? "\n" : "", printable(program.name), index + 1,
               programs.size());
    std::fflush(stdout);
    try {
      const std::string fingerprint = fingerprintOf(given, commands[index], program, configuration, verifier);
      result = given.resume ? progress.find(program.name, fingerprint) : Json();
      if (result.is_null()) {
        result = jsonOf(verifier.verify(commands[index], program));
        progress.save(program.name, fingerprint, result);
      } else {
        result["resumed"] = true;
        fmt::print("unchanged since its last result\n");
      }
    } catch (const std::runtime_error &error) {
      fmt::print(stderr, "hipshift: error: {}\n", error.what());
      result = jsonOf({.name = program.name, .reason = error.what()});
    }
    report();
  }
  return summarise(results);
}

} // namespace

void VerifyCommand::describe(CLI::App &app) {
  input.describe(app);
  addExecutionOptions(app, execution);
  app.get_option("--repeat")
      ->default_str(fmt::format("{}, or {} when emulated", repeatsOnGpu, repeatsWhenEmulated));
  judgement.describe(app);
  configuration.describe(app);
  addTargetList(app, targets, "Targets, the reference first, as NAME[:CHIP][@MACHINE]");
  app.add_option("--hip", existingPort, "Verify this port instead of making one");
  app.add_option("--reference", reference, "Compare with this record instead of running the original");
  app.add_option("--keep", keep, "Keep the port and the records in this folder");
  app.add_flag("--resume", resume, "Skip the programs that passed or failed last time and have not changed")
      ->group(std::string(configurationName));
}

Status VerifyCommand::execute() const {
  judgement.validate();
  const Configuration chosen = configuration.load(input.source);
  ProgramVerifier verifier(chosen.machines);
  if (!chosen.programs.empty())
    return verifyAll(*this, chosen, verifier);
  if (resume)
    throw badInput("--resume needs a {}, and {} has none", configurationName, input.source.string());
  const ProgramResult result = verifier.verify(*this, {});
  if (!judgement.report.empty())
    writeVerificationReport(judgement.report, result.name, Json::array({jsonOf(result)}));
  return result.verdict;
}

} // namespace hipshift
