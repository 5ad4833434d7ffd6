#include "lib/support/error.h"
#include "lib/support/process.h"
#include "tools/generate-rules/emulator_lists.h"
#include "tools/generate-rules/generator.h"

namespace hipshift::generator {
namespace {

std::map<std::string, std::string> filesFor(const Arguments &options) {
  if (options.empty())
    return generateRuleFiles();
  if (options == Arguments{"--only-new"})
    return generateNewerRuleFiles();
  if (options.size() == 3 && options[0] == "--emulator-lists")
    return emulatorLists(options[1], options[2]);
  throw badInput("usage: hipshift-generate-rules [--only-new | --emulator-lists cuda|hip INCLUDE] FOLDER");
}

int generate(int argc, char **argv) {
  if (argc < 2 || !fs::is_directory(argv[argc - 1]))
    throw badInput("usage: hipshift-generate-rules [--only-new] rules/generated");
  for (const auto &[name, text] : filesFor({argv + 1, argv + argc - 1}))
    if (const fs::path file = fs::path(argv[argc - 1]) / name; !fs::exists(file) || readFile(file) != text)
      writeFile(file, text);
  return 0;
}

} // namespace
} // namespace hipshift::generator

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift-generate-rules", hipshift::generator::generate, argc, argv);
}
