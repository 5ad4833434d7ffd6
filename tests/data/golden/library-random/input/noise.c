#include <curand.h>

int addNoise(curandGenerator_t generator, double *values, size_t count) {
  return curandGenerateUniformDouble(generator, values, count) == CURAND_STATUS_SUCCESS;
}
