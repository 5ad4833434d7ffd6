// The general product of matrices, in its batched and mixed forms.

#include "lib/emulator/libraries/blas/blas.h"

namespace hipshift::emulator::libraries {
namespace {

/// rocBLAS lets an empty matrix have a step of 0.
Shape factorShape(Shape shape) {
  return matrix(shape.rows, shape.columns, isRocm && shape.step == 0 && shape.rows == 0 ? 1 : shape.step);
}

void gemm(Blas handle, Operation opA, Operation opB, Index m, Index n, Index k, const Factor &alpha,
          const Array &as, Index lda, const Array &bs, Index ldb, const Factor &beta, const Array &cs,
          Index ldc, Index members = 1) {
  const Operated a{as, lda, letterOf(opA)};
  const Operated b{bs, ldb, letterOf(opB)};
  const std::vector<Operand> operands = {alpha, beta, in("A", as, alpha.needs(factorShape(a.shape(m, k)))),
                                         in("B", bs, alpha.needs(factorShape(b.shape(k, n)))),
                                         out("C", cs, factorShape({m, n, ldc}))};
  const auto work = [=](Index member) {
    const Data c = cs[member];
    const Index depth = alpha.get() == Number{} ? 0 : k;
    const Operated left{depth > 0 ? as[member] : Data(as), lda, a.operation};
    const Operated right{depth > 0 ? bs[member] : Data(bs), ldb, b.operation};
    if (isStandard(c.type) && as.type == c.type && depth > 0)
      return fortran(
          c.type, "gemm",
          {a.operation, b.operation, m, n, k, alpha, left.data, lda, right.data, ldb, beta, c, ldc});
    const Data sums = product(left, right, m, n, depth);
    for (Index column = 0; column < n; ++column)
      for (Index row = 0; row < m; ++row)
        c.set(column * ldc + row, alpha.times(sums, column * m + row) + beta.times(c, column * ldc + row));
  };
  submit(handle->stream, operands, work, m == 0 || n == 0 ? std::min<Index>(members, 0) : members);
}

void gemmStrided(Blas handle, Operation opA, Operation opB, Index m, Index n, Index k, const Factor &alpha,
                 const Array &a, Index lda, Index strideA, const Array &b, Index ldb, Index strideB,
                 const Factor &beta, const Array &c, Index ldc, Index strideC, Index members) {
  gemm(handle, opA, opB, m, n, k, alpha, a.every(strideA), lda, b.every(strideB), ldb, beta, c.every(strideC),
       ldc, members);
}

/// Refuses the mixtures that the vendor lacks, and returns the factors' type.
Element checkMixture(const Array &a, Index lda, const Array &b, Index ldb, const Array &c,
                     ComputeType compute) {
  using enum Element;
  const Element sums = elementOf(compute, a.type);
  const bool isNarrow = a.type == Half || a.type == BFloat16;
  require(a.type == b.type &&
              ((c.type == a.type && (sums == c.type || (isNarrow && sums == Float))) ||
               (c.type == sums && (isNarrow || (a.type == Int8 && !isRocm)) && sums == Float) ||
               (a.type == Int8 && c.type == Int32 && sums == Int32)),
          Why::NotSupported);
  require(a.type != Int32, Why::NotSupported);
  requireOnNvidia(sums != Int32 || (lda % 4 == 0 && ldb % 4 == 0), Why::NotSupported);
  // hipBLAS has no variants of a compute type.
  requireOnRocm(compute == CONSTANT(BLAS_COMPUTE_16F) || compute == CONSTANT(BLAS_COMPUTE_32F) ||
                    compute == CONSTANT(BLAS_COMPUTE_64F) || compute == CONSTANT(BLAS_COMPUTE_32I),
                Why::NotSupported);
  return sums;
}

using Algorithm = LIB(blasGemmAlgo_t);

void gemmOfMixture(Blas handle, Operation opA, Operation opB, Index m, Index n, Index k, const void *alpha,
                   const Array &a, Index lda, const Array &b, Index ldb, const void *beta, const Array &c,
                   Index ldc, Index members, ComputeType compute, Algorithm algorithm) {
  requireOnRocm(algorithm == CONSTANT(BLAS_GEMM_DEFAULT), Why::InvalidEnum);
  const Element factors = checkMixture(a, lda, b, ldb, c, compute);
  gemm(handle, opA, opB, m, n, k, Array(alpha, factors), a, lda, b, ldb, Array(beta, factors), c, ldc,
       members);
}

template <class Whole> struct Mixed {
  static void single(LIB(blasHandle_t) handle, Operation opA, Operation opB, Whole m, Whole n, Whole k,
                     const void *alpha, const void *a, DataType typeA, Whole lda, const void *b,
                     DataType typeB, Whole ldb, const void *beta, void *c, DataType typeC, Whole ldc,
                     ComputeType compute, Algorithm algorithm) {
    gemmOfMixture(handle, opA, opB, m, n, k, alpha, {a, typeA}, lda, {b, typeB}, ldb, beta, {c, typeC}, ldc,
                  1, compute, algorithm);
  }

  using Inputs = std::conditional_t<isRocm, const void **, const void *const *>;
  using Outputs = std::conditional_t<isRocm, void **, void *const *>;
  static void listed(LIB(blasHandle_t) handle, Operation opA, Operation opB, Whole m, Whole n, Whole k,
                     const void *alpha, Inputs a, DataType typeA, Whole lda, Inputs b, DataType typeB,
                     Whole ldb, const void *beta, Outputs c, DataType typeC, Whole ldc, Whole members,
                     ComputeType compute, Algorithm algorithm) {
    gemmOfMixture(handle, opA, opB, m, n, k, alpha, {a, typeA}, lda, {b, typeB}, ldb, beta, {c, typeC}, ldc,
                  members, compute, algorithm);
  }

  using Stride = std::conditional_t<isRocm, std::int64_t, long long>;
  static void strided(LIB(blasHandle_t) handle, Operation opA, Operation opB, Whole m, Whole n, Whole k,
                      const void *alpha, const void *a, DataType typeA, Whole lda, Stride strideA,
                      const void *b, DataType typeB, Whole ldb, Stride strideB, const void *beta, void *c,
                      DataType typeC, Whole ldc, Stride strideC, Whole members, ComputeType compute,
                      Algorithm algorithm) {
    gemmOfMixture(handle, opA, opB, m, n, k, alpha, Array(a, typeA).every(strideA), lda,
                  Array(b, typeB).every(strideB), ldb, beta, Array(c, typeC).every(strideC), ldc, members,
                  compute, algorithm);
  }
};

template <class Routine> struct WithStatus;
template <class... Parameters> struct WithStatus<void(Parameters...)> {
  using Signature = LIB(blasStatus_t)(Parameters...);
};

} // namespace

// clang-format off
FOR_ALL(EXPORT_WIDTHS, blas, gemm, gemm) EXPORT_WIDTHS(blasHgemm, gemm)
FOR_ALL(EXPORT_WIDTHS, blas, gemmBatched, gemm) EXPORT_WIDTHS(blasHgemmBatched, gemm)
FOR_ALL(EXPORT_WIDTHS, blas, gemmStridedBatched, gemmStrided) EXPORT_WIDTHS(blasHgemmStridedBatched, gemmStrided)

// C++ overloads these names, so the routine says which is meant.
#define EXPORT_OVERLOAD(symbol, routine) EXPORT_TYPED(symbol, WithStatus<decltype(routine)>::Signature, routine)
#define EXPORT_MIXED(name, routine) \
  EXPORT_OVERLOAD(LIB(name), Mixed<int>::routine) EXPORT_OVERLOAD(LIB(name##_64), Mixed<Index>::routine)
EXPORT_MIXED(blasGemmEx, single)
EXPORT_MIXED(blasGemmBatchedEx, listed)
EXPORT_MIXED(blasGemmStridedBatchedEx, strided)

#ifdef HIPSHIFT_EMULATE_CUDA
FOR_COMPLEX(EXPORT_WIDTHS, blas, gemm3m, gemm)
EXPORT_WIDTHS(blasSgemmEx, [](auto... arguments) { Mixed<Index>::single(arguments..., CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT); })
#endif
// clang-format on

} // namespace hipshift::emulator::libraries
