// Runs PTX instructions over every pair of edge values and over seeded random ones, one case for each thread.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <string>
#include <vector>

using Bits = unsigned long long;
constexpr int edgeCases = 4096, cases = 8192, blockSize = 128;

// The kinds of operand: integers, small counts, floats, and pairs of narrow floats.
enum Pool { I16, I32, I64, N, F16, BF16, F16X2, BF16X2, F32, F64, Angle, pools };
#define I16_REGISTER "h"
#define F16_REGISTER "h"
#define BF16_REGISTER "h"
#define I32_REGISTER "r"
#define N_REGISTER "r"
#define F16X2_REGISTER "r"
#define BF16X2_REGISTER "r"
#define I64_REGISTER "l"
#define F32_REGISTER "f"
#define Angle_REGISTER "f"
#define F64_REGISTER "d"
template <Pool pool>
using TypeOf = std::conditional_t<pool == F32 || pool == Angle, float, std::conditional_t<pool == F64, double,
               std::conditional_t<pool == I64, Bits, std::conditional_t<pool == I16 || pool == F16 || pool == BF16, unsigned short, unsigned>>>>;

struct Sheet {
  const Bits *inputs;
  Bits *results;
  Bits *cell;
  unsigned sharedCell;
  std::vector<std::pair<std::string, Pool>> *forms;

  template <Pool pool> __device__ TypeOf<pool> in(int operand) const {
    return *reinterpret_cast<const TypeOf<pool> *>(&inputs[(pool * 4 + operand) * cases]);
  }
  template <class T> __device__ void out(T value) {
    *reinterpret_cast<T *>(results) = value;
    results += cases;
  }
};

// %0 is the result and %1 to %4 are inputs. %5 and %6 are the addresses of a global and a shared cell.
#ifdef __CUDA_ARCH__
#define FORM(name, text, D, A, B, C) { \
    TypeOf<D> d; \
    asm volatile("{" text "}" : "=" D##_REGISTER(d) : A##_REGISTER(sheet.in<A>(0)), B##_REGISTER(sheet.in<B>(1)), \
                 C##_REGISTER(sheet.in<C>(2)), "r"(sheet.in<N>(3)), "l"(sheet.cell), "r"(sheet.sharedCell) : "memory"); \
    sheet.out(d); }
#define CALL(name, D, expression) sheet.out(expression);
#else
#define FORM(name, text, D, A, B, C) sheet.forms->emplace_back(name, D);
#define CALL(name, D, expression) sheet.forms->emplace_back(name, D);
#endif
#define ONE(op, D, A) FORM(op, op " %0, %1;", D, A, N, N)
#define TWO(op, D, A, B) FORM(op, op " %0, %1, %2;", D, A, B, N)
#define THREE(op, D, A, B, C) FORM(op, op " %0, %1, %2, %3;", D, A, B, C)
#define UNARY(op, T) ONE(op, T, T)
#define BINARY(op, T) TWO(op, T, T, T)
#define TERNARY(op, T) THREE(op, T, T, T, T)

__host__ __device__ void forms(Sheet sheet);

__global__ void runForms(const Bits *inputs, Bits *results, Bits *cells) {
  __shared__ alignas(16) Bits shared[2 * blockSize];
  const int index = blockIdx.x * blockSize + threadIdx.x;
  forms({inputs + index, results + index, cells + 2 * index, (unsigned)__cvta_generic_to_shared(shared + 2 * threadIdx.x), nullptr});
}

inline std::mt19937_64 generator(20261225);

inline Bits integerFor(int bits, int edge) {
  const Bits top = 1ull << (bits - 1);
  const Bits edges[] = {0, 1, 2, 3, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x7fffff, 0x800000, 0x1000001, 0x7fffffff, 0x80000001};
  if (edge >= 0) return edge < 16 ? edges[edge] : edge < 28 ? 0 - edges[edge - 15] : top + edge - 30;
  const Bits value = generator() >> (generator() % 2 ? 0 : generator() % 64);
  return generator() % 2 ? value : 0 - value;
}

inline Bits floatFor(int exponentBits, int fractionBits, int edge) {
  const Bits top = (1ull << exponentBits) - 1, bias = top / 2, ones = (1ull << fractionBits) - 1, half = ones / 2 + 1;
  const auto near = [&](int exponent) { return std::min(bias + exponent, top - 1); };
  const Bits edges[16][2] = {{0, 0}, {0, 1}, {0, ones}, {1, 0}, {bias - 1, 0}, {bias - 1, ones}, {bias, 0}, {bias, 1}, {bias, half},
                             {bias + 1, half / 2}, {near(15), ones}, {near(31), 0}, {near(63), 0}, {top - 1, ones}, {top, 0}, {top, half | 5}};
  Bits sign = edge / 16, exponent = edges[edge & 15][0], fraction = edges[edge & 15][1];
  if (edge < 0) {
    const Bits kind = generator() % 8;
    sign = generator() % 2;
    fraction = generator() & ones;
    // Few bits make ties, and close exponents make sums cancel.
    if (generator() % 2) fraction &= ~0ull << generator() % fractionBits;
    exponent = kind == 0 ? generator() % (top + 1) : kind == 1 ? generator() % 3 : kind == 2 ? near(generator() % 66)
               : kind == 3 ? (bias + top - generator() % 160 % top) % top : bias + generator() % 7 - 3;
  }
  return (sign << exponentBits | exponent) << fractionBits | fraction;
}

inline Bits inputFor(int pool, int edge) {
  const Bits counts[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 15, 16, 17, 23, 24, 30, 31, 32, 33, 40, 48, 62, 63, 64, 65, 127, 128, 255, 256, 264, 0x80000000, 0xffffffff};
  const int other = edge < 0 ? edge : (edge * 7 + 3) % 32;
  Bits bits = 0;
  switch (pool) {
  case I16: case I32: case I64: return integerFor(16 << pool, edge);
  case N: return edge >= 0 ? counts[edge] : generator() % 36;
  case F16: return floatFor(5, 10, edge);
  case BF16: return floatFor(8, 7, edge);
  case F16X2: case BF16X2: bits = inputFor(pool - 2, edge); return bits | inputFor(pool - 2, other) << 16;
  case F32: return floatFor(8, 23, edge);
  case F64: return floatFor(11, 52, edge);
  }
  const float angle = (edge >= 0 ? edge - 16 : (int)(generator() % (1 << 20)) / 32768.0f - 16) * 0.39269908f;
  memcpy(&bits, &angle, sizeof angle);
  return bits;
}

struct Results {
  std::vector<std::pair<std::string, Pool>> names;
  std::vector<Bits> inputs, values;

  Results() {
    for (int pool = 0; pool < pools; ++pool)
      for (int operand = 0; operand < 4; ++operand)
        for (int index = 0; index < cases; ++index) {
          const int edges[] = {index, index / 32, index * 3 + index / 32 * 5 + index / 1024 * 7, index + index / 32 * 11 + index / 1024};
          inputs.push_back(inputFor(pool, index < edgeCases ? edges[operand] % 32 : -1));
        }
    forms({nullptr, nullptr, nullptr, 0, &names});
    values.resize(names.size() * cases);
    Bits *from, *to, *cells;
    cudaMalloc(&from, inputs.size() * sizeof(Bits));
    cudaMalloc(&to, values.size() * sizeof(Bits));
    cudaMalloc(&cells, 2 * cases * sizeof(Bits));
    cudaMemcpy(from, inputs.data(), inputs.size() * sizeof(Bits), cudaMemcpyHostToDevice);
    cudaMemset(to, 0, values.size() * sizeof(Bits));
    runForms<<<cases / blockSize, blockSize>>>(from, to, cells);
    if (const cudaError_t error = cudaMemcpy(values.data(), to, values.size() * sizeof(Bits), cudaMemcpyDeviceToHost))
      printf("%s\n", cudaGetErrorString(error)), exit(1);
  }
};

// Prints a hash for each form. To find out why one differs, name a file to receive all the inputs and results.
inline int printHashes(int count, char **arguments) {
  const Results results;
  for (size_t form = 0; form < results.names.size(); ++form) {
    Bits hash = 0;
    for (int index = 0; index < cases; ++index) {
      Bits value = results.values[form * cases + index];
      // Which operand's payload a double NaN takes depends on the order that the assembler gives them.
      if (results.names[form].second == F64 && value << 1 > 0x7ffull << 53) value = ~0ull;
      hash = (hash ^ value) * 0x9e3779b97f4a7c15ull + 1;
      hash ^= hash >> 29;
    }
    printf("%s %016llx\n", results.names[form].first.c_str(), hash);
  }
  if (FILE *file = count > 1 ? fopen(arguments[1], "wb") : nullptr) {
    fwrite(results.inputs.data(), sizeof(Bits), results.inputs.size(), file);
    fwrite(results.values.data(), sizeof(Bits), results.values.size(), file);
    fclose(file);
  }
  return 0;
}
