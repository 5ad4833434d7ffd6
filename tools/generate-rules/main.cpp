#include "base/error.h"
#include "base/files.h"
#include "lib/rules/generator/generator.h"

namespace {

int generate(int argc, char **argv) {
  const bool onlyNew = argc == 3 && std::string_view(argv[1]) == "--only-new";
  if ((argc != 2 && !onlyNew) || !hipshift::fs::is_directory(argv[argc - 1]))
    throw hipshift::badInput("usage: hipshift-generate-rules [--only-new] rules/generated");
  for (const auto &[name, text] :
       onlyNew ? hipshift::generateNewerRuleFiles() : hipshift::generateRuleFiles())
    hipshift::writeFile(hipshift::fs::path(argv[argc - 1]) / name, text);
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift-generate-rules", generate, argc, argv);
}
