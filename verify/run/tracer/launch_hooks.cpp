// Launches, and the calls that wait for them.

#include "verify/run/tracer/kernel_timer.h"
#include "verify/run/tracer/ledger.h"
#include "verify/run/tracer/steady_time.h"

namespace hipshift::run::tracer {
namespace {

/// The start of cudaLaunchConfig_t.
struct Configuration {
  Dim3 grid;
  Dim3 block;
  std::size_t sharedBytes;
  Stream stream;
};

template <class Real>
int launch(const Call &call, const void *function, const Configuration &shape, void **arguments, Real real) {
  if (!call.records() && !call.times())
    return real();
  Stream stream = call.stream(shape.stream);
  TimedLaunch timed(call, stream, signatureOf(function));
  if (!call.records())
    return timed.end(real());
  const KernelCall described = describeLaunch(function, shape.grid, shape.block, arguments);
  ledger().launching(call, described);
  const int status = real();
  if (status == 0)
    ledger().launched(call, stream, described);
  return status;
}

} // namespace

extern "C" void hipshiftTraceLibraryCall(bool isRocm, void *stream, const char *signature,
                                         const void *const *arrays, std::size_t count) {
  if (mode() != trace::Mode::Buffers && mode() != trace::Mode::EveryLaunch)
    return;
  const bool isInGraph = Call::isUnderWay();
  const Call call(isRocm ? Runtime::hip : Runtime::cuda, nullptr, __builtin_return_address(0));
  const KernelCall described = describeLibraryCall(signature, {arrays, count});
  ledger().launching(call, described);
  ledger().launched(call, stream, described, isInGraph);
}

// clang-format off
#define LAUNCHES (const void *function, Dim3 grid, Dim3 block, void **arguments, size_t shared, Stream stream), \
  return launch(call, function, {grid, block, shared, stream}, arguments, \
                [&] { return real(function, grid, block, arguments, shared, stream); });
#define LAUNCHES_CONFIGURED (const Configuration *shape, const void *function, void **arguments), \
  if (shape == nullptr) return real(shape, function, arguments); \
  return launch(call, function, *shape, arguments, [&] { return real(shape, function, arguments); });
#define HOOK_NVIDIA_STREAMS(name, ...) \
  HOOK_AS(name, cuda, nullptr, __VA_ARGS__) HOOK_AS(name##_ptsz, cuda, perThreadStream(), __VA_ARGS__)

HOOK_STREAMS(LaunchKernel, _ptsz, LAUNCHES)
HOOK_STREAMS(LaunchCooperativeKernel, _ptsz, LAUNCHES)
HOOK_NVIDIA_STREAMS(__cudaLaunchKernel, LAUNCHES) // NOLINT(bugprone-reserved-identifier): nvcc calls it by name.
HOOK_NVIDIA_STREAMS(cudaLaunchKernelExC, LAUNCHES_CONFIGURED)
HOOK_HIP(LaunchKernelExC, LAUNCHES_CONFIGURED)
#define SIZES unsigned x, unsigned y, unsigned z, unsigned width, unsigned height, unsigned depth, unsigned shared
#define LAUNCH_OF_MODULE(...) \
  return launch(call, function, {{x, y, z}, {width, height, depth}, shared, stream}, arguments, \
                [&] { return real(function, x, y, z, width, height, depth, shared, stream, __VA_ARGS__); });
#define LAUNCHES_LOADED (const void *function, SIZES, Stream stream, void **arguments, void **extra), LAUNCH_OF_MODULE(arguments, extra)
HOOK_CU(LaunchKernel, LAUNCHES_LOADED)
HOOK_HIP(ModuleLaunchKernel, LAUNCHES_LOADED)
#define LAUNCHES_LOADED_TOGETHER (const void *function, SIZES, Stream stream, void **arguments), LAUNCH_OF_MODULE(arguments)
HOOK_CU(LaunchCooperativeKernel, LAUNCHES_LOADED_TOGETHER)
HOOK_HIP(ModuleLaunchCooperativeKernel, LAUNCHES_LOADED_TOGETHER)

#define WAITS_FOR_DEVICE (), AFTER((), ledger().waitedForDevice(call.runtime().device()))
HOOK(DeviceSynchronize, WAITS_FOR_DEVICE)
HOOK_CUDA(ThreadSynchronize, WAITS_FOR_DEVICE)
HOOK_CU(CtxSynchronize, WAITS_FOR_DEVICE)
#define WAITS_FOR_STREAM (Stream stream), \
  AFTER((stream), ledger().waitedForStream(call.stream(stream), call.runtime().device()))
HOOK_STREAMS(StreamSynchronize, _ptsz, WAITS_FOR_STREAM)
HOOK_CU(StreamSynchronize, WAITS_FOR_STREAM)
#define POLLS(handle, ...) \
  if (!call.records()) return real(handle); \
  const int status = pollSteadily(handle, [&] { return real(handle); }); \
  if (status == 0) __VA_ARGS__; \
  return status;
#define POLLS_STREAM (Stream stream), POLLS(stream, ledger().waitedForStream(call.stream(stream), call.runtime().device()))
HOOK_STREAMS(StreamQuery, _ptsz, POLLS_STREAM)
HOOK_CU(StreamQuery, POLLS_STREAM)
#define RECORDS_EVENT (void *event, Stream stream), \
  AFTER((event, stream), ledger().recordedEvent(call, event, call.stream(stream)))
HOOK_STREAMS(EventRecord, _ptsz, RECORDS_EVENT)
HOOK_CU(EventRecord, RECORDS_EVENT)
#define WAITS_FOR_EVENT (void *event), AFTER((event), ledger().waitedForEvent(event))
HOOK(EventSynchronize, WAITS_FOR_EVENT)
HOOK_CU(EventSynchronize, WAITS_FOR_EVENT)
#define POLLS_EVENT (void *event), POLLS(event, ledger().waitedForEvent(event))
HOOK(EventQuery, POLLS_EVENT)
HOOK_CU(EventQuery, POLLS_EVENT)
#define TIMES_EVENTS (float *elapsed, void *start, void *stop), \
  AFTER((elapsed, start, stop), *elapsed = steadyMilliseconds(start, stop).value_or(*elapsed))
HOOK(EventElapsedTime, TIMES_EVENTS)
HOOK_CUDA(EventElapsedTime_v2, TIMES_EVENTS)
HOOK_CU(EventElapsedTime, TIMES_EVENTS)
HOOK_CU(EventElapsedTime_v2, TIMES_EVENTS)

#define RESETS (), if (call.records()) ledger().resetting(call); if (call.times()) writeKernelTimes(); return real();
HOOK(DeviceReset, RESETS)
HOOK_CUDA(ThreadExit, RESETS)
// clang-format on

} // namespace hipshift::run::tracer
