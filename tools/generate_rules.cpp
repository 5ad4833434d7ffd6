#include "base/error.h"
#include "base/files.h"
#include "lib/rules/generator/generator.h"

namespace {

int generate(int argc, char **argv) {
  if (argc != 2)
    throw hipshift::badInput("usage: hipshift-generate-rules rules/generated");
  for (const auto &[name, text] : hipshift::generateRuleFiles())
    hipshift::writeFile(hipshift::fs::path(argv[1]) / name, text);
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift-generate-rules", generate, argc, argv);
}
