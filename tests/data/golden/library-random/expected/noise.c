#include "hipshift/random.h"

int addNoise(hiprandGenerator_t generator, double *values, size_t count) {
  return hiprandGenerateUniformDouble(generator, values, count) == HIPRAND_STATUS_SUCCESS;
}
