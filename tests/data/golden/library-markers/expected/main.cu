// Runs with no library linked, and builds without cuBLAS, as the original does.
#include <hip/hip_runtime.h>
#include <cstdio>
#include "hipshift/nvtx.h"
#ifdef WITH_BLAS
#include "hipshift/blas.h"
#endif

struct Range {
  explicit Range(const char *name) {
    nvtxEventAttributes_t event = {};
    event.version = NVTX_VERSION;
    event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    event.colorType = NVTX_COLOR_ARGB;
    event.color = 0xff00ff00;
    event.messageType = NVTX_MESSAGE_TYPE_ASCII;
    event.message.ascii = name;
    nvtxRangePushEx(&event);
  }
  ~Range() { nvtxRangePop(); }
};

__global__ void greet() { printf("in a range\n"); }

int main() {
  const Range all("main");
  const nvtxRangeId_t launch = nvtxRangeStart("launch");
  greet<<<1, 1>>>();
  hipDeviceSynchronize();
  nvtxRangeEnd(launch);
  nvtxMarkA("done");
}
