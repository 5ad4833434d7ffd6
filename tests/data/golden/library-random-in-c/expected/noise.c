#include "hipshift/random_generators.h"
#include "hipshift/blas_first.h"
#include "hipshift/random.h"

float noise(hiprandGenerator_t generator, float *room, int count) {
  hipshiftRandGenerateUniform(generator, room, count);
  return hipshiftFirstSasum(count, room, 1);
}
