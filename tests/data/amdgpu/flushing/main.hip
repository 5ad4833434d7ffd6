// Built with -fgpu-flush-denormals-to-zero.
#include "../floats.h"

int main(int count, char **arguments) { return printDigests<singles>(count, arguments); }
