#include "lib/emulator/libraries/numbers/openblas.h"

#include "lib/emulator/libraries/numbers/services.h"

#include <algorithm>
#include <array>
#include <dlfcn.h>
#include <fmt/format.h>
#include <ranges>
#include <utility>

namespace hipshift::emulator::libraries {
namespace {

constexpr std::size_t mostFortranArguments = 24;

/// Loaded apart from the program, which may have a BLAS of its own.
void *openBlasFunction(const std::string &name) {
  static void *const library = [] {
    void *loaded = ::dlopen("libopenblas.so.0", RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (loaded == nullptr)
      lack(fmt::format("the maths libraries without OpenBLAS: {}", ::dlerror()));
    // The order of sums, and so their rounding, would follow the number of cores.
    reinterpret_cast<void (*)(int)>(::dlsym(loaded, "openblas_set_num_threads"))(1);
    return loaded;
  }();
  void *function = ::dlsym(library, name.c_str());
  if (function == nullptr)
    lack(name + ", which this OpenBLAS lacks");
  return function;
}

template <std::size_t... each>
void callWith(void *function, const std::array<void *, mostFortranArguments> &words,
              std::index_sequence<each...> /*indices*/) {
  reinterpret_cast<void (*)(decltype((void)each, static_cast<void *>(nullptr))...)>(function)(words[each]...);
}

Data pivotsInOrder(Index count) {
  Data pivots = Data::made(Element::Int32, count);
  for (Index row = 0; row < count; ++row)
    pivots.setWhole(row, row + 1);
  return pivots;
}

} // namespace

void fortran(Element type, std::string_view routine, const std::vector<FortranArgument> &arguments) {
  if (const std::size_t space = routine.find(' '); space != std::string_view::npos)
    routine = isComplex(type) ? routine.substr(space + 1) : routine.substr(0, space);
  // After its arguments Fortran takes the length of each character, and ignores what is left over.
  std::array<void *, mostFortranArguments> words{};
  words.fill(reinterpret_cast<void *>(1)); // NOLINT(performance-no-int-to-ptr)
  std::array<int, mostFortranArguments> values{};
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    words.at(at) = &values.at(at);
    if (const Data *data = std::get_if<Data>(&arguments[at]))
      words[at] = data->start;
    else if (const char *letter = std::get_if<char>(&arguments[at]))
      values[at] = static_cast<unsigned char>(*letter);
    else if (const Index whole = std::get<Index>(arguments[at]); std::in_range<int>(whole))
      values[at] = static_cast<int>(whole);
    else
      lack("dimensions above 2^31 - 1");
  }
  const char letter = "sdcz"[static_cast<int>(type) - static_cast<int>(Element::Float)];
  callWith(openBlasFunction(fmt::format("{}{}_", letter, routine)), words,
           std::make_index_sequence<mostFortranArguments>());
}

Data product(const Operated &a, const Operated &b, Index m, Index n, Index k) {
  const Element given = a.data.type;
  const Element type = isStandard(given) ? given : given >= Element::Half ? Element::Float : Element::Double;
  const auto widened = [type](const Operated &matrix, Shape shape) {
    // hipBLASLt allows columns that overlap, and BLAS does not.
    return matrix.data.type == type && shape.step >= shape.rows
               ? matrix
               : Operated{matrix.data.packed(shape, type), shape.rows, matrix.operation};
  };
  Data result = Data::made(type, m * n);
  if (m == 0 || n == 0 || k == 0)
    return result;
  const Operated left = widened(a, a.shape(m, k));
  const Operated right = widened(b, b.shape(k, n));
  const Data one = Data::made(type, 2);
  one.set(0, {1});
  fortran(type, "gemm",
          {a.operation, b.operation, m, n, k, one, left.data, left.step, right.data, right.step, one + 1,
           result, m});
  return result;
}

Index factorLu(const Data &a, Shape shape, const Data &pivots, bool byModulus) {
  const Index count = std::min(shape.rows, shape.columns);
  if (pivots.start != nullptr && !(byModulus && isComplex(a.type))) {
    const Data found = Data::made(Element::Int32, count + 1);
    fortran(a.type, "getrf", {shape.rows, shape.columns, a, shape.step, found, found + count});
    pivots.unpack(found, {count});
    return found.whole(count);
  }
  Index firstZero = 0;
  const Data factor = Data::made(a.type, 1);
  for (Index step = 0; step < count; ++step) {
    const Data corner = a + step * (shape.step + 1);
    const Index below = shape.rows - step - 1;
    if (pivots.start != nullptr) {
      const Index best = std::ranges::max(std::views::iota(Index{0}, below + 1), {},
                                          [&](Index row) { return corner.get(row).magnitude(); });
      pivots.setWhole(step, step + best + 1);
      fortran(a.type, "swap", {shape.columns, a + step, shape.step, a + step + best, shape.step});
    }
    if (corner.get() == Number{} && firstZero == 0)
      firstZero = step + 1;
    if (corner.get() == Number{} && pivots.start != nullptr)
      continue;
    factor.set(0, Number{1} / corner.get());
    fortran(a.type, "scal", {below, factor, corner + 1, 1});
    factor.set(0, {-1});
    fortran(a.type, "ger geru",
            {below, shape.columns - step - 1, factor, corner + 1, 1, corner + shape.step, shape.step,
             corner + shape.step + 1, shape.step});
  }
  return firstZero;
}

void solveLu(char operation, const Data &a, Shape square, const Data &pivots, const Data &b, Shape sides) {
  const Index n = square.rows;
  const Data rows = pivots.start != nullptr ? pivots.packed({n}, Element::Int32) : pivotsInOrder(n);
  for (Index row = 0; row < n; ++row)
    if (rows.whole(row) < 1 || rows.whole(row) > n)
      fault(fmt::format("pivot {} is {}, in a matrix of {} rows", row, rows.whole(row), n));
  fortran(a.type, "getrs",
          {operation, n, sides.columns, a, square.step, rows, b, sides.step, Data::made(Element::Int32, 1)});
}

} // namespace hipshift::emulator::libraries
