#include "lib/emulator/libraries/fft/plan.h"

#include "lib/emulator/libraries/numbers/fourier.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace hipshift::emulator::libraries::fft {
namespace {

using Handle = LIB(fftHandle);
using Type = LIB(fftType);

/// cuFFT's handles are numbers.
template <class T> const void *keyOf(T handle) {
  if constexpr (std::is_integral_v<T>)
    return reinterpret_cast<const void *>(std::intptr_t{handle}); // NOLINT(performance-no-int-to-ptr)
  else
    return handle;
}

/// cuFFT looks a handle up. hipFFT follows it.
Plan &anyPlan(Handle handle) {
  requireOnNvidia(std::dynamic_pointer_cast<Plan>(findObject(keyOf(handle))) != nullptr, Why::NotInitialised);
  return *Held<Plan>(keyOf(handle));
}

template <class T> void createPlan(T *handle) {
  if constexpr (std::is_integral_v<T>) {
    static std::atomic<T> made = 0;
    give(handle, ++made);
    addObject(keyOf(*handle), std::make_shared<Plan>());
  } else {
    create<Plan>(handle);
  }
}

void destroyPlan(Handle handle) {
  if (isRocm && keyOf(handle) == nullptr)
    return;
  anyPlan(handle);
  removeObject(keyOf(handle));
}

/// The lengths that one end holds. In place, reals are padded to the size of their transform.
std::vector<Index> lengthsOf(const Plan &plan, const End &end, bool isPadded) {
  std::vector<Index> lengths = plan.lengths;
  if (plan.input.type != plan.output.type && (isComplex(end.type) || isPadded))
    lengths.back() = (lengths.back() / 2 + 1) * (isComplex(end.type) ? 1 : 2);
  return lengths;
}

std::pair<Signal, Operand> placed(const Plan &plan, const End &end, const void *start, bool isInPlace,
                                  bool isOutput) {
  const bool isUsual = end.stored.empty();
  const std::vector<Index> stored = isUsual ? lengthsOf(plan, end, isInPlace) : end.stored;
  const std::vector<Index> used = lengthsOf(plan, end, false);
  Signal signal{Array(start, end.type).every(isUsual ? plan.sizeOf(end, isInPlace) : end.distance),
                std::vector<Index>(stored.size())};
  Index reach = 1;
  for (Index at = std::ssize(stored) - 1, stride = isUsual ? 1 : end.stride; at >= 0;
       stride *= stored[at--]) {
    signal.strides[at] = stride;
    reach += (used[at] - 1) * stride;
  }
  const Index step = signal.strides.back();
  const Shape shape = step > 1 ? Shape{1, (reach - 1) / step + 1, step} : Shape{reach};
  return {signal, {isOutput ? "the output" : "the input", signal.data, shape, isOutput}};
}

std::pair<Element, Element> endsOf(Type type) {
  using enum Element;
  switch (type) {
  case CONSTANT(FFT_R2C):
    return {Float, ComplexFloat};
  case CONSTANT(FFT_C2R):
    return {ComplexFloat, Float};
  case CONSTANT(FFT_C2C):
    return {ComplexFloat, ComplexFloat};
  case CONSTANT(FFT_D2Z):
    return {Double, ComplexDouble};
  case CONSTANT(FFT_Z2D):
    return {ComplexDouble, Double};
  case CONSTANT(FFT_Z2Z):
    return {ComplexDouble, ComplexDouble};
  }
  throw Refusal{.status = isRocm ? CONSTANT(FFT_NOT_IMPLEMENTED) : CONSTANT(FFT_INVALID_TYPE)};
}

template <class Whole> End endOf(Element type, int rank, const Whole *stored, Index stride, Index distance) {
  return stored == nullptr ? End{type} : End{type, {stored, stored + rank}, stride, distance};
}

void shapePlan(Plan &plan, std::vector<Index> lengths, End input, End output, Index members) {
  requireOrElse(std::ranges::min(lengths) > 0 && members > 0, CONSTANT(FFT_INVALID_SIZE));
  requireOnRocm(input.stored.empty() == output.stored.empty());
  if (input.stored.empty() || output.stored.empty())
    input.stored = output.stored = {};
  plan.lengths = std::move(lengths);
  plan.input = std::move(input);
  plan.output = std::move(output);
  plan.members = members;
}

// The four ways to describe a plan.
void describe(Plan &plan, std::vector<Index> lengths, Type type, Index members) {
  const auto [input, output] = endsOf(type);
  shapePlan(plan, std::move(lengths), {input}, {output}, members);
}
void describe(Plan &plan, int length, Type type, int members) {
  describe(plan, std::vector<Index>{length}, type, members);
}
void describe(Plan &plan, int x, int y, Type type) { describe(plan, {x, y}, type, 1); }
void describe(Plan &plan, int x, int y, int z, Type type) { describe(plan, {x, y, z}, type, 1); }

template <class Whole>
void describe(Plan &plan, int rank, Whole *lengths, Whole *inner, Index inStride, Index inDistance,
              Whole *outer, Index outStride, Index outDistance, std::pair<Element, Element> types,
              Index members) {
  require(rank >= 1 && rank <= 3 && lengths != nullptr);
  shapePlan(plan, {lengths, lengths + rank}, endOf(types.first, rank, inner, inStride, inDistance),
            endOf(types.second, rank, outer, outStride, outDistance), members);
}
template <class Whole>
void describe(Plan &plan, int rank, Whole *lengths, Whole *inner, Index inStride, Index inDistance,
              Whole *outer, Index outStride, Index outDistance, Type type, Index members) {
  describe(plan, rank, lengths, inner, inStride, inDistance, outer, outStride, outDistance, endsOf(type),
           members);
}

/// No plan needs a work area, but programs allocate what they are told.
void giveWorkSize(const Plan &plan, std::size_t *bytes) {
  if (bytes != nullptr)
    std::fill_n(bytes, std::max<std::size_t>(plan.devices.size(), 1), sizeof(double));
}

/// For the calls that end in the place for the work area's size.
void describeAndSize(Plan &plan, auto... arguments) {
  constexpr std::size_t last = sizeof...(arguments) - 1;
  const std::tuple all(arguments...);
  [&]<std::size_t... each>(std::index_sequence<each...>) {
    describe(plan, std::get<each>(all)...);
  }(std::make_index_sequence<last>());
  giveWorkSize(plan, std::get<last>(all));
}

void planAtOnce(Handle *handle, auto... arguments) {
  Plan plan;
  describe(plan, arguments...);
  createPlan(handle);
  anyPlan(*handle) = plan;
}
void makePlan(Handle handle, auto... arguments) { describeAndSize(anyPlan(handle), arguments...); }
void estimate(auto... arguments) {
  Plan plan;
  describeAndSize(plan, arguments...);
}
void sizePlan(Handle /*handle*/, auto... arguments) { estimate(arguments...); }

void makeTypedPlan(Handle handle, int rank, long long *lengths, long long *inner, Index inStride,
                   Index inDistance, DataType input, long long *outer, Index outStride, Index outDistance,
                   DataType output, Index members, std::size_t *bytes, DataType /*execution*/) {
  makePlan(handle, rank, lengths, inner, inStride, inDistance, outer, outStride, outDistance,
           std::pair(elementOf(input), elementOf(output)), members, bytes);
}

void requireFit(bool condition) { require(condition, isRocm ? Why::Failed : Why::InvalidValue); }

void executeUntyped(Handle handle, void *from, void *to, int direction) {
  planOf(handle)->execute(from, to, direction);
}

void executeTyped(Handle handle, const Array &from, const Array &to, int direction = 0) {
  const std::shared_ptr<Plan> plan = planOf(handle);
  requireFit(isComplex(from.type) == isComplex(plan->input.type) &&
             isComplex(to.type) == isComplex(plan->output.type));
  if (from.type != plan->input.type)
    fault(std::string(Entry::current().name) + " was given a plan of the other precision");
  plan->execute(from.start, to.start, direction);
}

} // namespace

std::shared_ptr<Plan> planOf(Handle handle) {
  require(!anyPlan(handle).lengths.empty(), isRocm ? Why::Failed : Why::NotInitialised);
  return std::static_pointer_cast<Plan>(findObject(keyOf(handle)));
}

Index Plan::sizeOf(const End &end, bool isInPlace) const {
  const std::vector<Index> stored = lengthsOf(*this, end, isInPlace);
  return std::reduce(stored.begin(), stored.end(), Index{1}, std::multiplies());
}

void Plan::execute(const void *from, void *to, int direction) const {
  if (input.type != output.type)
    direction = isComplex(input.type) ? backward : forward;
  requireFit(direction == forward || direction == backward);
  requireOnRocm(from != nullptr && to != nullptr, Why::Failed);
  const auto [source, read] = placed(*this, input, from, from == to, false);
  const auto [target, written] = placed(*this, output, to, from == to, true);
  submit(
      stream, {read, written},
      [source, target, lengths = lengths, direction](Index member) {
        transform(lengths, {source.data[member], source.strides}, {target.data[member], target.strides},
                  direction == forward);
      },
      members);
}

// clang-format off
EXPORT(fftCreate, createPlan)
EXPORT(fftDestroy, destroyPlan)
#define EXPORT_PLANNING(kind) \
  EXPORT(fftPlan##kind, planAtOnce) EXPORT(fftMakePlan##kind, makePlan) \
  EXPORT(fftEstimate##kind, estimate) EXPORT(fftGetSize##kind, sizePlan)
EXPORT_PLANNING(1d) EXPORT_PLANNING(2d) EXPORT_PLANNING(3d) EXPORT_PLANNING(Many)
EXPORT(fftMakePlanMany64, makePlan)
EXPORT(fftGetSizeMany64, sizePlan)
EXPORT(fftXtMakePlanMany, makeTypedPlan)
EXPORT(fftGetSize, [](Handle handle, std::size_t *bytes) { giveWorkSize(anyPlan(handle), bytes); })
EXPORT(fftSetStream, [](Handle handle, Stream stream) { anyPlan(handle).stream = stream; })
EXPORT(fftSetAutoAllocation, [](Handle handle, int) { anyPlan(handle); })
EXPORT(fftSetWorkArea, [](Handle handle, void *) { anyPlan(handle); })
EXPORT(fftXtSetGPUs, [](Handle handle, int count, int *devices) {
  require(count > 0 && devices != nullptr);
  anyPlan(handle).devices.assign(devices, devices + count);
})
EXPORT(fftExecC2C, executeTyped) EXPORT(fftExecR2C, executeTyped) EXPORT(fftExecC2R, executeTyped)
EXPORT(fftExecZ2Z, executeTyped) EXPORT(fftExecD2Z, executeTyped) EXPORT(fftExecZ2D, executeTyped)
EXPORT(fftXtExec, executeUntyped)
#ifdef HIPSHIFT_EMULATE_CUDA
EXPORT(fftGetVersion, [](int *version) { give(version, CUFFT_VERSION); })
#endif
// clang-format on

} // namespace hipshift::emulator::libraries::fft
