#include "verify/runner/runner.h"
#include "base/error.h"

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift", hipshift::runnerMain, argc, argv);
}
