#include "base/error.h"
#include "cli/command_line.h"

int main(int argc, char **argv) {
  return hipshift::guardedMain("hipshift", hipshift::runCommandLine, argc, argv);
}
