/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's surface functions, which copy bytes. ROCm's convert formats and have no boundary modes, so these are
 * plain loads and stores on every AMD GPU.
 */
#ifndef HIPSHIFT_SURFACE_FUNCTIONS_H
#define HIPSHIFT_SURFACE_FUNCTIONS_H

#include "texture_objects.h"

#if defined(__HIP__) || defined(__CUDACC__)

#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_NVIDIA__

#define HIPSHIFT_SURFACE_FUNCTIONS(shape, ...)                                                               \
  using ::surf##shape##read;                                                                                 \
  using ::surf##shape##write;

#else

#include "texels.h"

namespace hipshift {
namespace sampling {

/* `x` counts bytes. Null for an access that the boundary mode drops. A negative layer counts as a large one.
 */
template <class T>
HIPSHIFT_SAMPLING T *on_surface(hipSurfaceObject_t object, hipSurfaceBoundaryMode mode, int x, int y = 0,
                                int z = 0, unsigned layer = 0) {
  const hipshiftTexture *surface = (const hipshiftTexture *)object;
  const hipshiftSampler sampler = constant(&surface->sampler);
  const hipshiftImage image = constant(&surface->levels[0]);
  const int size = sizeof(T);
  const int last_x = (image.width * sampler.channels * sampler.channelBytes / size - 1) * size;
  const int column = max(min(x, last_x), 0), row = max(min(y, image.height - 1), 0);
  const int slice = max(min(z, image.depth - 1), 0) + (int)min(layer, (unsigned)image.depth - 1);
  const bool is_outside = last_x < 0 || column != x || row != y || (unsigned)slice != z + layer;
  if (x % size != 0 || (is_outside && mode == hipBoundaryModeTrap))
    __builtin_trap();
  if (is_outside && mode == hipBoundaryModeZero)
    return nullptr;
  return (T *)(image.data + ((size_t)slice * image.height + row) * image.pitch + column);
}

} // namespace sampling
} // namespace hipshift

#define HIPSHIFT_UNPACK(...) __VA_ARGS__

#define HIPSHIFT_SURFACE_FUNCTIONS(shape, parameters, ...)                                                   \
  template <class T>                                                                                         \
  HIPSHIFT_SAMPLING void surf##shape##read(T *value, hipSurfaceObject_t object, HIPSHIFT_UNPACK parameters,  \
                                           hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {              \
    const T *stored = sampling::on_surface<T>(object, mode, __VA_ARGS__);                                    \
    *value = stored ? *stored : T();                                                                         \
  }                                                                                                          \
  template <class T>                                                                                         \
  HIPSHIFT_SAMPLING T surf##shape##read(hipSurfaceObject_t object, HIPSHIFT_UNPACK parameters,               \
                                        hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                 \
    const T *stored = sampling::on_surface<T>(object, mode, __VA_ARGS__);                                    \
    return stored ? *stored : T();                                                                           \
  }                                                                                                          \
  template <class T>                                                                                         \
  HIPSHIFT_SAMPLING void surf##shape##write(T value, hipSurfaceObject_t object, HIPSHIFT_UNPACK parameters,  \
                                            hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {             \
    if (T *stored = sampling::on_surface<T>(object, mode, __VA_ARGS__))                                      \
      *stored = value;                                                                                       \
  }

#endif

namespace hipshift {
HIPSHIFT_SURFACE_FUNCTIONS(1D, (int x), x)
HIPSHIFT_SURFACE_FUNCTIONS(2D, (int x, int y), x, y)
HIPSHIFT_SURFACE_FUNCTIONS(3D, (int x, int y, int z), x, y, z)
HIPSHIFT_SURFACE_FUNCTIONS(1DLayered, (int x, int layer), x, 0, 0, layer)
HIPSHIFT_SURFACE_FUNCTIONS(2DLayered, (int x, int y, int layer), x, y, 0, layer)
HIPSHIFT_SURFACE_FUNCTIONS(Cubemap, (int x, int y, int face), x, y, 0, face)
HIPSHIFT_SURFACE_FUNCTIONS(CubemapLayered, (int x, int y, int face), x, y, 0, face)
} // namespace hipshift

#endif

#endif
