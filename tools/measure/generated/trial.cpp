#include "tools/measure/generated/trial.h"

#include "lib/support/error.h"
#include "lib/support/process.h"
#include "lib/support/text.h"

namespace hipshift::measure {
namespace {

ProcessResult runHipshift(const Arguments &arguments) {
  return runProcess({.arguments = Arguments{installedPath("bin/hipshift")} + arguments});
}

} // namespace

std::map<std::uint32_t, Outcome> tryPrograms(const fs::path &folder, const std::vector<Program> &programs,
                                             const std::string &chip) {
  const fs::path original = folder / "cuda";
  const fs::path ported = folder / "hip";
  writeProject(original, programs);
  const ProcessResult port = runHipshift({"port", original, "-o", ported, "--force"});
  writeFile(folder / "port.log", port.err);
  const ProcessResult reference = runHipshift({"run", original, "--on", "cuda-emu"});
  if (port.status > 1 || contains(port.err, "[not-parsed]") || !reference.succeeded())
    throw inconclusive("the programs in {} are at fault: {}{}", original.string(), port.err, reference.err);
  writeFile(folder / "expected.txt", reference.out);

  std::map<std::uint32_t, Outcome> outcomes;
  std::vector<Program> left;
  for (const Program &program : programs) {
    const auto isItsError = [&](std::string_view line) {
      return contains(line, ": error: ") &&
             (contains(line, "/" + program.name() + ".") || contains(line, "/" + program.name() + "_"));
    };
    if (std::ranges::any_of(splitLines(port.err), isItsError))
      outcomes[program.seed] = Outcome::Reported;
    else
      left.push_back(program);
  }
  // A program that hangs or faults ends the run, and those after it get another.
  while (!left.empty()) {
    Arguments command = {"run", ported, "--on", "hip-emu:" + chip, "--"};
    for (const Program &program : left)
      command.push_back(program.name());
    const ProcessResult run = runHipshift(command);
    writeFile(folder / (left.front().name() + ".log"), run.out + run.err);
    if (contains(run.err, "does not build"))
      throw inconclusive("the port in {} does not build: {}", ported.string(), run.err);
    const std::vector<std::string_view> lines = splitLines(run.out);
    const std::size_t ended = std::min(left.size(), lines.size() + 1);
    for (std::size_t index = 0; index < ended; ++index)
      outcomes[left[index].seed] =
          index < lines.size() && std::ranges::count(splitLines(reference.out), lines[index]) > 0
              ? Outcome::Right
              : Outcome::SilentlyWrong;
    left.erase(left.begin(), left.begin() + static_cast<std::ptrdiff_t>(ended));
  }
  return outcomes;
}

Program shrink(const fs::path &folder, const Program &program, const std::string &chip) {
  const auto isWrong = [&](const Program &smaller) {
    return tryPrograms(folder, {smaller}, chip).at(smaller.seed) == Outcome::SilentlyWrong;
  };
  Program least = program;
  for (const unsigned piece : {1, 2, 4})
    if (least.pieces == program.pieces && isWrong({program.seed, piece, false}))
      least.pieces = piece;
  least.isPlain = isWrong({least.seed, least.pieces, true});
  writeProject(folder / "cuda", {least});
  return least;
}

} // namespace hipshift::measure
