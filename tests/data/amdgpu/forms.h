// Runs forms of AMD operations, one case for each thread, and prints a digest of each form's results.
#pragma once

#include "inputs.h"

#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <vector>

constexpr int blockSize = 128;

struct Form {
  const char *name;
  Pool result, inputs[operands];
  // For an approximate form: the function of the first two operands, and the error allowed in units of the last place
  // or, if that is more, absolutely.
  long double (*exact)(long double, long double) = nullptr;
  double units = 0, absolute = 0;
};

// On the device a group of forms computes; on the host it lists them.
struct Sheet {
  const Bits *inputs;
  Bits *results, *globalCells, *sharedCells;
  std::vector<Form> *forms;
  int waveWidth;

  template <Pool pool> __device__ TypeOf<pool> in(int operand) const {
    TypeOf<pool> value;
    __builtin_memcpy(&value, &inputs[(pool * operands + operand) * cases], sizeof value);
    return value;
  }
  template <class T> __device__ void out(T value) {
    __builtin_memcpy(results, &value, sizeof value);
    results += cases;
  }
};

// The expression is of the operands a, b and c, from the pools A, B and C.
#ifdef __HIP_DEVICE_COMPILE__
#define FORM(name, D, A, B, C, ...) { \
    [[maybe_unused]] auto a = sheet.in<A>(0); [[maybe_unused]] auto b = sheet.in<B>(1); [[maybe_unused]] auto c = sheet.in<C>(2); \
    sheet.out<TypeOf<D>>(__VA_ARGS__); }
#define APPROXIMATE(name, D, A, expression, ...) FORM(name, D, A, A, N, expression)
#else
#define FORM(name, D, A, B, C, ...) sheet.forms->push_back({name, D, {A, B, C}});
#define APPROXIMATE(name, D, A, expression, exact, ...) \
  sheet.forms->push_back({name, D, {A, A, N}, [](long double a, long double b) -> long double { return exact; }, __VA_ARGS__});
#endif
#define OF(name, T, ...) FORM(name, T, T, T, T, __VA_ARGS__)
#define FROM(name, D, T, ...) FORM(name, D, T, T, T, __VA_ARGS__)
#define AMD(name) __builtin_amdgcn_##name
#define EACH(name) __builtin_elementwise_##name

// For what only one family of chips has.
#if !defined(__HIP_DEVICE_COMPILE__)
#define CDNA(...) if (sheet.waveWidth == 64) { __VA_ARGS__ }
#define RDNA(...) if (sheet.waveWidth == 32) { __VA_ARGS__ }
#elif defined(__GFX9__)
#define CDNA(...) __VA_ARGS__
#define RDNA(...)
#else
#define CDNA(...)
#define RDNA(...) __VA_ARGS__
#endif

#define GROUP(name) __host__ __device__ __forceinline__ void name(Sheet sheet)

// A value of which the optimiser knows nothing, and which every lane holds from here on.
template <class T> __device__ T hidden(T value) {
  asm volatile("" : "+v"(value));
  return value;
}

template <void (*group)(Sheet)> __global__ void runGroup(const Bits *inputs, Bits *results, Bits *cells) {
  __shared__ Bits shared[blockSize];
  const int index = blockIdx.x * blockSize + threadIdx.x;
  group({inputs + index, results + index, cells + blockIdx.x * blockSize, shared});
}

inline long double numberOf(Bits bits, Format format) {
  const int exponent = bits >> format.fractionBits & format.top();
  const long double fraction = ldexpl(bits & format.ones(), -format.fractionBits);
  const long double size = exponent == format.top() ? (fraction ? NAN : INFINITY) : ldexpl(fraction + (exponent > 0), std::max(exponent, 1) - format.top() / 2);
  return bits >> (format.width() - 1) & 1 ? -size : size;
}

// Which NaN an operation gives is not compared: the simulator takes its host's.
inline Bits withOneNan(Bits bits, Format format) {
  for (int shift = 0; format.exponentBits != 0 && shift < 64; shift += format.width())
    if (std::isnan(numberOf(bits >> shift, format))) bits |= ~0ull >> (64 - format.width()) << shift;
  return bits;
}

inline bool isWithinError(const Form &form, Bits result, Bits a, Bits b) {
  const Format format = formatOf(form.result);
  const long double exact = form.exact(numberOf(a, formatOf(form.inputs[0])), numberOf(b, formatOf(form.inputs[1])));
  if (!std::isfinite(exact) || (exact == 0 && form.absolute == 0)) return false;
  const long double unit = ldexpl(1, std::max<int>(ilogbl(exact), 1 - format.top() / 2) - format.fractionBits);
  return fabsl(numberOf(result, format) - exact) <= fmaxl(form.units * unit, form.absolute);
}

inline void require(hipError_t status) {
  if (status != hipSuccess) printf("%s\n", hipGetErrorString(status)), exit(1);
}

class Runner {
public:
  explicit Runner(const char *detailsPath) : details(detailsPath ? fopen(detailsPath, "w") : nullptr) {
    for (int pool = 0; pool < pools; ++pool)
      for (int operand = 0; operand < operands; ++operand)
        for (int index = 0; index < cases; ++index) inputs.push_back(inputOf(Pool(pool), operand, index));
    deviceInputs = onDevice(inputs);
    cells = onDevice(std::vector<Bits>(cases));
    require(hipDeviceGetAttribute(&waveWidth, hipDeviceAttributeWarpSize, 0));
  }

  void run(void (*list)(Sheet), void (*kernel)(const Bits *, Bits *, Bits *)) {
    std::vector<Form> forms;
    list({nullptr, nullptr, nullptr, nullptr, &forms, waveWidth});
    if (forms.empty()) return;
    std::vector<Bits> results(forms.size() * cases);
    Bits *deviceResults = onDevice(results);
    kernel<<<cases / blockSize, blockSize>>>(deviceInputs, deviceResults, cells);
    require(hipMemcpy(results.data(), deviceResults, results.size() * sizeof(Bits), hipMemcpyDeviceToHost));
    for (size_t form = 0; form < forms.size(); ++form) print(forms[form], &results[form * cases]);
  }

private:
  static Bits *onDevice(const std::vector<Bits> &values) {
    Bits *copy;
    require(hipMalloc(&copy, values.size() * sizeof(Bits)));
    require(hipMemcpy(copy, values.data(), values.size() * sizeof(Bits), hipMemcpyHostToDevice));
    return copy;
  }

  // An approximate result counts with its bits only if it is special or outside its error, as a flushed one is.
  void print(const Form &form, const Bits *results) {
    Bits digest = 0;
    for (int index = 0; index < cases; ++index) {
      const auto in = [&](int operand) { return inputs[(form.inputs[operand] * operands + operand) * cases + index]; };
      const bool isClose = form.exact && isWithinError(form, results[index], in(0), in(1));
      const Bits result = withOneNan(results[index], formatOf(form.result));
      digest = scrambled(isClose ? ~digest : digest + result);
      if (details) fprintf(details, "%s %d %llx %llx %llx %llx%s\n", form.name, index, in(0), in(1), in(2), result, isClose ? " close" : "");
    }
    printf("%s %012llx\n", form.name, digest >> 16);
  }

  FILE *details;
  std::vector<Bits> inputs;
  Bits *deviceInputs, *cells;
  int waveWidth;
};

// The arguments are optional. The first is the number of the only group to run, since the simulator ends the program at
// an instruction that it lacks. The second names a file to receive every case with its operands and its result.
template <void (*...groups)(Sheet)> int printDigests(int count, char **arguments) {
  Runner runner(count > 2 ? arguments[2] : nullptr);
  int number = 0;
  ((count == 1 || atoi(arguments[1]) == number++ ? runner.run(groups, runGroup<groups>) : void()), ...);
  return 0;
}
