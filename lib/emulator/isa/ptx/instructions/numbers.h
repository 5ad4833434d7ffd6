#pragma once

#include "lib/emulator/isa/ptx/host/host_functions.h"
#include "lib/emulator/isa/ptx/instructions/lowering.h"

// What the instructions on floating-point numbers share. A half or a bfloat16 is an i16 in a register, and a
// float while it is computed with.
namespace hipshift::emulator::nvidia {

std::optional<Rounding> takeRounding(Lowering &it);
Value *formatOf(KernelBuilder &ir, Type type);

/// One lane of an operand, as a float or a double.
Value *readNumber(Lowering &it, std::size_t index, Type type, unsigned lane, bool flushes);

/// What is done to a result, by the instruction's modifiers.
struct Finish {
  bool flushes = false;
  /// To the range from 0 to 1.
  bool saturates = false;
  bool dropsNegatives = false;
  /// Some conversions pass on the sign and payload of a NaN.
  bool keepsNan = false;

  static Finish take(Lowering &it) { return {it.take("ftz"), it.take("sat"), it.take("relu")}; }
};

/// One lane of a result, as a register holds it. `value` is a float or a double that is at least as wide as
/// the type.
Value *finishNumber(KernelBuilder &ir, Value *value, Type type, Finish finish,
                    Rounding rounding = Rounding::Nearest);

/// `value`, or a zero of its sign if `tested` is smaller than the limit in size.
Value *zeroIfBelow(KernelBuilder &ir, Value *value, Value *tested, double limit);

/// Puts the lanes of a pair together.
Value *packLanes(KernelBuilder &ir, llvm::ArrayRef<Value *> lanes);

/// Makes an inexact value odd, so that rounding it again gives what rounding the exact one would. `error` is
/// the exact value less this one.
Value *roundToOdd(KernelBuilder &ir, Value *value, Value *error);

} // namespace hipshift::emulator::nvidia
