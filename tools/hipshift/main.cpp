#include "lib/support/error.h"
#include "tools/hipshift/command_line.h"

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift", hipshift::cli::runCommandLine, argc, argv);
}
