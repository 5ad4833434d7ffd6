/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * With a default stream for each thread, HIP's macros lead to functions that take only a symbol's address.
 */
#ifndef HIPSHIFT_PER_THREAD_H
#define HIPSHIFT_PER_THREAD_H

#include <hip/hip_runtime.h>

#if defined(__cplusplus) && !defined(__HIP_PLATFORM_NVIDIA__)

template <class T>
inline hipError_t hipMemcpyToSymbol_spt(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                        hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol_spt((const void *)&symbol, from, bytes, offset, kind);
}
template <class T>
inline hipError_t hipMemcpyToSymbolAsync_spt(const T &symbol, const void *from, size_t bytes,
                                             size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice,
                                             hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync_spt((const void *)&symbol, from, bytes, offset, kind, stream);
}
template <class T>
inline hipError_t hipMemcpyFromSymbol_spt(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                          hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol_spt(to, (const void *)&symbol, bytes, offset, kind);
}
template <class T>
inline hipError_t hipMemcpyFromSymbolAsync_spt(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                               hipMemcpyKind kind = hipMemcpyDeviceToHost,
                                               hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync_spt(to, (const void *)&symbol, bytes, offset, kind, stream);
}

#endif

#endif
