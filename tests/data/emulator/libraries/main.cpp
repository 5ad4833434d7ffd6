#include "../check.h"
#include <hipcub/block/block_scan.hpp>
#include <thrust/device_ptr.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <numeric>

int main() {
  EXPECT(each(256, [] __host__ __device__(int t) {
    int before = 0;
#ifdef __HIP_DEVICE_COMPILE__
    __shared__ hipcub::BlockScan<int, 256>::TempStorage space;
    hipcub::BlockScan<int, 256>(space).ExclusiveSum(t, before);
#endif
    return before;
  })[255] == 254 * 255 / 2);

  constexpr int count = 100000;
  unsigned *keys = managed<unsigned>(count);
  for (unsigned index = 0; index < count; ++index)
    keys[index] = index * 2654435761u >> 12;
  std::vector<unsigned> expected(keys, keys + count);
  const thrust::device_ptr<unsigned> first(keys);

  thrust::sort(first, first + count);
  std::sort(expected.begin(), expected.end());
  EXPECT(std::equal(expected.begin(), expected.end(), keys));
  EXPECT(thrust::reduce(first, first + count) == std::accumulate(expected.begin(), expected.end(), 0u));
  thrust::inclusive_scan(first, first + count, first);
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  EXPECT(std::equal(expected.begin(), expected.end(), keys));
  return finish();
}
