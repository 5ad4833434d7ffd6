// Singular values and the eigenvalues of symmetric matrices. Jacobi's methods give LAPACK's results too.

#include "lib/emulator/libraries/solver/solver.h"

namespace hipshift::emulator::libraries::solver {
namespace {

using Mode = LIB(solverEigMode_t);

bool wantsVectors(Mode mode) {
  require(mode == CONSTANT(SOLVER_EIG_MODE_VECTOR) || mode == CONSTANT(SOLVER_EIG_MODE_NOVECTOR),
          Why::InvalidEnum);
  return mode == CONSTANT(SOLVER_EIG_MODE_VECTOR);
}

/// Adds the work areas and info, with which these routines end.
void callWithRoom(Element type, std::string_view routine, std::vector<FortranArgument> arguments, Index size,
                  const Data &info) {
  const Index room = 70 * (size + 1);
  arguments.insert(arguments.end(), {Data::made(type, room), room});
  if (isComplex(type))
    arguments.emplace_back(Data::made(realPartOf(type), room));
  arguments.emplace_back(info);
  fortran(type, routine, arguments);
}

void gesvd(Solver handle, char left, char right, Index m, Index n, const Array &a, Index lda,
           const Array &values, const Array &u, Index ldu, const Array &vt, Index ldvt, const Array &work,
           Index room, const void * /*unconverged*/, const Array &info) {
  constexpr std::string_view jobs = "ASON";
  require(jobs.find(left) < jobs.size() && jobs.find(right) < jobs.size() && (left != 'O' || right != 'O'));
  requireOnNvidia(m >= n);
  const Index rank = std::min(m, n);
  const Shape shapeU = left == 'A' || left == 'S' ? matrix(m, left == 'A' ? m : rank, ldu) : Shape{0, 0, 1};
  const Shape shapeV =
      right == 'A' || right == 'S' ? matrix(right == 'A' ? n : rank, n, ldvt) : Shape{0, 0, 1};
  submit(handle->stream,
         {out("A", a, matrix(m, n, lda)), out("S", values, {rank}), out("U", u, shapeU),
          out("VT", vt, shapeV), workArea(work, room), infoAt(info)},
         [=](Index) {
           callWithRoom(a.type, "gesvd", {left, right, m, n, a, lda, values, u, shapeU.step, vt, shapeV.step},
                        m + n, info);
         });
}

/// Unlike gesvd, it gives V and not its transpose.
void gesvdj(Solver handle, Mode mode, int isEconomical, Index m, Index n, const Array &as, Index lda,
            const Array &allValues, const Array &us, Index ldu, const Array &vs, Index ldv, const Array &work,
            Index room, const Array &info, const Held<Settings> & /*settings*/, Index members = 1) {
  const Index rank = std::min(m, n);
  const char job = !wantsVectors(mode) ? 'N' : isEconomical != 0 ? 'S' : 'A';
  const Shape shapeU = job == 'N' ? Shape{0, 0, 1} : matrix(m, job == 'A' ? m : rank, ldu);
  const Shape shapeV = job == 'N' ? Shape{0, 0, 1} : matrix(n, job == 'A' ? n : rank, ldv);
  const Data a = as.every(lda * n);
  const Data values = allValues.every(rank);
  const Data u = us.every(ldu * m);
  const Data v = vs.every(ldv * n);
  const auto decompose = [=](Index member) {
    const Operated transposed{Data::made(a.type, n * n), std::max<Index>(n, 1), 'C'};
    callWithRoom(a.type, "gesvd",
                 {job, job, m, n, a[member], lda, values[member], u[member], shapeU.step, transposed.data,
                  transposed.step},
                 m + n, info + member);
    for (Index column = 0; column < shapeV.columns; ++column)
      for (Index row = 0; row < n; ++row)
        v[member].set(column * ldv + row, transposed.get(row, column));
  };
  submit(handle->stream,
         {out("A", a, matrix(m, n, lda)), out("S", values, {rank}), out("U", u, shapeU), out("V", v, shapeV),
          workArea(work, room), infoAt(info)},
         decompose, members);
}

void gesvdjBatched(Solver handle, Mode mode, auto... rest) { gesvdj(handle, mode, 0, rest...); }

void syevd(Solver handle, Mode mode, Fill fill, Index n, const Array &as, Index lda, const Array &allValues,
           const Array &work, Index room, const Array &info, const void * /*settings*/ = nullptr,
           Index members = 1) {
  const Data a = as.every(lda * n);
  const Data values = allValues.every(n);
  submit(
      handle->stream,
      {out("A", a, matrix(n, n, lda)), out("W", values, {n}), workArea(work, room), infoAt(info)},
      [=, job = wantsVectors(mode) ? 'V' : 'N', half = halfOf(fill)](Index member) {
        callWithRoom(a.type, "syev heev", {job, half, n, a[member], lda, values[member]}, n, info + member);
      },
      members);
}

void sygvd(Solver handle, LIB(solverEigType_t) kind, Mode mode, Fill fill, Index n, const Array &a, Index lda,
           const Array &b, Index ldb, const Array &values, const Array &work, Index room, const Array &info,
           const void * /*settings*/ = nullptr) {
  const Index problem = kind - CONSTANT(SOLVER_EIG_TYPE_1) + 1;
  require(problem >= 1 && problem <= 3, Why::InvalidEnum);
  submit(handle->stream,
         {out("A", a, matrix(n, n, lda)), out("B", b, matrix(n, n, ldb)), out("W", values, {n}),
          workArea(work, room), infoAt(info)},
         [=, job = wantsVectors(mode) ? 'V' : 'N', half = halfOf(fill)](Index) {
           callWithRoom(a.type, "sygv hegv", {problem, job, half, n, a, lda, b, ldb, values}, n, info);
         });
}

/// There were no sweeps, and so nothing is left over.
void giveNone(Solver /*handle*/, const Held<Settings> & /*settings*/, auto *figure) { give(figure, 0); }

} // namespace

// clang-format off
FOR_ALL(EXPORT_SIZED, solverDn, gesvd, gesvd)
FOR_ALL(EXPORT_SIZED, solverDn, gesvdj, gesvdj)
FOR_ALL(EXPORT_SIZED, solverDn, gesvdjBatched, gesvdjBatched)
#define EXPORT_SYMMETRIC(end, routine) \
  FOR_REAL(EXPORT_SIZED, solverDn, sy##end, routine) FOR_COMPLEX(EXPORT_SIZED, solverDn, he##end, routine)
EXPORT_SYMMETRIC(evd, syevd) EXPORT_SYMMETRIC(evj, syevd) EXPORT_SYMMETRIC(evjBatched, syevd)
EXPORT_SYMMETRIC(gvd, sygvd) EXPORT_SYMMETRIC(gvj, sygvd)
#define EXPORT_SETTINGS(Kind, kind) \
  EXPORT(solverDnCreate##Kind##Info, create<Settings>) EXPORT(solverDnDestroy##Kind##Info, destroy<Settings>) \
  EXPORT(solverDnX##kind##SetTolerance, ignoreSetting<Settings>) EXPORT(solverDnX##kind##SetMaxSweeps, ignoreSetting<Settings>) \
  EXPORT(solverDnX##kind##SetSortEig, ignoreSetting<Settings>) \
  EXPORT(solverDnX##kind##GetSweeps, giveNone) EXPORT(solverDnX##kind##GetResidual, giveNone)
EXPORT_SETTINGS(Syevj, syevj)
EXPORT_SETTINGS(Gesvdj, gesvdj)
// clang-format on

} // namespace hipshift::emulator::libraries::solver
