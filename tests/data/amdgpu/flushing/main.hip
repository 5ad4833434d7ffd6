#include "../floats.h"

int main(int count, char **arguments) { return printDigests<singles>(count, arguments); }
