#include "../approximate.h"
#include "../floats.h"
#include "../integers.h"
#include "../rounding.h"

int main(int count, char **arguments) {
  return printDigests<integers, quotients, bits, slidingSums, singles, doubles, halves, conversions, floatDots, approximations, library, rounding>(count, arguments);
}
