// BLAS's level 1. It is done element by element, so that the typed and the mixed forms are the same routine.

#include "lib/emulator/libraries/blas/blas.h"

namespace hipshift::emulator::libraries {
namespace {

/// Here a negative length is none, and an increment may be 0.
struct Line {
  Array data;
  Index length;
  Index increment;

  [[nodiscard]] Number get(Index element) const { return data.get(placeOf(element, length, increment)); }
  void set(Index element, Number value) const { data.set(placeOf(element, length, increment), value); }
  [[nodiscard]] Operand read(const char *name) const {
    return in(name, data, Shape::line(length, increment));
  }
  [[nodiscard]] Operand written(const char *name) const {
    return out(name, data, Shape::line(length, increment));
  }
};

/// For the routines to which an increment below 1 makes a vector empty.
Line forwards(const Array &data, Index length, Index increment) {
  return {data, increment > 0 ? length : 0, increment};
}

template <class Step>
void forEachElement(Blas handle, Index length, std::vector<Operand> operands, const Step &step) {
  if (length > 0)
    submit(handle->stream, std::move(operands), [length, step](Index) {
      for (Index element = 0; element < length; ++element)
        step(element);
    });
}

template <class Reduce>
void reduce(Blas handle, std::vector<Operand> operands, const Array &result, const Reduce &reduction) {
  submitForResults(*handle, std::move(operands), {out("the result", result, {1})},
                   [=] { result.set(0, reduction()); });
}

void axpy(Blas handle, Index n, const Factor &alpha, const Array &xs, Index incx, const Array &ys,
          Index incy) {
  const Line x{xs, n, incx};
  const Line y{ys, n, incy};
  forEachElement(handle, alpha.isZero() ? 0 : n, {alpha, x.read("x"), y.written("y")},
                 [=](Index at) { y.set(at, alpha.get() * x.get(at) + y.get(at)); });
}

void scal(Blas handle, Index n, const Factor &alpha, const Array &xs, Index incx) {
  const Line x = forwards(xs, n, incx);
  forEachElement(handle, x.length, {alpha, x.written("x")},
                 [=](Index at) { x.set(at, alpha.get() * x.get(at)); });
}

/// Programs also use these two for integers, so no bit may change.
template <bool swaps>
void move(Blas handle, Index n, const Array &x, Index incx, const Array &y, Index incy) {
  if (n > 0)
    compute(*handle,
            {n, Operand{"x", x, Shape::line(n, incx), swaps}, incx, out("y", y, Shape::line(n, incy)), incy});
}

void rot(Blas handle, Index n, const Array &xs, Index incx, const Array &ys, Index incy, const Factor &cosine,
         const Factor &sine) {
  const Line x{xs, n, incx};
  const Line y{ys, n, incy};
  forEachElement(handle, n, {cosine, sine, x.written("x"), y.written("y")}, [=](Index at) {
    const Number first = x.get(at);
    x.set(at, cosine.get() * first + sine.get() * y.get(at));
    y.set(at, cosine.get() * y.get(at) - sine.get().conjugated() * first);
  });
}

constexpr Index rotationFields = 5;

void rotm(Blas handle, Index n, const Array &x, Index incx, const Array &y, Index incy,
          const Array &rotation) {
  if (n > 0)
    compute(*handle,
            {n, out("x", x, Shape::line(n, incx)), incx, out("y", y, Shape::line(n, incy)), incy,
             in("the rotation", Factor(rotation, areNumbersOnDevice(), rotationFields), {rotationFields})});
}

void rotg(Blas handle, const Array &a, const Array &b, const Array &cosine, const Array &sine) {
  submitForResults(*handle, {},
                   {out("a", a, {1}), out("b", b, {1}), out("c", cosine, {1}), out("s", sine, {1})},
                   [=] { fortran(a.type, "rotg", {a, b, cosine, sine}); });
}

void rotmg(Blas handle, const Array &d1, const Array &d2, const Array &x1, const Array &y1,
           const Array &rotation) {
  submitForResults(*handle, {},
                   {out("d1", d1, {1}), out("d2", d2, {1}), out("x1", x1, {1}), in("y1", y1, {1}),
                    out("the rotation", rotation, {rotationFields})},
                   [=] { fortran(d1.type, "rotmg", {d1, d2, x1, y1, rotation}); });
}

template <bool conjugates>
void dot(Blas handle, Index n, const Array &xs, Index incx, const Array &ys, Index incy,
         const Array &result) {
  const Line x{xs, n, incx};
  const Line y{ys, n, incy};
  reduce(handle, {x.read("x"), y.read("y")}, result, [=] {
    Number sum;
    for (Index at = 0; at < n; ++at)
      sum = sum + x.get(at).conjugated(conjugates) * y.get(at);
    return sum;
  });
}

double roughMagnitude(Number value) { return std::abs(value.real) + std::abs(value.imaginary); }

void asum(Blas handle, Index n, const Array &xs, Index incx, const Array &result) {
  const Line x = forwards(xs, n, incx);
  reduce(handle, {x.read("x")}, result, [=] {
    double sum = 0;
    for (Index at = 0; at < x.length; ++at)
      sum += roughMagnitude(x.get(at));
    return Number{sum};
  });
}

void nrm2(Blas handle, Index n, const Array &xs, Index incx, const Array &result) {
  const Line x = forwards(xs, n, incx);
  reduce(handle, {x.read("x")}, result, [=] {
    // Wide enough that no square overflows.
    long double sum = 0;
    for (Index at = 0; at < x.length; ++at)
      for (const long double part : {x.get(at).real, x.get(at).imaginary})
        sum += part * part;
    return Number{static_cast<double>(std::sqrt(sum))};
  });
}

template <class Beats> void extreme(Blas handle, Index n, const Array &xs, Index incx, const Array &result) {
  const Line x = forwards(xs, n, incx);
  reduce(handle, {x.read("x")}, result, [=] {
    Index best = 0;
    for (Index at = 1; at < x.length; ++at)
      best = Beats()(roughMagnitude(x.get(at)), roughMagnitude(x.get(best))) ? at : best;
    return Number{x.length > 0 ? static_cast<double>(best + 1) : 0};
  });
}

void axpyMixed(Blas handle, Index n, const void *alpha, DataType alphaType, const void *x, DataType xType,
               Index incx, void *y, DataType yType, Index incy, DataType /*execution*/) {
  require(xType == yType, Why::NotSupported);
  axpy(handle, n, Array(alpha, alphaType), {x, xType}, incx, {y, yType}, incy);
}

void scalMixed(Blas handle, Index n, const void *alpha, DataType alphaType, void *x, DataType xType,
               Index incx, DataType /*execution*/) {
  scal(handle, n, Array(alpha, alphaType), {x, xType}, incx);
}

void rotMixed(Blas handle, Index n, void *x, DataType xType, Index incx, void *y, DataType yType, Index incy,
              const void *cosine, const void *sine, DataType type, DataType /*execution*/) {
  rot(handle, n, {x, xType}, incx, {y, yType}, incy, Array(cosine, realPartOf(elementOf(type))),
      Array(sine, type));
}

template <bool conjugates>
void dotMixed(Blas handle, Index n, const void *x, DataType xType, Index incx, const void *y, DataType yType,
              Index incy, void *result, DataType resultType, DataType /*execution*/) {
  require(xType == yType && xType == resultType, Why::NotSupported);
  dot<conjugates>(handle, n, {x, xType}, incx, {y, yType}, incy, {result, resultType});
}

void nrm2Mixed(Blas handle, Index n, const void *x, DataType xType, Index incx, void *result,
               DataType resultType, DataType /*execution*/) {
  nrm2(handle, n, {x, xType}, incx, {result, resultType});
}

} // namespace

// clang-format off
FOR_ALL(EXPORT_WIDTHS, blas, axpy, axpy)
FOR_ALL(EXPORT_WIDTHS, blas, scal, scal) EXPORT_WIDTHS(blasCsscal, scal) EXPORT_WIDTHS(blasZdscal, scal)
FOR_ALL(EXPORT_WIDTHS, blas, copy, move<false>)
FOR_ALL(EXPORT_WIDTHS, blas, swap, move<true>)
FOR_ALL(EXPORT_WIDTHS, blas, rot, rot) EXPORT_WIDTHS(blasCsrot, rot) EXPORT_WIDTHS(blasZdrot, rot)
FOR_REAL(EXPORT_WIDTHS, blas, rotm, rotm)
FOR_ALL(EXPORT, blas, rotg, rotg)
FOR_REAL(EXPORT, blas, rotmg, rotmg)
FOR_REAL(EXPORT_WIDTHS, blas, dot, dot<false>)
FOR_COMPLEX(EXPORT_WIDTHS, blas, dotu, dot<false>)
FOR_COMPLEX(EXPORT_WIDTHS, blas, dotc, dot<true>)
FOR_REAL(EXPORT_WIDTHS, blas, asum, asum) EXPORT_WIDTHS(blasScasum, asum) EXPORT_WIDTHS(blasDzasum, asum)
FOR_REAL(EXPORT_WIDTHS, blas, nrm2, nrm2) EXPORT_WIDTHS(blasScnrm2, nrm2) EXPORT_WIDTHS(blasDznrm2, nrm2)
#define EXTREMES(type) \
  EXPORT_WIDTHS(blasI##type##amax, extreme<std::greater<>>) EXPORT_WIDTHS(blasI##type##amin, extreme<std::less<>>)
EXTREMES(s) EXTREMES(d) EXTREMES(c) EXTREMES(z)
EXPORT_WIDTHS(blasAxpyEx, axpyMixed)
EXPORT_WIDTHS(blasScalEx, scalMixed)
EXPORT_WIDTHS(blasRotEx, rotMixed)
EXPORT_WIDTHS(blasDotEx, dotMixed<false>)
EXPORT_WIDTHS(blasDotcEx, dotMixed<true>)
EXPORT_WIDTHS(blasNrm2Ex, nrm2Mixed)
// clang-format on

} // namespace hipshift::emulator::libraries
