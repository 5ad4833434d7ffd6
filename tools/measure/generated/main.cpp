// Generates CUDA programs from seeds, and compares each on cuda-emu with its port on hip-emu.

#include "lib/support/error.h"
#include "tools/measure/generated/trial.h"

#include <fmt/format.h>

#include <array>

namespace hipshift::measure {
namespace {

constexpr std::uint32_t programsPerProject = 50;

int tryAll(const fs::path &output, std::uint32_t firstSeed, std::uint32_t count) {
  std::map<Outcome, unsigned> totals;
  for (std::uint32_t first = firstSeed; first < firstSeed + count; first += programsPerProject) {
    std::vector<Program> programs;
    for (std::uint32_t seed = first; seed < std::min(first + programsPerProject, firstSeed + count); ++seed)
      programs.push_back({seed});
    const std::string chip = std::array{"gfx942", "gfx90a", "gfx1100"}.at(first / programsPerProject % 3);
    for (const auto &[seed, outcome] : tryPrograms(output / std::to_string(first), programs, chip)) {
      ++totals[outcome];
      if (outcome != Outcome::SilentlyWrong)
        continue;
      const fs::path folder = output / fmt::format("wrong-{}", seed);
      // Shrinking takes several builds, and a few examples are enough to start on.
      if (totals[outcome] <= 2)
        shrink(folder, {seed}, chip);
      else
        writeProject(folder / "cuda", {{seed}});
      fmt::print(stderr, "seed {} is silently wrong on {}: see {}\n", seed, chip, folder.string());
    }
  }
  fmt::print("{} right, {} reported, {} silently wrong\n", totals[Outcome::Right], totals[Outcome::Reported],
             totals[Outcome::SilentlyWrong]);
  return totals[Outcome::SilentlyWrong] == 0 ? 0 : 1;
}

int tryFromArguments(int argc, char **argv) {
  if (argc != 4)
    throw badInput("usage: hipshift-try-generated OUTPUT FIRST_SEED COUNT");
  return tryAll(fs::absolute(argv[1]), std::stoul(argv[2]), std::stoul(argv[3]));
}

} // namespace
} // namespace hipshift::measure

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift-try-generated", hipshift::measure::tryFromArguments, argc, argv);
}
