#include "verify/build/ask/nvcc_command.h"

#include "lib/support/text.h"
#include "verify/build/targets/target.h"

#include <fmt/format.h>

namespace hipshift::build {

// The unit's flags are Clang's, and nvcc needs only some of them.
Arguments deviceCodeCommand(const project::Project &project, std::size_t unit, int level,
                            const std::string &form) {
  const std::unique_ptr<Target> target = makeTarget(fmt::format("cuda:sm_{}", level));
  Arguments command;
  for (const std::string &word : target->compileCommand(
           project, unit, form == "-ptx" ? DeviceLinking::AcrossUnits : DeviceLinking::WithinUnits))
    if (word == "-c")
      command = command + Arguments{"-w", form};
    else if (word == "-idirafter")
      command.emplace_back("-isystem");
    else if (word.starts_with("-D"))
      command.push_back(replaceAll(word, ",", "\\,"));
    else if (!isOneOf(word.substr(0, 2), {"-f", "-m", "-W"}) || command.back() == "-Xcompiler")
      command.push_back(word);
  return command;
}

} // namespace hipshift::build
