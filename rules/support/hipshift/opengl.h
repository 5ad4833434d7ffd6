/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Buffers that are shared with OpenGL.
 */
#ifndef HIPSHIFT_OPENGL_H
#define HIPSHIFT_OPENGL_H

#include <hip/hip_runtime_api.h>

/* CUDA's header includes this too, and HIP's needs the runtime's before it. */
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
#include <hip/hip_gl_interop.h>

/* ROCm learns of the current OpenGL context only when it is asked for that context's devices. */
static inline hipError_t hipshiftGraphicsGLRegisterBuffer(hipGraphicsResource_t *resource, unsigned buffer,
                                                          unsigned flags) {
  unsigned count;
  int device;
  const hipError_t status = hipGLGetDevices(&count, &device, 1, hipGLDeviceListAll);
  return status == hipSuccess ? hipGraphicsGLRegisterBuffer(resource, buffer, flags) : status;
}

#endif
