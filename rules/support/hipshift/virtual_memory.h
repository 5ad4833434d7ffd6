/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Virtual memory that is mapped in pieces. ROCm 6 cannot unmap several in one call, and ROCm 7 may refuse
 * access to a piece that is not the first of its range, so the pieces are noted here.
 */
#ifndef HIPSHIFT_VIRTUAL_MEMORY_H
#define HIPSHIFT_VIRTUAL_MEMORY_H

#include <hip/hip_runtime_api.h>
#include <stdlib.h>

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftMemMap hipMemMap
#define hipshiftMemSetAccess hipMemSetAccess
#define hipshiftMemUnmap hipMemUnmap

#else

#include <pthread.h>

typedef struct hipshiftPiece {
  char *start, *end;
  struct hipshiftPiece *next;
} hipshiftPiece;

/* Weak, so that all units share them. */
__attribute__((weak)) hipshiftPiece *hipshiftPieces = NULL;
__attribute__((weak)) pthread_mutex_t hipshiftPiecesLock = PTHREAD_MUTEX_INITIALIZER;

static inline hipError_t hipshiftMemMap(void *start, size_t bytes, size_t offset,
                                        hipMemGenericAllocationHandle_t memory, unsigned long long flags) {
  hipshiftPiece *const piece = (hipshiftPiece *)malloc(sizeof(hipshiftPiece));
  const hipError_t status = piece ? hipMemMap(start, bytes, offset, memory, flags) : hipErrorOutOfMemory;
  if (status != hipSuccess) {
    free(piece);
    return status;
  }
  piece->start = (char *)start;
  piece->end = piece->start + bytes;
  pthread_mutex_lock(&hipshiftPiecesLock);
  piece->next = hipshiftPieces;
  hipshiftPieces = piece;
  pthread_mutex_unlock(&hipshiftPiecesLock);
  return status;
}

static inline hipError_t hipshiftMemUnmap(void *start, size_t bytes) {
  hipError_t status = hipSuccess;
  int is_found = 0;
  hipshiftPiece **link = &hipshiftPieces;
  pthread_mutex_lock(&hipshiftPiecesLock);
  while (*link && status == hipSuccess) {
    hipshiftPiece *const piece = *link;
    if (piece->start < (char *)start || piece->end > (char *)start + bytes) {
      link = &piece->next;
      continue;
    }
    is_found = 1;
    status = hipMemUnmap(piece->start, (size_t)(piece->end - piece->start));
    *link = piece->next;
    free(piece);
  }
  pthread_mutex_unlock(&hipshiftPiecesLock);
  return is_found ? status : hipMemUnmap(start, bytes);
}

/* If ROCm refuses full access to some pieces, their earlier neighbours get it too, one more each time. */
static inline hipError_t hipshiftMemSetAccess(void *start, size_t bytes, const hipMemAccessDesc *rights,
                                              size_t count) {
  char *first = (char *)start, *const end = first + bytes;
  hipError_t status = hipMemSetAccess(start, bytes, rights, count);
  const hipshiftPiece *piece;
  size_t index;
  for (index = 0; rights && index < count; ++index)
    if (rights[index].flags != hipMemAccessFlagsProtReadWrite)
      return status;
  pthread_mutex_lock(&hipshiftPiecesLock);
  for (piece = hipshiftPieces; piece && status == hipErrorInvalidValue;)
    if (piece->end == first) {
      first = piece->start;
      (void)hipGetLastError();
      status = hipMemSetAccess(first, (size_t)(end - first), rights, count);
      piece = hipshiftPieces;
    } else {
      piece = piece->next;
    }
  pthread_mutex_unlock(&hipshiftPiecesLock);
  return status;
}

#endif

#endif
