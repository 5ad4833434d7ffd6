/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What programs count on when they hand memory to a kernel, and AMD does not give.
 */
#ifndef HIPSHIFT_HOST_MEMORY_H
#define HIPSHIFT_HOST_MEMORY_H

#include <hip/hip_runtime.h>

namespace hipshift {

/* Memory that was registered may have another address on the device. Any other pointer stays as it is. */
template <class T> inline T *device_pointer(T *pointer) {
  hipPointerAttribute_t facts = {};
  const bool isKnown =
      pointer != nullptr && hipPointerGetAttributes(&facts, (const void *)pointer) == hipSuccess;
  void *address = nullptr;
  return isKnown && facts.type == hipMemoryTypeHost &&
                 hipHostGetDevicePointer(&address, (void *)pointer, 0) == hipSuccess
             ? static_cast<T *>(address)
             : pointer;
}

/* For memory that a kernel reads before anything has written it. NVIDIA's is often zero, and AMD's holds old
 * data. */
inline hipError_t zeroed(hipError_t allocated, void *start, size_t bytes) {
  const hipError_t status = allocated != hipSuccess || bytes == 0 ? allocated : hipMemset(start, 0, bytes);
  return status != hipSuccess ? status : hipStreamSynchronize(nullptr);
}
template <class T> inline hipError_t zeroed_malloc(T **start, size_t bytes) {
  const hipError_t status = hipMalloc((void **)start, bytes);
  return zeroed(status, (void *)*start, bytes);
}
template <class T>
inline hipError_t zeroed_malloc_managed(T **start, size_t bytes, unsigned flags = hipMemAttachGlobal) {
  const hipError_t status = hipMallocManaged((void **)start, bytes, flags);
  return zeroed(status, (void *)*start, bytes);
}

} // namespace hipshift

#endif
