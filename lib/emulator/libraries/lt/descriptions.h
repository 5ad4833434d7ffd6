#pragma once

#include "lib/emulator/libraries/blas/blas.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#include <cublasLt.h>
#else
#include <hipblaslt/hipblaslt.h>
#endif

namespace hipshift::emulator::libraries::lt {

/// The fields have the types that their attributes have.
struct Layout : Object {
  static constexpr Why ifNull = isRocm ? Why::NotInitialised : Why::InvalidValue;
  DataType type{};
  LIB(blasLtOrder_t) order = CONSTANT(BLASLT_ORDER_COL);
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::int64_t step = 0;
  std::int32_t members = 1;
  std::int64_t stride = 0;
};

/// A product or a transform.
struct Description : Object {
  static constexpr Why ifNull = Layout::ifNull;
  ComputeType compute{}; // NOLINT(bugprone-invalid-enum-default-initialization): set on creation.
  DataType scaleType{};
  std::int32_t pointerMode = 0;
  Operation opA = CONSTANT(BLAS_OP_N);
  Operation opB = CONSTANT(BLAS_OP_N);
  std::uint32_t epilogue = 1;
  void *bias = nullptr;
  /// These two are negative for the result's type.
  std::int32_t biasType = -1;
  std::int32_t auxType = -1;
  std::int64_t biasStride = 0;
  void *aux = nullptr;
  std::int64_t auxStep = 0;
  std::int64_t auxStride = 0;
};

struct Preference : Object {
  std::uint64_t workspaceBytes = 0;
};

struct Handle : Context {};

} // namespace hipshift::emulator::libraries::lt
