// Plants seeded faults in a program's port, one at a time, and says what `verify` makes of each.

#include "lib/support/error.h"
#include "tools/measure/mutants/trial.h"

#include <fmt/format.h>

namespace hipshift::measure {
namespace {

int mutateFromArguments(int argc, char **argv) {
  if (argc < 4)
    throw badInput("usage: hipshift-try-mutants OUTPUT COUNT FOLDER [ARGUMENT...]");
  const fs::path program = fs::canonical(argv[3]);
  const auto print = [&](const TriedMutant &mutant) {
    fmt::print("{}\t{}\t{}\t{}\n", mutant.outcome, mutant.kind, program.filename().string(), mutant.place);
    std::fflush(stdout);
  };
  if (!tryMutants(fs::absolute(argv[1]), program, {argv + 4, argv + argc}, std::stoul(argv[2]), print))
    throw inconclusive("the port of {} does not pass as it is", program.string());
  return 0;
}

} // namespace
} // namespace hipshift::measure

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift-try-mutants", hipshift::measure::mutateFromArguments, argc, argv);
}
