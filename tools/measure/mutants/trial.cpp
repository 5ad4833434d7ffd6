#include "tools/measure/mutants/trial.h"

#include "lib/support/text.h"
#include "tools/measure/mutants/mutations.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>
#include <ranges>

namespace hipshift::measure {
namespace {

using Json = nlohmann::json;
using Placed = std::pair<fs::path, Mutation>;

ProcessResult runHipshift(const Arguments &arguments) {
  return runProcess({.arguments = Arguments{installedPath("bin/hipshift")} + arguments});
}

fs::path recordIn(const fs::path &folder, std::string_view target) {
  for (const fs::path &file : fs::directory_iterator(folder))
    if (file.filename().native().starts_with(target) && file.extension() == ".json")
      return file;
  return {};
}

/// The kinds take turns, so that the rare ones are not lost among the operators.
std::vector<Placed> shuffledMutations(const fs::path &port, const Json &record) {
  std::map<fs::path, std::set<unsigned>> deviceLines;
  for (const Json &function : record.at("tracing").at("types").value("functions", Json::array()))
    for (unsigned line = function.at("first_line"); line <= function.at("last_line"); ++line)
      deviceLines[function.at("file").get<std::string>()].insert(line);
  for (const fs::path &file : fs::directory_iterator(port))
    if (file.extension() == ".cu")
      deviceLines[file.filename()];
  std::map<std::string, std::vector<Placed>> byKind;
  for (const auto &[file, lines] : deviceLines)
    if (file.parent_path().filename() != "hipshift")
      for (const Mutation &mutation : mutationsOf(source::TokenizedText(readFile(port / file)), lines))
        byKind[mutation.kind].emplace_back(file, mutation);
  std::mt19937 random(byKind.size()); // NOLINT(bugprone-random-generator-seed): a figure must be repeatable.
  std::multimap<std::size_t, Placed> byTurn;
  for (auto &[kind, mutations] : byKind) {
    std::ranges::shuffle(mutations, random);
    // Most waits are followed by a copy that waits too.
    const std::size_t step = kind == "wait" ? 3 : 1;
    for (std::size_t turn = 0; const Placed &placed : mutations)
      byTurn.emplace(step * turn++, placed);
  }
  const auto inTurn = std::views::values(byTurn);
  return {inTurn.begin(), inTurn.end()};
}

bool isNamedAsNotRun(const fs::path &report, const Placed &mutant) {
  const Json json = Json::parse(readFile(report / "report.json"));
  return std::ranges::any_of(
      json.at("programs")[0].at("comparisons")[0].at("basis").at("coverage").at("not_run"),
      [&](const Json &file) {
        return file.at("file") == mutant.first.string() &&
               file.at("lines").get<std::set<unsigned>>().contains(mutant.second.line);
      });
}

} // namespace

bool tryMutants(const fs::path &output, const fs::path &program, const Arguments &arguments, unsigned count,
                const std::function<void(const TriedMutant &)> &tell) {
  const fs::path kept = output / "kept";
  if (!fs::exists(kept) &&
      !runHipshift(Arguments{"verify", program, "--on", "cuda-emu,hip-emu", "--keep", kept, "--"} + arguments)
           .succeeded())
    return false;
  const fs::path port = kept / "port" / program.filename();
  const fs::path rightRecord = recordIn(kept, "hip-emu");
  const Json record = Json::parse(readFile(rightRecord));
  const double seconds = 10 * record.at("runs")[0].at("seconds").get<double>() + 10;
  for (const Placed &mutant : shuffledMutations(port, record)) {
    if (count == 0)
      break;
    const auto &[file, mutation] = mutant;
    const std::string right = readFile(port / file);
    const std::string wrong = mutation.appliedTo(right);
    const TemporaryFolder scratch;
    const fs::path copy = scratch.path() / program.filename();
    fs::copy(port, copy, fs::copy_options::recursive);
    writeFile(copy / file, wrong);
    const ProcessResult result =
        runHipshift({"verify", program, "--hip", copy, "--on", "hip-emu", "--reference",
                     recordIn(kept, "cuda-emu"), "--timeout", fmt::to_string(seconds), "--keep",
                     scratch.path() / "kept", "--report", scratch.path() / "report"});
    if (result.status == 2 || contains(result.out, "does not build"))
      continue;
    std::string outcome = result.status == 1 ? "failed" : "inconclusive";
    if (result.succeeded() && isNamedAsNotRun(scratch.path() / "report", mutant))
      outcome = "not run";
    else if (result.succeeded())
      outcome = runHipshift({"compare", rightRecord, recordIn(scratch.path() / "kept", "hip-emu"), "--rtol",
                             "0", "--atol", "0"})
                        .succeeded()
                    ? "same values"
                    : "within tolerance";
    const auto lineOf = [&](std::string_view text) { return trim(splitLines(text).at(mutation.line - 1)); };
    tell({mutation.kind,
          fmt::format("{}:{}: {}  ->  {}", file.string(), mutation.line, lineOf(right), lineOf(wrong)),
          outcome});
    --count;
  }
  return true;
}

} // namespace hipshift::measure
