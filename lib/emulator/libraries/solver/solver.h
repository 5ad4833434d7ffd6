#pragma once

#include "lib/emulator/libraries/blas/blas.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#include <cusolverDn.h>
#else
#include <hipsolver/hipsolver.h>
#endif

namespace hipshift::emulator::libraries {

template <> struct Statuses<LIB(solverStatus_t)> {
#ifdef HIPSHIFT_EMULATE_CUDA
  static constexpr cusolverStatus_t invalidEnum = CUSOLVER_STATUS_INVALID_VALUE;
#else
  static constexpr hipsolverStatus_t invalidEnum = HIPSOLVER_STATUS_INVALID_ENUM;
#endif
  static constexpr std::array forReasons = {
      CONSTANT(SOLVER_STATUS_NOT_INITIALIZED), CONSTANT(SOLVER_STATUS_INVALID_VALUE),
      CONSTANT(SOLVER_STATUS_NOT_SUPPORTED), invalidEnum, CONSTANT(SOLVER_STATUS_EXECUTION_FAILED)};
};

namespace solver {

struct Handle : Context {};
using Solver = const Held<Handle> &;

/// Options that change no result here.
struct Settings : Object {};

/// In elements. The routines have memory of their own, and only check that the program's is there.
inline constexpr int workSize = 64;

inline Operand workArea(const Array &start, Index elements) {
  return scratch(start.start, isRocm && start.start == nullptr ? 0 : elements * sizeOf(start.type));
}

/// Answers whichever arguments ask for a size.
void giveSizes(Solver /*handle*/, auto... arguments) {
  (
      []<class T>(T argument) {
        if constexpr (std::is_same_v<T, int *> || std::is_same_v<T, std::size_t *>)
          give(argument, workSize);
      }(arguments),
      ...);
}

inline char halfOf(Fill fill) {
  requireOnRocm(fill != CONSTANT(BLAS_FILL_MODE_FULL), Why::InvalidEnum);
  return letterOf(fill);
}

inline Operand infoAt(const Array &info) { return out("info", info.every(1), {1}); }

} // namespace solver
} // namespace hipshift::emulator::libraries

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of names.
/// With the function that gives the size of its work area.
#define EXPORT_SIZED(name, ...) EXPORT(name, __VA_ARGS__) EXPORT(name##_bufferSize, giveSizes)
// NOLINTEND(bugprone-macro-parentheses)
