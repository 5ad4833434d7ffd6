#include <cublas.h>
#include <curand.h>

float noise(curandGenerator_t generator, float *room, int count) {
  curandGenerateUniform(generator, room, count);
  return cublasSasum(count, room, 1);
}
