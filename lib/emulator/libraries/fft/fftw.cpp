// FFTW's basic interface, which both vendors have for memory of the host.

#include "lib/emulator/libraries/calls/objects.h"
#include "lib/emulator/libraries/numbers/fourier.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#include <cufftw.h>
#else
#include <hipfft/hipfftw.h>
#endif

#include <algorithm>

namespace hipshift::emulator::libraries::fft {
namespace {

struct HostPlan : Object {
  std::vector<Index> lengths;
  Data from;
  Data to;
  bool isForward = true;

  [[nodiscard]] Signal signalAt(const Data &end, void *start, bool isInPlace) const {
    const Index half = lengths.back() / 2 + 1;
    const bool isWhole = from.type == to.type || (!isComplex(end.type) && !isInPlace);
    Signal signal{Array(start, end.type), std::vector<Index>(lengths.size(), 1)};
    Index length = isWhole ? lengths.back() : isComplex(end.type) ? half : 2 * half;
    for (std::size_t dimension = lengths.size() - 1; dimension > 0; length = lengths[--dimension])
      signal.strides[dimension - 1] = signal.strides[dimension] * length;
    return signal;
  }
  void run(void *input, void *output) const {
    transform(lengths, signalAt(from, input, input == output), signalAt(to, output, input == output),
              isForward);
  }
};

template <class T> Array signalOf(T *start) {
  using Real = std::remove_extent_t<T>;
  const Element complex = sizeof(Real) == sizeof(float) ? Element::ComplexFloat : Element::ComplexDouble;
  return {start, std::is_array_v<T> ? complex : realPartOf(complex)};
}

template <class Handle>
Handle planOnHost(std::vector<Index> lengths, const Array &from, const Array &to, int sign) {
  Handle handle = nullptr;
  if (!lengths.empty() && std::ranges::min(lengths) > 0) {
    auto &plan = create<HostPlan>(&handle);
    std::tie(plan.lengths, plan.from, plan.to, plan.isForward) = std::tuple(lengths, from, to, sign < 0);
  }
  return handle;
}

} // namespace

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters.
#define UNPACKED(...) __VA_ARGS__
#define FFTW_PLANNERS(fftw, Real, rank, parameters, ...) \
  fftw##_plan fftw##_plan_dft##rank(UNPACKED parameters, fftw##_complex *in, fftw##_complex *out, int sign, unsigned) { \
    return planOnHost<fftw##_plan>({__VA_ARGS__}, signalOf(in), signalOf(out), sign); } \
  fftw##_plan fftw##_plan_dft_r2c##rank(UNPACKED parameters, Real *in, fftw##_complex *out, unsigned) { \
    return planOnHost<fftw##_plan>({__VA_ARGS__}, signalOf(in), signalOf(out), -1); } \
  fftw##_plan fftw##_plan_dft_c2r##rank(UNPACKED parameters, fftw##_complex *in, Real *out, unsigned) { \
    return planOnHost<fftw##_plan>({__VA_ARGS__}, signalOf(in), signalOf(out), 1); }
#define FFTW_FUNCTIONS(fftw, Real) \
  FFTW_PLANNERS(fftw, Real, _1d, (int x), x) \
  FFTW_PLANNERS(fftw, Real, _2d, (int x, int y), x, y) \
  FFTW_PLANNERS(fftw, Real, _3d, (int x, int y, int z), x, y, z) \
  FFTW_PLANNERS(fftw, Real, , (int rank, const int *lengths), lengths, lengths + rank) \
  void fftw##_execute(fftw##_plan handle) { const Held<HostPlan> plan(handle); plan->run(plan->from.start, plan->to.start); } \
  void fftw##_execute_dft(fftw##_plan plan, fftw##_complex *in, fftw##_complex *out) { Held<HostPlan>(plan)->run(in, out); } \
  void fftw##_execute_dft_r2c(fftw##_plan plan, Real *in, fftw##_complex *out) { Held<HostPlan>(plan)->run(in, out); } \
  void fftw##_execute_dft_c2r(fftw##_plan plan, fftw##_complex *in, Real *out) { Held<HostPlan>(plan)->run(in, out); } \
  void fftw##_destroy_plan(fftw##_plan plan) { removeObject(plan); } \
  void fftw##_cleanup() {} \
  void fftw##_set_timelimit(double) {} \
  void *fftw##_malloc(size_t bytes) { return std::malloc(bytes); } \
  void fftw##_free(void *start) { std::free(start); }
extern "C" {
FFTW_FUNCTIONS(fftw, double)
FFTW_FUNCTIONS(fftwf, float)
}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

} // namespace hipshift::emulator::libraries::fft
