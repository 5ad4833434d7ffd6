#include "hipshift/random_generators.h"
#include "hipshift/random.h"

int addNoise(hiprandGenerator_t generator, double *values, size_t count) {
  return hipshiftRandGenerateUniformDouble(generator, values, count) == HIPRAND_STATUS_SUCCESS;
}
