#include <cuda.h>
#ifdef WITH_OPENGL
#include <cuda_gl_interop.h>
#endif

CUresult launch(CUfunction kernel, CUdeviceptr data, CUstream stream) {
  cuFuncSetBlockShape(kernel, 16, 16, 1);
  cuParamSetv(kernel, 0, &data, sizeof data);
  cuParamSeti(kernel, sizeof data, 3);
  cuParamSetSize(kernel, sizeof data + sizeof(int));
  return cuLaunchGridAsync(kernel, 4, 4, stream);
}

#ifdef WITH_OPENGL
cudaError_t share(cudaGraphicsResource_t *resource, unsigned buffer) {
  return cudaGraphicsGLRegisterBuffer(resource, buffer, cudaGraphicsMapFlagsWriteDiscard);
}
#endif
