#ifdef WITH_CUB
#include <hipcub/hipcub.hpp>
using namespace hipcub;

template <class Step> void each(int count, Step step) {
  hipcub::DispatchReduce<Step>::Dispatch(count, step);
  DispatchReduce<Step>::Dispatch(count, step);
}
#endif
