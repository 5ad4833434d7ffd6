#include "count.h"

__host__ __device__ unsigned binOf(unsigned key) {
  key = key * key + 12345u * key;
  return (key ^ key >> 13) % BINS;
}
