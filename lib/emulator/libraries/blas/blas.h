#pragma once

#include "lib/emulator/libraries/calls/work.h"
#include "lib/emulator/libraries/numbers/openblas.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#include <cublas_v2.h>
#else
#include <hipblas/hipblas.h>
#endif

#include <array>

namespace hipshift::emulator::libraries {

template <> struct Statuses<LIB(blasStatus_t)> {
#ifdef HIPSHIFT_EMULATE_CUDA
  static constexpr cublasStatus_t invalidEnum = CUBLAS_STATUS_INVALID_VALUE;
#else
  static constexpr hipblasStatus_t invalidEnum = HIPBLAS_STATUS_INVALID_ENUM;
#endif
  static constexpr std::array forReasons = {
      CONSTANT(BLAS_STATUS_NOT_INITIALIZED), CONSTANT(BLAS_STATUS_INVALID_VALUE),
      CONSTANT(BLAS_STATUS_NOT_SUPPORTED), invalidEnum, CONSTANT(BLAS_STATUS_EXECUTION_FAILED)};
};

using Operation = LIB(blasOperation_t);
using Fill = LIB(blasFillMode_t);
using Side = LIB(blasSideMode_t);
using Diagonal = LIB(blasDiagType_t);
using ComputeType = LIB(blasComputeType_t);

/// As Fortran takes them. A value that has no letter is refused.
char letterOf(Operation operation);
char letterOf(Fill fill);
char letterOf(Side side);
char letterOf(Diagonal diagonal);

/// The type in which products are summed, and of their factors.
Element elementOf(ComputeType compute, Element input);

/// Refuses a matrix with a negative size, or whose columns would overlap.
Shape matrix(Index rows, Index columns, Index step);
/// Refuses a negative length, and an increment of 0.
Shape vector(Index length, Index increment);

struct BlasHandle : Context {
  int mathMode = 0;
  int atomicsMode = 0;
};
using Blas = const Held<BlasHandle> &;

/// An argument of a routine that OpenBLAS has.
struct Argument : std::variant<char, Index, Operand> {
  Argument(Index whole) : variant(whole) {}
  Argument(const Operand &operand) : variant(operand) {}
  Argument(const Factor &factor) : variant(static_cast<Operand>(factor)) {}
  template <class Enum>
    requires std::is_enum_v<Enum>
  Argument(Enum choice) : variant(letterOf(choice)) {}
};

/// The current call's name without its library, type and kind of batch, as "gemm".
std::string routineName();

/// Has OpenBLAS's namesake of the current call run in the handle's stream, in the type of the last array.
void compute(const Context &context, const std::vector<Argument> &arguments, Index members = 1);

} // namespace hipshift::emulator::libraries

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of names.
/// With the form that takes 64-bit integers.
#define EXPORT_WIDTHS(name, ...) EXPORT(name, __VA_ARGS__) EXPORT(name##_64, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
