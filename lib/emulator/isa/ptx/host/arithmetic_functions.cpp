#include "lib/emulator/isa/ptx/host/host_functions.h"
#include "lib/emulator/isa/ptx/host/small_floats.h"

#include <llvm/ADT/APFloat.h>

#include <atomic>
#include <bit>
#include <cmath>

#include <xmmintrin.h>

namespace hipshift::emulator::nvidia {
namespace {

using Bits = std::uint64_t;

/// The volatile accesses keep the operation between the two changes of mode.
template <class T> T compute(Arithmetic operation, Rounding rounding, T first, T second, T third) {
  constexpr unsigned modeShift = 13;
  const unsigned before = _mm_getcsr();
  _mm_setcsr((before & ~(3U << modeShift)) | static_cast<unsigned>(rounding) << modeShift);
  const volatile T a = first;
  volatile T result = 0;
  if (operation == Arithmetic::Add)
    result = a + second;
  else if (operation == Arithmetic::Multiply)
    result = a * second;
  else if (operation == Arithmetic::MultiplyAdd)
    result = std::fma(a, second, third);
  else
    result = operation == Arithmetic::Divide ? a / second : std::sqrt(a);
  _mm_setcsr(before);
  return result;
}

const llvm::fltSemantics &semanticsOf(FloatFormat format) {
  if (format == FloatFormat::Half || format == FloatFormat::BrainFloat)
    return format == FloatFormat::Half ? llvm::APFloat::IEEEhalf() : llvm::APFloat::BFloat();
  return format == FloatFormat::Single ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

llvm::RoundingMode modeOf(Rounding rounding) {
  constexpr std::array modes = {llvm::RoundingMode::NearestTiesToEven, llvm::RoundingMode::TowardNegative,
                                llvm::RoundingMode::TowardPositive, llvm::RoundingMode::TowardZero};
  return modes.at(static_cast<std::size_t>(rounding));
}

Bits narrow(double value, FloatFormat format, Rounding rounding) {
  llvm::APFloat result(value);
  bool lossy = false;
  result.convert(semanticsOf(format), modeOf(rounding), &lossy);
  return result.bitcastToAPInt().getZExtValue();
}

Bits fromInteger(Bits value, std::uint32_t isSigned, FloatFormat format, Rounding rounding) {
  llvm::APFloat result(semanticsOf(format));
  result.convertFromAPInt(llvm::APInt(64, value), isSigned != 0, modeOf(rounding));
  return result.bitcastToAPInt().getZExtValue();
}

template <class Word, class Combine> Bits update(void *address, Combine combine) {
  const std::atomic_ref<Word> cell(*static_cast<Word *>(address));
  Word old = cell.load();
  while (!cell.compare_exchange_weak(old, combine(old))) {
  }
  return old;
}

Bits addSingle(void *address, Bits addend, std::uint32_t flushes) {
  const auto flushed = [flushes](float value) {
    return flushes != 0 && std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
  };
  return update<std::uint32_t>(address, [&](std::uint32_t old) {
    const float sum = flushed(flushed(std::bit_cast<float>(old)) +
                              flushed(std::bit_cast<float>(static_cast<std::uint32_t>(addend))));
    return std::isnan(sum) ? 0x7FFFFFFF : std::bit_cast<std::uint32_t>(sum);
  });
}

std::uint16_t sumOfNarrow(FloatFormat format, std::uint16_t first, std::uint16_t second) {
  const auto number = [format](std::uint16_t bits) {
    return llvm::APFloat(semanticsOf(format), llvm::APInt(16, bits));
  };
  const llvm::APFloat sum = number(first) + number(second);
  return sum.isNaN() ? 0x7FFF : sum.bitcastToAPInt().getZExtValue();
}

Bits addNarrow(void *address, Bits addend, FloatFormat format) {
  return update<std::uint16_t>(address, [&](std::uint16_t old) { return sumOfNarrow(format, old, addend); });
}

Bits addNarrowPair(void *address, Bits addend, FloatFormat format) {
  return update<std::uint32_t>(address, [&](std::uint32_t old) {
    return sumOfNarrow(format, old, addend) | std::uint32_t{sumOfNarrow(format, old >> 16, addend >> 16)}
                                                  << 16;
  });
}

std::uint32_t toByteFloat(float value, std::uint32_t isE4m3) {
  return (isE4m3 != 0 ? e4m3 : e5m2).pack(value, SmallFloat::Way::NearestAndFinite);
}

float fromByteFloat(std::uint32_t bits, std::uint32_t isE4m3) {
  return static_cast<float>((isE4m3 != 0 ? e4m3 : e5m2).unpack(bits).value);
}

/// The position of the `offset`th set bit from `base` on, upwards or downwards.
std::uint32_t findSetBit(std::uint32_t mask, std::uint32_t base, std::int32_t offset) {
  if (offset == 0)
    return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
  std::int64_t left = std::abs(std::int64_t{offset});
  for (std::uint32_t position = base; position < 32; position += offset > 0 ? 1 : ~0U)
    if ((mask >> position & 1) != 0 && --left == 0)
      return position;
  return ~0U;
}

} // namespace

HostFunctions arithmeticFunctions() {
  return {{"emu.ptx.compute.f32", addressOf(compute<float>)},
          {"emu.ptx.compute.f64", addressOf(compute<double>)},
          {"emu.ptx.narrow", addressOf(narrow)},
          {"emu.ptx.from_integer", addressOf(fromInteger)},
          {"emu.ptx.add_single", addressOf(addSingle)},
          {"emu.ptx.add_narrow", addressOf(addNarrow)},
          {"emu.ptx.add_narrow_pair", addressOf(addNarrowPair)},
          {"emu.ptx.to_byte_float", addressOf(toByteFloat)},
          {"emu.ptx.from_byte_float", addressOf(fromByteFloat)},
          {"emu.ptx.find_set_bit", addressOf(findSetBit)}};
}

} // namespace hipshift::emulator::nvidia
