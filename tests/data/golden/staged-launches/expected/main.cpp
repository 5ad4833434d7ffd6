#include "hipshift/staged_launch.h"
#include <hip/hip_runtime.h>
#ifdef WITH_OPENGL
#include "hipshift/opengl.h"
#endif

hipError_t launch(hipFunction_t kernel, hipDeviceptr_t data, hipStream_t stream) {
  hipshiftFuncSetBlockShape(kernel, 16, 16, 1);
  hipshiftParamSetv(kernel, 0, &data, sizeof data);
  hipshiftParamSeti(kernel, sizeof data, 3);
  hipshiftParamSetSize(kernel, sizeof data + sizeof(int));
  return hipshiftLaunchGridAsync(kernel, 4, 4, stream);
}

#ifdef WITH_OPENGL
hipError_t share(hipGraphicsResource_t *resource, unsigned buffer) {
  return hipshiftGraphicsGLRegisterBuffer(resource, buffer, hipGraphicsRegisterFlagsWriteDiscard);
}
#endif
