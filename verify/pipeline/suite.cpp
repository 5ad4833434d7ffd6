#include "verify/pipeline/suite.h"

#include "lib/formats/digest.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/pipeline/program_verifier.h"
#include "verify/pipeline/progress_store.h"
#include "verify/report/verification_report.h"

#include <tuple>

namespace hipshift::pipeline {
namespace {

using verify_report::ProgramReport;

VerifyRequest checkedRequest(const Suite &suite, std::size_t index, const ProgramVerifier &verifier) {
  const fs::path &file = suite.configuration.file;
  const ProgramEntry &program = suite.configuration.programs[index];
  VerifyRequest request = suite.requests[index];
  if (!suite.given.keep.empty())
    request.keep = suite.given.keep / program.name;
  // --hip names a port of the folder that holds the configuration.
  if (!suite.given.existingPort.empty())
    request.existingPort = fs::weakly_canonical(
        suite.given.existingPort / fs::relative(program.source, fs::absolute(file).parent_path()));
  try {
    request.judgement.validate();
    std::ignore = verifier.placementsFor(request);
  } catch (const Error &error) {
    throw badInput("{}: program {}: {}", file.string(), program.name, error.what());
  }
  return request;
}

/// Changes whenever something that the program's result may depend on does.
std::string fingerprintOfInputs(const Suite &suite, const VerifyRequest &request, const ProgramEntry &program,
                                const ProgramVerifier &verifier) {
  std::vector<Arguments> parts = {request.execution.arguments,
                                  program.cudaCommands,
                                  program.hipCommands,
                                  program.outputs,
                                  {project::scanSources(request.input).sourcesHash(),
                                   environmentVariable("CUDA_PATH"), environmentVariable("ROCM_PATH")}};
  parts.insert(parts.end(), suite.givenOptions.begin(), suite.givenOptions.end());
  for (const Setting &setting : program.settings)
    parts.push_back(Arguments{setting.option} + setting.values);
  for (const Placement &placement : verifier.placementsFor(request))
    parts.push_back(Arguments{placement.name()} + run::settingsOf(placement.machine));

  std::vector<fs::path> passedOver;
  for (const fs::path &path : {suite.configuration.file, suite.given.judgement.report, suite.given.keep})
    if (!path.empty())
      passedOver.push_back(fs::weakly_canonical(fs::absolute(path)));
  std::vector<fs::path> files = {"/proc/self/exe", program.source, request.existingPort, request.reference,
                                 request.input.scan.database};
  files.insert(files.end(), request.input.ruleFiles.begin(), request.input.ruleFiles.end());
  files.insert(files.end(), request.inputs.begin(), request.inputs.end());
  for (const fs::path &path : files)
    parts.push_back(fileStamps(path, passedOver));

  std::vector<std::string> lines(parts.size());
  std::ranges::transform(parts, lines.begin(), shellCommand);
  return formats::digest(join(lines, "\n"));
}

} // namespace

std::vector<ProgramReport> verifySuite(const Suite &suite, Listener &listener) {
  const std::vector<ProgramEntry> &programs = suite.configuration.programs;
  if (programs.size() > 1 && !suite.given.reference.empty())
    throw badInput(
        "--reference is the record of one program; choose that with --only, or give each a `reference` in {}",
        suite.configuration.file.string());
  ProgramVerifier verifier(suite.configuration.machines, listener);
  std::vector<VerifyRequest> requests;
  std::vector<ProgramReport> reports;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    requests.push_back(checkedRequest(suite, index, verifier));
    reports.push_back(ProgramReport::of(
        {.name = programs[index].name, .reason = "not reached: the verification has not finished"}));
  }
  // After every program, so that an interruption leaves a true report and never an old one.
  const auto writeReport = [&] {
    if (const fs::path &folder = suite.given.judgement.report; !folder.empty())
      verify_report::writeVerificationReport(
          folder, fs::canonical(suite.configuration.file).parent_path().filename(), reports);
  };
  writeReport();

  const ProgressStore progress(suite.configuration.file);
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const ProgramEntry &program = programs[index];
    listener.startsProgram(program.name, index, programs.size());
    try {
      const std::string fingerprint = fingerprintOfInputs(suite, requests[index], program, verifier);
      if (const auto earlier = suite.resume ? progress.find(program.name, fingerprint) : std::nullopt) {
        reports[index] = *earlier;
        listener.resumedProgram();
      } else {
        reports[index] = ProgramReport::of(verifier.verify(requests[index], program));
        progress.save(fingerprint, reports[index]);
      }
    } catch (const std::runtime_error &error) {
      listener.programFailed(error.what());
      reports[index] = ProgramReport::of({.name = program.name, .reason = error.what()});
    }
    writeReport();
  }
  return reports;
}

} // namespace hipshift::pipeline
