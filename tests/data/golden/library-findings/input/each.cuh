#ifdef WITH_CUB
#include <cub/cub.cuh>
using namespace cub;

template <class Step> void each(int count, Step step) {
  cub::DeviceFor::Bulk(count, step);
  DeviceFor::Bulk(count, step);
}
#endif
