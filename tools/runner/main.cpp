#include "lib/support/error.h"
#include "tools/runner/runner_main.h"

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift", hipshift::runner::runBundles, argc, argv);
}
