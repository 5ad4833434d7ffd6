#ifdef WITH_CUB
#include <hipcub/hipcub.hpp>
using namespace hipcub;

template <class Step> void each(int count, Step step) {
  hipcub::DeviceFor::Bulk(count, step);
  DeviceFor::Bulk(count, step);
}
#endif
