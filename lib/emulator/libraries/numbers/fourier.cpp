#include "lib/emulator/libraries/numbers/fourier.h"

#include <numeric>
#include <unsupported/Eigen/FFT>

namespace hipshift::emulator::libraries {
namespace {

using Values = std::vector<std::complex<double>>;

/// Calls `visit` with the start of each line along the last dimension, and its number.
template <class Visit>
void forEachLine(const std::vector<Index> &lengths, const Signal &signal, Visit visit) {
  const Index lines = std::reduce(lengths.begin(), lengths.end() - 1, Index{1}, std::multiplies());
  for (Index line = 0; line < lines; ++line) {
    Index start = 0;
    Index rest = line;
    for (std::size_t dimension = lengths.size() - 1; dimension-- > 0; rest /= lengths[dimension])
      start += rest % lengths[dimension] * signal.strides[dimension];
    visit(signal.data + start, line);
  }
}

void transformLine(Values &line, bool isForward) {
  thread_local Eigen::FFT<double> engine({}, Eigen::FFT<double>::Unscaled);
  thread_local Values result;
  if (line.size() == 1)
    return;
  result.resize(line.size());
  if (isForward)
    engine.fwd(result.data(), line.data(), std::ssize(line));
  else
    engine.inv(result.data(), line.data(), std::ssize(line));
  line.swap(result);
}

/// Along every dimension but the last, of which `width` values are kept.
void transformOuter(Values &values, const std::vector<Index> &lengths, Index width, bool isForward) {
  Index stride = width;
  for (std::size_t dimension = lengths.size() - 1; dimension-- > 0; stride *= lengths[dimension]) {
    const Index length = lengths[dimension];
    Values line(length);
    for (Index number = 0; number < std::ssize(values) / length; ++number) {
      const Index start = number / stride * stride * length + number % stride;
      for (Index at = 0; at < length; ++at)
        line[at] = values[start + at * stride];
      transformLine(line, isForward);
      for (Index at = 0; at < length; ++at)
        values[start + at * stride] = line[at];
    }
  }
}

} // namespace

void transform(const std::vector<Index> &lengths, const Signal &from, const Signal &to, bool isForward) {
  const Index length = lengths.back();
  const bool isFromReal = !isComplex(from.data.type);
  const bool isToReal = !isComplex(to.data.type);
  const Index width = isFromReal || isToReal ? length / 2 + 1 : length;
  Values values;
  Values line(length);
  forEachLine(lengths, from, [&](const Data &start, Index) {
    for (Index at = 0; at < (isToReal ? width : length); ++at) {
      const Number value = start.get(at * from.strides.back());
      line[at] = {value.real, value.imaginary};
    }
    if (!isToReal)
      transformLine(line, isForward);
    values.insert(values.end(), line.begin(), line.begin() + width);
  });
  transformOuter(values, lengths, width, isForward);
  forEachLine(lengths, to, [&](const Data &start, Index number) {
    for (Index at = 0; at < length; ++at)
      line[at] = at < width ? values[number * width + at] : std::conj(line[length - at]);
    if (isToReal)
      transformLine(line, false);
    for (Index at = 0; at < (isFromReal ? width : length); ++at)
      start.set(at * to.strides.back(), {line[at].real(), line[at].imag()});
  });
}

} // namespace hipshift::emulator::libraries
