// The batched forms of LAPACK's routines that the BLAS libraries have.

#include "lib/emulator/libraries/blas/blas.h"

namespace hipshift::emulator::libraries {
namespace {

/// These routines also give the number of a bad argument, counted without the handle, on the host.
void checkArguments(int *info, std::initializer_list<std::pair<int, bool>> conditions) {
  give(info, 0);
  for (const auto &[number, holds] : conditions)
    if (!holds) {
      *info = -number;
      throw Refusal{};
    }
}

Shape ifGiven(const Data &data, Index length) { return {data.start != nullptr ? length : 0}; }
Data memberIfGiven(const Data &data, Index member) { return data.start != nullptr ? data[member] : data; }

void getrf(Blas handle, Index n, const Array &a, Index lda, const Array &pivots, const Array &infos,
           Index members) {
  submit(
      handle->stream,
      {out("A", a, matrix(n, n, lda)), out("the pivots", pivots.every(n), ifGiven(pivots, n)),
       out("info", infos.every(1), {1})},
      [=](Index member) {
        infos.setWhole(member,
                       factorLu(a[member], {n, n, lda}, memberIfGiven(pivots.every(n), member), !isRocm));
      },
      members);
}

void getrs(Blas handle, Operation operation, Index n, Index sides, const Array &a, Index lda,
           const Array &pivots, const Array &b, Index ldb, int *info, Index members) {
  const Index least = std::max<Index>(n, 1);
  checkArguments(info, {{2, n >= 0}, {3, sides >= 0}, {5, lda >= least}, {8, ldb >= least}});
  submit(
      handle->stream,
      {in("A", a, {n, n, lda}), in("the pivots", pivots.every(n), ifGiven(pivots, n)),
       out("B", b, {n, sides, ldb})},
      [=, letter = letterOf(operation)](Index member) {
        solveLu(letter, a[member], {n, n, lda}, memberIfGiven(pivots.every(n), member), b[member],
                {n, sides, ldb});
      },
      members);
}

/// Returns the first zero pivot from 1, or 0.
Index invert(const Data &factors, Shape square, const Data &pivots, const Data &inverse, Index step) {
  const Index n = square.rows;
  const Data columns = Data::made(factors.type, n * n);
  for (Index at = 0; at < n; ++at) {
    if (factors.get(at * (square.step + 1)) == Number{})
      return at + 1;
    columns.set(at * (n + 1), {1});
  }
  solveLu('N', factors, square, pivots, columns, {n, n, std::max<Index>(n, 1)});
  inverse.unpack(columns, {n, n, step});
  return 0;
}

void getri(Blas handle, Index n, const Array &a, Index lda, const Array &pivots, const Array &c, Index ldc,
           const Array &infos, Index members) {
  submit(
      handle->stream,
      {in("A", a, matrix(n, n, lda)), in("the pivots", pivots.every(n), ifGiven(pivots, n)),
       out("C", c, matrix(n, n, ldc)), out("info", infos.every(1), {1})},
      [=](Index member) {
        infos.setWhole(
            member, invert(a[member], {n, n, lda}, memberIfGiven(pivots.every(n), member), c[member], ldc));
      },
      members);
}

void geqrf(Blas handle, Index m, Index n, const Array &a, Index lda, const Array &tau, int *info,
           Index members) {
  checkArguments(info, {{1, m >= 0}, {2, n >= 0}, {4, lda >= std::max<Index>(m, 1)}});
  submit(
      handle->stream, {out("A", a, {m, n, lda}), out("tau", tau, {std::min(m, n)})},
      [=](Index member) {
        fortran(a.type, "geqr2",
                {m, n, a[member], lda, tau[member], Data::made(a.type, n), Data::made(Element::Int32, 1)});
      },
      members);
}

void gels(Blas handle, Operation operation, Index m, Index n, Index sides, const Array &a, Index lda,
          const Array &c, Index ldc, int *info, const Array &infos, Index members) {
  requireOnNvidia(letterOf(operation) == 'N' && m >= n, Why::NotSupported);
  const Index rows = std::max(m, n);
  checkArguments(info, {{2, m >= 0},
                        {3, n >= 0},
                        {4, sides >= 0},
                        {6, lda >= std::max<Index>(m, 1)},
                        {8, ldc >= std::max<Index>(rows, 1)}});
  submit(
      handle->stream,
      {out("A", a, {m, n, lda}), out("C", c, {rows, sides, ldc}),
       out("info", infos.every(1), ifGiven(infos, 1))},
      [=, letter = letterOf(operation)](Index member) {
        const Index room = 2 * rows + sides + 1;
        fortran(a.type, "gels",
                {letter, m, n, sides, a[member], lda, c[member], ldc, Data::made(a.type, room), room,
                 infos.start != nullptr ? infos + member : Data::made(Element::Int32, 1)});
      },
      members);
}

} // namespace

// clang-format off
FOR_ALL(EXPORT, blas, getrfBatched, getrf)
FOR_ALL(EXPORT, blas, getrsBatched, getrs)
FOR_ALL(EXPORT, blas, getriBatched, getri)
FOR_ALL(EXPORT, blas, geqrfBatched, geqrf)
FOR_ALL(EXPORT, blas, gelsBatched, gels)
// clang-format on

} // namespace hipshift::emulator::libraries
