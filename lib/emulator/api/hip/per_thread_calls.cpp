// The forms in which the default stream is the calling thread's own.

#include "lib/emulator/api/common/transfers.h"

namespace hipshift::emulator {
namespace {

hipStream_t orOwn(hipStream_t stream) {
  return stream == nullptr || stream == hipStreamLegacy ? hipStreamPerThread : stream;
}

} // namespace

extern "C" {

hipError_t hipStreamSynchronize_spt(hipStream_t stream) { return hipStreamSynchronize(orOwn(stream)); }
hipError_t hipStreamQuery_spt(hipStream_t stream) { return hipStreamQuery(orOwn(stream)); }
hipError_t hipStreamGetFlags_spt(hipStream_t stream, unsigned *flags) {
  return hipStreamGetFlags(orOwn(stream), flags);
}
hipError_t hipStreamGetPriority_spt(hipStream_t stream, int *priority) {
  return hipStreamGetPriority(orOwn(stream), priority);
}
hipError_t hipStreamWaitEvent_spt(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return hipStreamWaitEvent(orOwn(stream), event, flags);
}
hipError_t hipEventRecord_spt(hipEvent_t event, hipStream_t stream) {
  return hipEventRecord(event, orOwn(stream));
}
hipError_t hipStreamAddCallback_spt(hipStream_t stream, hipStreamCallback_t callback, void *data,
                                    unsigned flags) {
  return hipStreamAddCallback(orOwn(stream), callback, data, flags);
}
hipError_t hipLaunchHostFunc_spt(hipStream_t stream, hipHostFn_t function, void *data) {
  return hipLaunchHostFunc(orOwn(stream), function, data);
}
hipError_t hipLaunchKernel_spt(const void *function, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, hipStream_t stream) {
  return hipLaunchKernel(function, grid, block, arguments, sharedBytes, orOwn(stream));
}
hipError_t hipGraphLaunch_spt(hipGraphExec_t executable, hipStream_t stream) {
  return hipGraphLaunch(executable, orOwn(stream));
}
hipError_t hipMemcpy_spt(void *to, const void *from, size_t bytes, hipMemcpyKind kind) {
  return copyBytes(to, from, bytes, kind, hipStreamPerThread, Wait::Always);
}
hipError_t hipMemcpyAsync_spt(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                              hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, kind, orOwn(stream));
}
hipError_t hipMemset_spt(void *to, int value, size_t bytes) {
  return fill(to, 0, value, 1, bytes, 1, hipStreamPerThread, Wait::Always);
}
hipError_t hipMemsetAsync_spt(void *to, int value, size_t bytes, hipStream_t stream) {
  return hipMemsetAsync(to, value, bytes, orOwn(stream));
}
}

} // namespace hipshift::emulator
