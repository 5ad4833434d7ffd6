#include "verify/run/remote/machine.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

namespace hipshift::run {

Arguments settingsOf(const Machine &machine) {
  const Arguments common = {machine.host, shellCommand(machine.sshOptions), shellCommand(machine.modules),
                            machine.folder};
  return machine.slurm
             ? common + Arguments{machine.slurm->partition, machine.slurm->gpus} + machine.slurm->options
             : common;
}

Machine findMachine(std::string_view name, const std::vector<Machine> &known) {
  if (const auto found = std::ranges::find(known, name, &Machine::name); found != known.end())
    return *found;
  const std::string_view kind = name.substr(0, name.find(':'));
  const std::string detail(name.substr(std::min(kind.size() + 1, name.size())));
  if (kind == "ssh" && !detail.empty())
    return {.name = std::string(name), .host = detail};
  if (kind == "slurm")
    return {.name = std::string(name), .slurm = SlurmOptions{.partition = detail}};
  std::string choices;
  for (const Machine &machine : known)
    choices += machine.name + ", ";
  throw badInput(
      "there is no machine '{}'; choose from {}ssh:DESTINATION and slurm[:PARTITION], or describe it "
      "in hipshift.toml",
      printable(name), choices);
}

} // namespace hipshift::run
