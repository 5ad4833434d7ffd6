#include "../atomics.h"
#include "../lanes.h"

int main(int count, char **arguments) {
  return printDigests<rowMoves, waveMoves, permutes, votes, wrappedLanes, reductions, integerAtomics, floatAtomics, contendedAtomics, wideContendedAtomics>(count, arguments);
}
