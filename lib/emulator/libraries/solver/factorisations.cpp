// Cholesky, LU and QR.

#include "lib/emulator/libraries/solver/solver.h"

namespace hipshift::emulator::libraries::solver {
namespace {

/// `routine` is potrf or potri.
void onTriangle(Solver handle, const char *routine, Fill fill, Index n, const Array &a, Index lda,
                const Operand &work, const Array &info, Index members = 1) {
  submit(
      handle->stream, {out("A", a, matrix(n, n, lda)), work, infoAt(info)},
      [=, half = halfOf(fill)](Index member) {
        fortran(a.type, routine, {half, n, a[member], lda, info + member});
      },
      members);
}

void potrf(Solver handle, Fill fill, Index n, const Array &a, Index lda, const Array &work, Index room,
           const Array &info) {
  onTriangle(handle, "potrf", fill, n, a, lda, workArea(work, room), info);
}

void potri(Solver handle, Fill fill, Index n, const Array &a, Index lda, const Array &work, Index room,
           const Array &info) {
  onTriangle(handle, "potri", fill, n, a, lda, workArea(work, room), info);
}

void potrfBatched(Solver handle, Fill fill, Index n, const Array &a, Index lda, const Array &infos,
                  Index members) {
  onTriangle(handle, "potrf", fill, n, a, lda, scratch(nullptr, 0), infos, members);
}

void potrs(Solver handle, Fill fill, Index n, Index sides, const Array &a, Index lda, const Array &b,
           Index ldb, const Array &info, Index members = 1) {
  requireOnNvidia(!a.isList || sides == 1);
  submit(
      handle->stream,
      {in("A", a, matrix(n, n, lda)), out("B", b, matrix(n, sides, ldb)), out("info", info, {1})},
      [=, half = halfOf(fill)](Index member) {
        fortran(a.type, "potrs", {half, n, sides, a[member], lda, b[member], ldb, info});
      },
      members);
}

void factorWith(Solver handle, Index m, Index n, const Array &a, Index lda, const Operand &work,
                const Array &pivots, const Array &info) {
  submit(handle->stream,
         {out("A", a, matrix(m, n, lda)), work,
          out("the pivots", pivots, {pivots.start ? std::min(m, n) : 0}), infoAt(info)},
         [=](Index) { info.setWhole(0, factorLu(a, {m, n, lda}, pivots)); });
}

void getrf(Solver handle, Index m, Index n, const Array &a, Index lda, const Array &work, const Array &pivots,
           const Array &info) {
  factorWith(handle, m, n, a, lda, workArea(work, workSize), pivots, info);
}

void getrs(Solver handle, Operation operation, Index n, Index sides, const Array &a, Index lda,
           const Array &pivots, const Array &b, Index ldb, const Array &info) {
  submit(handle->stream,
         {in("A", a, matrix(n, n, lda)), in("the pivots", pivots, {pivots.start ? n : 0}),
          out("B", b, matrix(n, sides, ldb)), infoAt(info)},
         [=, letter = letterOf(operation)](Index) {
           solveLu(letter, a, {n, n, lda}, pivots, b, {n, sides, ldb});
           info.setWhole(0, 0);
         });
}

/// Enough for LAPACK's routines of QR to work in blocks.
Index roomFor(Index m, Index n) { return 64 * (m + n + 66); }

void geqrf(Solver handle, Index m, Index n, const Array &a, Index lda, const Array &tau, const Array &work,
           Index room, const Array &info) {
  submit(
      handle->stream,
      {out("A", a, matrix(m, n, lda)), out("tau", tau, {std::min(m, n)}), workArea(work, room), infoAt(info)},
      [=](Index) {
        fortran(a.type, "geqrf", {m, n, a, lda, tau, Data::made(a.type, roomFor(m, n)), roomFor(m, n), info});
      });
}

void orgqr(Solver handle, Index m, Index n, Index k, const Array &a, Index lda, const Array &tau,
           const Array &work, Index room, const Array &info) {
  require(m >= n && n >= k && k >= 0);
  submit(handle->stream,
         {out("A", a, matrix(m, n, lda)), in("tau", tau, {k}), workArea(work, room), infoAt(info)},
         [=](Index) {
           fortran(a.type, "orgqr ungqr",
                   {m, n, k, a, lda, tau, Data::made(a.type, roomFor(m, n)), roomFor(m, n), info});
         });
}

void ormqr(Solver handle, Side side, Operation operation, Index m, Index n, Index k, const Array &a,
           Index lda, const Array &tau, const Array &c, Index ldc, const Array &work, Index room,
           const Array &info) {
  const Index order = letterOf(side) == 'L' ? m : n;
  require(k <= order && letterOf(operation) != (isComplex(a.type) ? 'T' : 'C'));
  submit(handle->stream,
         {in("A", a, matrix(order, k, lda)), in("tau", tau, {k}), out("C", c, matrix(m, n, ldc)),
          workArea(work, room), infoAt(info)},
         [=](Index) {
           // LAPACK changes A for a while.
           fortran(a.type, "ormqr unmqr",
                   {letterOf(side), letterOf(operation), m, n, k, a.packed({order, k, lda}, a.type),
                    std::max<Index>(order, 1), tau, c, ldc, Data::made(a.type, roomFor(m, n)), roomFor(m, n),
                    info});
         });
}

using Options = const void *;

void potrfWide(Solver handle, Options /*options*/, Fill fill, Index n, DataType type, void *a, Index lda,
               DataType /*compute*/, void *work, Index bytes, void * /*hostWork*/, Index /*hostBytes*/,
               int *info) {
  potrf(handle, fill, n, {a, type}, lda, {work, Element::UInt8}, bytes, info);
}

void potrsWide(Solver handle, Options /*options*/, Fill fill, Index n, Index sides, DataType typeA,
               const void *a, Index lda, DataType typeB, void *b, Index ldb, int *info) {
  require(typeA == typeB);
  potrs(handle, fill, n, sides, {a, typeA}, lda, {b, typeB}, ldb, info);
}

void getrfWide(Solver handle, Options /*options*/, Index m, Index n, DataType type, void *a, Index lda,
               Index *pivots, DataType /*compute*/, void *work, Index bytes, void * /*hostWork*/,
               Index /*hostBytes*/, int *info) {
  factorWith(handle, m, n, {a, type}, lda, workArea({work, Element::UInt8}, bytes), pivots, info);
}

void getrsWide(Solver handle, Options /*options*/, Operation operation, Index n, Index sides, DataType typeA,
               const void *a, Index lda, const Index *pivots, DataType typeB, void *b, Index ldb, int *info) {
  require(typeA == typeB);
  getrs(handle, operation, n, sides, {a, typeA}, lda, pivots, {b, typeB}, ldb, info);
}

void geqrfWide(Solver handle, Options /*options*/, Index m, Index n, DataType type, void *a, Index lda,
               DataType tauType, void *tau, DataType /*compute*/, void *work, Index bytes,
               void * /*hostWork*/, Index /*hostBytes*/, int *info) {
  require(type == tauType);
  geqrf(handle, m, n, {a, type}, lda, {tau, type}, {work, Element::UInt8}, bytes, info);
}

} // namespace

// clang-format off
EXPORT(solverDnCreate, create<Handle>)
EXPORT(solverDnDestroy, destroy<Handle>)
EXPORT(solverDnSetStream, setStream<Handle>)
EXPORT(solverDnGetStream, getStream<Handle>)
EXPORT(solverDnCreateParams, create<Settings>)
EXPORT(solverDnDestroyParams, destroy<Settings>)
EXPORT(solverDnSetAdvOptions, ignoreSetting<Settings>)
FOR_ALL(EXPORT_SIZED, solverDn, potrf, potrf)
FOR_ALL(EXPORT_SIZED, solverDn, potri, potri)
FOR_ALL(EXPORT, solverDn, potrfBatched, potrfBatched)
FOR_ALL(EXPORT, solverDn, potrs, potrs)
FOR_ALL(EXPORT, solverDn, potrsBatched, potrs)
FOR_ALL(EXPORT_SIZED, solverDn, getrf, getrf)
FOR_ALL(EXPORT, solverDn, getrs, getrs)
FOR_ALL(EXPORT_SIZED, solverDn, geqrf, geqrf)
FOR_REAL(EXPORT_SIZED, solverDn, orgqr, orgqr) FOR_COMPLEX(EXPORT_SIZED, solverDn, ungqr, orgqr)
FOR_REAL(EXPORT_SIZED, solverDn, ormqr, ormqr) FOR_COMPLEX(EXPORT_SIZED, solverDn, unmqr, ormqr)
EXPORT_SIZED(solverDnXpotrf, potrfWide)
EXPORT(solverDnXpotrs, potrsWide)
EXPORT_SIZED(solverDnXgetrf, getrfWide)
EXPORT(solverDnXgetrs, getrsWide)
EXPORT_SIZED(solverDnXgeqrf, geqrfWide)
// clang-format on

} // namespace hipshift::emulator::libraries::solver
