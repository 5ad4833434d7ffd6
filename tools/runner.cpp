#include "base/error.h"
#include "verify/runner/runner.h"

int main(int argc, char **argv) { return hipshift::guardedMain("hipshift", hipshift::runnerMain, argc, argv); }
