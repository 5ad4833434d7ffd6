// The arithmetic is that of Hopper's tensor cores, which PTX leaves open.

#include "lib/emulator/isa/ptx/host/matrix_product.h"

#include "lib/emulator/isa/ptx/host/small_floats.h"
#include "lib/emulator/stop.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

namespace hipshift::emulator::nvidia {
namespace {

using Term = SmallFloat::Unpacked;
using Terms = std::span<const Term>;

constexpr unsigned tileSize = 8;
/// Zeros take no part in choosing the exponent of a sum.
constexpr int exponentOfZero = -400;

std::uint64_t bitsAt(std::span<const std::uint32_t> words, unsigned index, Element element) {
  const unsigned first = index * bitsOf(element);
  if (element == Element::Double)
    return words[first / 32] | std::uint64_t{words[first / 32 + 1]} << 32;
  return words[first / 32] >> first % 32 & llvm::maskTrailingOnes<std::uint32_t>(bitsOf(element));
}

Term termOf(std::uint64_t bits, Element element) {
  const auto unpacked = [](const SmallFloat &format, std::uint32_t pattern) {
    const Term term = format.unpack(pattern);
    return term.value == 0 ? Term{term.value, exponentOfZero} : term;
  };
  switch (element) {
  case Element::Half:
    return unpacked(halfFloat, bits);
  case Element::Brain:
    return unpacked(brainFloat, bits);
  case Element::Tensor:
    return unpacked(tensorFloat, bits >> 13);
  case Element::Single:
    return unpacked(singleFloat, bits);
  case Element::E4M3:
  case Element::E5M2:
    return unpacked(halfFloat, halfFloat.pack((element == Element::E4M3 ? e4m3 : e5m2).unpack(bits).value,
                                              SmallFloat::Way::Nearest));
  case Element::Double:
    return {std::bit_cast<double>(bits), 0};
  case Element::S4:
  case Element::S8:
  case Element::S32:
    return {static_cast<double>(llvm::SignExtend64(bits, bitsOf(element))), 0};
  default:
    return {static_cast<double>(bits), 0};
  }
}

std::uint32_t packSum(double sum, Element element) {
  return element == Element::Half ? halfFloat.pack(sum, SmallFloat::Way::Nearest)
                                  : singleFloat.pack(sum, SmallFloat::Way::TowardZero);
}

/// The products are exact. They and the addend are cut off 25 bits below the largest exponent among them.
std::uint32_t fusedSum(Terms row, Terms column, Term addend, Element result) {
  constexpr int keptBits = 25;
  int exponent = addend.exponent;
  for (std::size_t k = 0; k < row.size(); ++k)
    exponent = std::max(exponent, row[k].exponent + column[k].exponent);
  const double scale = powerOfTwo(keptBits - exponent);
  // Adding to +0 makes a sum of zeros positive.
  double sum = 0.0 + std::trunc(addend.value * scale);
  for (std::size_t k = 0; k < row.size(); ++k)
    sum += std::trunc(row[k].value * column[k].value * scale);
  return packSum(sum / scale, result);
}

/// Bytes are multiplied as halves, the lower two of each register first, and the addend comes last.
std::uint32_t sumOfBytes(Terms row, Terms column, Term addend, Element result) {
  Term sum{0, exponentOfZero};
  for (const unsigned first : {0, 2}) {
    std::vector<Term> left;
    std::vector<Term> right;
    for (std::size_t k = first; k < row.size(); k += 4) {
      left.insert(left.end(), {row[k], row[k + 1]});
      right.insert(right.end(), {column[k], column[k + 1]});
    }
    sum = termOf(fusedSum(left, right, sum, result), result);
  }
  return (result == Element::Half ? halfFloat : singleFloat)
      .pack(sum.value + addend.value, SmallFloat::Way::Nearest);
}

std::uint64_t sumOf(const MatrixProduct &product, Terms row, Terms column, Term addend) {
  if (product.left == Element::E4M3 || product.left == Element::E5M2)
    return sumOfBytes(row, column, addend, product.result);
  // wmma, whose tiles are the widest, takes tf32 four terms at a time.
  if (product.left == Element::Tensor && product.columnTiles > 1)
    return fusedSum(row.subspan(4), column.subspan(4),
                    termOf(fusedSum(row.first(4), column.first(4), addend, product.result), product.result),
                    product.result);
  if (product.result == Element::Half || product.result == Element::Single)
    return fusedSum(row, column, addend, product.result);
  double sum = addend.value;
  for (std::size_t k = 0; k < row.size(); ++k)
    sum = product.variant == MatrixProduct::Variant::Xor ? sum + std::abs(row[k].value - column[k].value)
                                                         : std::fma(row[k].value, column[k].value, sum);
  if (product.result == Element::Double)
    return std::bit_cast<std::uint64_t>(sum);
  if (product.variant == MatrixProduct::Variant::Saturating)
    sum = std::clamp<double>(sum, INT32_MIN, INT32_MAX);
  return static_cast<std::int64_t>(sum);
}

/// One operand's rows or columns, one after another.
std::vector<Term> linesOf(const Lanes &lanes, const MatrixProduct &product, bool isLeft) {
  const Element element = isLeft ? product.left : product.right;
  const unsigned each = perRegister(element);
  const unsigned registers = (isLeft ? product.rowTiles : product.columnTiles) * product.steps;
  std::vector<Term> terms(std::size_t{registers} * each * lanes.width);
  lanes.forEach([&](unsigned lane) {
    const MatrixRegisters &held = lanes.matrices(lane);
    for (unsigned index = 0; index < registers * each; ++index) {
      const auto [tile, step] = isLeft ? product.ofLeft(index / each) : product.ofRight(index / each);
      const unsigned line = tile * tileSize + lane / 4;
      terms[((line * product.steps + step) * 4 + lane % 4) * each + index % each] =
          termOf(bitsAt(isLeft ? held.left : held.right, index, element), element);
    }
  });
  return terms;
}

} // namespace

void multiplyMatrices(const Lanes &lanes, std::uint64_t immediate) {
  if (lanes.active != UINT32_MAX)
    stopAtFault("a matrix product needs all 32 lanes of its warp");
  const auto product = std::bit_cast<MatrixProduct>(immediate);
  const std::vector<Term> rows = linesOf(lanes, product, true);
  const std::vector<Term> columns = linesOf(lanes, product, false);
  const std::size_t depth = std::size_t{product.steps} * 4 * perRegister(product.left);
  const std::size_t bytes = bitsOf(product.result) / 8;
  lanes.forEach([&](unsigned lane) {
    auto &sums = lanes.matrices(lane).sums;
    const auto addends = sums;
    for (unsigned index = 0; index < 2U * product.rowTiles * product.columnTiles; ++index) {
      const unsigned row = index / 2 % product.rowTiles * tileSize + lane / 4;
      const unsigned column = index / 2 / product.rowTiles * tileSize + lane % 4 * 2 + index % 2;
      const std::uint64_t sum = sumOf(product, Terms(rows).subspan(row * depth, depth),
                                      Terms(columns).subspan(column * depth, depth),
                                      termOf(bitsAt(addends, index, product.addend), product.addend));
      std::memcpy(std::as_writable_bytes(std::span(sums)).data() + index * bytes, &sum, bytes);
    }
  });
}

} // namespace hipshift::emulator::nvidia
