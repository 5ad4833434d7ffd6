#ifdef WITH_CUB
#include <cub/cub.cuh>
using namespace cub;

template <class Step> void each(int count, Step step) {
  cub::DispatchReduce<Step>::Dispatch(count, step);
  DispatchReduce<Step>::Dispatch(count, step);
}
#endif
