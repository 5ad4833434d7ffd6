#include "lib/emulator/libraries/lt/descriptions.h"

#include <numbers>

namespace hipshift::emulator::libraries::lt {
namespace {

/// An epilogue is a set of these, for both vendors.
enum Step : unsigned {
  Relu = 2,
  Bias = 4,
  ReluGradient = 8,
  BiasGradient = 16,
  Gelu = 32,
  GeluGradient = 64,
  Aux = 128,
  GradientOfA = 256,
  GradientOfB = 512,
  Unknown = ~1023U
};

/// cuBLAS's own handle holds one of cuBLASLt's. hipBLAS's does not.
void checkHandle(const void *handle) {
  if (isRocm || !std::dynamic_pointer_cast<BlasHandle>(findObject(handle)))
    Held<Handle>{handle};
}

/// A matrix with its layout, after an operation.
struct Laid {
  Operated matrix;
  Index rows;
  Index columns;
  Index members;

  Laid(const void *start, const Held<Layout> &layout, Operation operation = CONSTANT(BLAS_OP_N))
      : matrix{Array(start, layout->type).every(layout->stride), layout->step, letterOf(operation)},
        rows(static_cast<Index>(layout->rows)), columns(static_cast<Index>(layout->columns)),
        members(layout->members) {
    if (matrix.operation != 'N')
      std::swap(rows, columns);
    if (layout->order != CONSTANT(BLASLT_ORDER_COL) &&
        (layout->order != CONSTANT(BLASLT_ORDER_ROW) || matrix.operation == 'C'))
      lack("matrices in tiles, or conjugated and in rows");
    if (layout->order == CONSTANT(BLASLT_ORDER_ROW))
      matrix.operation = matrix.operation == 'N' ? 'T' : 'N';
  }

  [[nodiscard]] Element type() const { return matrix.data.type; }
  [[nodiscard]] Shape shape() const { return matrix.shape(rows, columns); }
  [[nodiscard]] Index place(Index row, Index column) const {
    return matrix.operation == 'N' ? column * matrix.step + row : row * matrix.step + column;
  }
  [[nodiscard]] Operated member(Index number) const {
    return {matrix.data[number], matrix.step, matrix.operation};
  }
};

double gelu(double x, bool wantsSlope) {
  constexpr double cubic = 0.044715;
  const double scale = std::sqrt(2 / std::numbers::pi);
  const double bend = std::tanh(scale * (x + cubic * x * x * x));
  return wantsSlope ? (1 + bend) / 2 + x / 2 * (1 - bend * bend) * scale * (1 + 3 * cubic * x * x)
                    : x * (1 + bend) / 2;
}

class Matmul {
public:
  Matmul(const Description &given, Laid a, Laid b, Laid c, Laid d)
      : given_(given), a_(std::move(a)), b_(std::move(b)), c_(std::move(c)), d_(std::move(d)),
        bias_(Array(given.bias, typeOr(given.biasType)).every(given.biasStride)),
        aux_(Array(given.aux, typeOr(given.auxType)).every(given.auxStride)) {
    if (has(Unknown | ReluGradient) || (has(Relu) && has(Aux)) || given.pointerMode > 1)
      lack("this epilogue or pointer mode of a matmul");
    if (isRocm && given_.auxStep == 0)
      given_.auxStep = d_.rows;
    checkShapes();
    checkTypes();
  }

  void submitWith(Stream stream, const Factor &alpha, const Factor &beta) const {
    require(hasBias() ? bias_.start != nullptr : isRocm || bias_.start == nullptr);
    require(!has(Aux) || (aux_.start != nullptr && given_.auxStep >= d_.rows));
    requireOnRocm(c_.matrix.data.start != nullptr);
    const Shape biasShape{!hasBias() ? 0 : has(GradientOfB) ? d_.columns : d_.rows};
    submit(
        stream,
        {alpha,
         beta,
         in("A", a_.matrix.data, a_.shape()),
         in("B", b_.matrix.data, b_.shape()),
         in("C", c_.matrix.data, beta.needs(c_.shape())),
         out("D", d_.matrix.data, d_.shape()),
         {"the bias", bias_, biasShape, !has(Bias)},
         {"the epilogue's matrix",
          aux_,
          {has(Aux) ? d_.rows : 0, d_.columns, given_.auxStep},
          !has(GeluGradient)}},
        [self = *this, alpha, beta](Index member) { self.run(member, alpha, beta); }, d_.members);
  }

private:
  [[nodiscard]] bool has(unsigned steps) const { return (given_.epilogue & steps) != 0; }
  [[nodiscard]] bool hasBias() const { return has(Bias | BiasGradient | GradientOfA | GradientOfB); }
  [[nodiscard]] Element typeOr(int type) const {
    return type < 0 ? d_.type() : elementOf(static_cast<DataType>(type));
  }

  void checkShapes() {
    require(d_.members > 0 && a_.members == d_.members && b_.members == d_.members &&
            c_.members == d_.members);
    // hipBLASLt takes the sizes from D and A, and compares nothing.
    requireOnNvidia(a_.rows == d_.rows && b_.columns == d_.columns && a_.columns == b_.rows &&
                    std::tie(c_.rows, c_.columns) == std::tie(d_.rows, d_.columns));
    a_.rows = c_.rows = d_.rows;
    b_.columns = c_.columns = d_.columns;
    b_.rows = a_.columns;
    for (const Laid *laid : {&a_, &b_, &c_, &d_})
      requireOnNvidia(laid->shape().step >= laid->shape().rows);
  }

  void checkTypes() const {
    using enum Element;
    const Element sums = elementOf(given_.compute, a_.type());
    const bool isNarrow = a_.type() == Half || a_.type() == BFloat16;
    const bool isIntegral = a_.type() == Int8;
    require(a_.type() == b_.type() && c_.type() == d_.type() &&
                (d_.type() == sums || d_.type() == a_.type()) &&
                (sums == a_.type() || (isNarrow && sums == Float) ||
                 (isIntegral && (sums == Int32 || (sums == Float && !isRocm)))),
            Why::NotSupported);
    requireOnRocm(!isComplex(sums), Why::NotSupported);
  }

  void run(Index member, const Factor &alpha, const Factor &beta) const {
    const Index m = d_.rows;
    const Operated a = a_.member(member);
    const Operated b = b_.member(member);
    const Data sums = product(a, b, m, d_.columns, a_.columns);
    const Data c = c_.matrix.data[member];
    const Data d = d_.matrix.data[member];
    const Data bias = bias_[member];
    const Data aux = aux_[member];
    std::vector<Number> gradient(has(GradientOfB) ? d_.columns : m);
    for (Index column = 0; column < d_.columns; ++column)
      for (Index row = 0; row < m; ++row) {
        Number value = alpha.times(sums, column * m + row) + beta.times(c, c_.place(row, column));
        value = has(Bias) ? value + bias.get(row) : value;
        if (has(GeluGradient))
          value.real *= gelu(aux.get(column * given_.auxStep + row).real, true);
        else if (has(Aux))
          aux.set(column * given_.auxStep + row, value);
        value.real = has(Relu) ? std::max(value.real, 0.0) : has(Gelu) ? gelu(value.real, false) : value.real;
        d.set(d_.place(row, column), value);
        if (has(BiasGradient))
          gradient[row] = gradient[row] + value;
      }
    for (Index at = 0; at < std::ssize(gradient) && hasBias() && !has(Bias); ++at) {
      for (Index inner = 0; inner < a_.columns && !has(BiasGradient); ++inner)
        gradient[at] = gradient[at] + (has(GradientOfA) ? a.get(at, inner) : b.get(inner, at));
      bias.set(at, gradient[at]);
    }
  }

  Description given_;
  Laid a_;
  Laid b_;
  Laid c_;
  Laid d_;
  Data bias_;
  Data aux_;
};

using LayoutOf = const Held<Layout> &;

Factor factorOf(const Description &description, const void *value) {
  return {Array(value, description.scaleType), description.pointerMode == 1};
}

void matmul(const void *handle, const Held<Description> &given, const void *alpha, const void *a,
            LayoutOf layoutA, const void *b, LayoutOf layoutB, const void *beta, const void *c,
            LayoutOf layoutC, void *d, LayoutOf layoutD, const void * /*algorithm*/, void *workspace,
            std::size_t workspaceBytes, Stream stream) {
  checkHandle(handle);
  requireOnRocm(workspace != nullptr || workspaceBytes == 0);
  Matmul(*given, {a, layoutA, given->opA}, {b, layoutB, given->opB}, {c, layoutC}, {d, layoutD})
      .submitWith(stream, factorOf(*given, alpha), factorOf(*given, beta));
}

/// There is one algorithm, which needs no workspace.
void search(const void *handle, const Held<Description> &given, LayoutOf a, LayoutOf b, LayoutOf c,
            LayoutOf d, const Held<Preference> & /*preference*/, int wanted,
            LIB(blasLtMatmulHeuristicResult_t) * results, int *found) {
  checkHandle(handle);
  require(wanted > 0 && results != nullptr);
  give(found, 0);
  [[maybe_unused]] const Matmul checked(*given, {nullptr, a, given->opA}, {nullptr, b, given->opB},
                                        {nullptr, c}, {nullptr, d});
  results[0] = {};
  results[0].wavesCount = 1;
  *found = 1;
}

void transform(const void *handle, const Held<Description> &given, const void *first, const void *as,
               LayoutOf layoutA, const void *second, const void *bs, const void *layoutB, void *cs,
               LayoutOf layoutC, Stream stream) {
  checkHandle(handle);
  const Laid a(as, layoutA, given->opA);
  const Laid b = layoutB != nullptr ? Laid(bs, layoutB, given->opB) : a;
  const Laid c(cs, layoutC);
  const Factor alpha = factorOf(*given, first);
  const Factor beta = second != nullptr ? factorOf(*given, second) : Factor(Data::made(alpha.type, 1), true);
  const auto work = [=](Index member) {
    const Data left = a.matrix.data[member];
    const Data right = b.matrix.data[member];
    const Data result = c.matrix.data[member];
    for (Index column = 0; column < c.columns; ++column)
      for (Index row = 0; row < c.rows; ++row)
        result.set(c.place(row, column),
                   alpha.times(left, a.place(row, column)) + beta.times(right, b.place(row, column)));
  };
  submit(stream,
         {alpha, beta, in("A", a.matrix.data, alpha.needs(a.matrix.shape(c.rows, c.columns))),
          in("B", b.matrix.data, beta.needs(b.matrix.shape(c.rows, c.columns))),
          out("C", c.matrix.data, c.shape())},
         work, c.members);
}

} // namespace

// clang-format off
EXPORT(blasLtMatmul, matmul)
EXPORT(blasLtMatmulAlgoGetHeuristic, search)
EXPORT(blasLtMatrixTransform, transform)
// clang-format on

} // namespace hipshift::emulator::libraries::lt
