// The video instructions, which CUDA's SIMD intrinsics are made of. They compute on parts of words, without
// overflow.

#include "lib/emulator/isa/ptx/instructions/comparisons.h"

namespace hipshift::emulator::nvidia {
namespace {

namespace Intrinsic = llvm::Intrinsic;

/// `%r1.b10` is the register %r1, its unit of 8 bits, and the digits "10".
struct Selection {
  Selection(const ptx::Operand &operand, unsigned defaultBits, std::string defaultDigits)
      : whole(operand), bits(defaultBits), digits(std::move(defaultDigits)) {
    const std::size_t dot = operand.text.find('.');
    if (operand.kind != ptx::Operand::Kind::Name || dot == std::string::npos)
      return;
    whole.text.resize(dot);
    bits = operand.text[dot + 1] == 'b' ? 8 : 16;
    digits = operand.text.substr(dot + 2);
  }

  /// The lowest lane's digit comes last.
  [[nodiscard]] unsigned unitOf(unsigned lane) const { return digits[digits.size() - 1 - lane] - '0'; }

  ptx::Operand whole;
  unsigned bits;
  std::string digits;
};

class Video {
public:
  explicit Video(Lowering &it)
      : it_(it), ir_(it.ir),
        lanes_(it.opcode.ends_with('2') || it.opcode.ends_with('4') ? it.opcode.back() - '0' : 1),
        operation_(it.opcode.substr(1, it.opcode.size() - (lanes_ > 1 ? 2 : 1))),
        result_(operation_ == "set" ? u32 : it.takeType()), first_(it.takeType()), second_(it.takeType()),
        saturates_(it.take("sat")), wraps_(it.takeOneOf({"wrap", "clamp"}) == "wrap"),
        secondary_(it.takeOneOf({"add", "min", "max"})) {
    if (operation_ == "set")
      relation_ = takeComparison(it, s32);
  }

  void lower() {
    const unsigned bits = 32 / lanes_;
    const std::string lower = std::string("3210").substr(4 - lanes_);
    const std::string upper = lanes_ == 1 ? "0" : lanes_ == 2 ? "32" : "7654";
    const Selection to(it_.operand(0), bits, lower);
    const Selection first(it_.operand(1), bits, lower);
    const Selection second(it_.operand(2), bits, upper);
    // In these forms hardware does not do what the reference says.
    need(lanes_ > 1 || (to.bits == 32 && (result_.isSigned() || (secondary_ != "min" && secondary_ != "max" &&
                                                                 !(saturates_ && operation_ == "add")))));
    Value *a = word(first.whole, u32);
    Value *b = word(second.whole, u32);
    // The lanes of a SIMD instruction may come from either source.
    if (lanes_ > 1)
      a = b = ir_.CreateOr(a, ir_.CreateShl(b, 32));

    Value *result = it_.operandCount() > 3 ? word(it_.operand(3), result_) : ir_.getInt64(0);
    for (const char digit : to.digits) {
      const unsigned unit = digit - '0';
      const unsigned lane = lanes_ > 1 ? unit : 0;
      Value *value = compute(part(a, first, lane, first_), part(b, second, lane, second_));
      result = merge(result, saturates_ ? saturate(value, to.bits) : value, to.bits, unit);
    }
    it_.write(to.whole, u32, ir_.CreateTrunc(result, ir_.getInt32Ty()));
  }

private:
  Value *word(const ptx::Operand &operand, Type type) {
    return ir_.CreateIntCast(it_.read(operand, u32), ir_.getInt64Ty(), type.isSigned());
  }

  Value *part(Value *source, const Selection &selection, unsigned lane, Type type) {
    Value *moved = ir_.CreateLShr(source, std::uint64_t{selection.bits} * selection.unitOf(lane));
    return ir_.CreateIntCast(ir_.CreateTrunc(moved, ir_.getIntNTy(selection.bits)), ir_.getInt64Ty(),
                             type.isSigned());
  }

  Value *extreme(std::string_view which, Value *a, Value *b) {
    return ir_.CreateBinaryIntrinsic(which == "min" ? Intrinsic::smin : Intrinsic::smax, a, b);
  }

  Value *compute(Value *a, Value *b) {
    if (operation_ == "add" || operation_ == "sub")
      return operation_ == "add" ? ir_.CreateAdd(a, b) : ir_.CreateSub(a, b);
    if (operation_ == "absdiff")
      return ir_.CreateSub(extreme("max", a, b), extreme("min", a, b));
    if (operation_ == "set")
      return ir_.CreateZExt(ir_.CreateICmp(relation_, a, b), ir_.getInt64Ty());
    if (operation_ == "avrg") {
      Value *sum = ir_.CreateAdd(a, b);
      return ir_.CreateAShr(ir_.CreateAdd(sum, ir_.CreateZExt(ir_.CreateIsNotNeg(sum), ir_.getInt64Ty())), 1);
    }
    if (operation_ == "shl" || operation_ == "shr") {
      Value *count = wraps_ ? ir_.CreateAnd(b, 31) : extreme("min", b, ir_.getInt64(32));
      return operation_ == "shl" ? ir_.CreateShl(a, count) : ir_.CreateAShr(a, count);
    }
    return extreme(operation_, a, b);
  }

  Value *saturate(Value *value, unsigned bits) {
    const std::int64_t highest = (std::int64_t{1} << (result_.isSigned() ? bits - 1 : bits)) - 1;
    return extreme("min", extreme("max", value, ir_.getInt64(result_.isSigned() ? ~highest : 0)),
                   ir_.getInt64(highest));
  }

  Value *merge(Value *result, Value *value, unsigned bits, unsigned unit) {
    if (!secondary_.empty())
      return secondary_ == "add" ? ir_.CreateAdd(result, value) : extreme(secondary_, result, value);
    const std::uint64_t shift = std::uint64_t{bits} * unit;
    const std::uint64_t mask = ((std::uint64_t{1} << bits) - 1) << shift;
    return ir_.CreateOr(ir_.CreateAnd(result, ~mask), ir_.CreateAnd(ir_.CreateShl(value, shift), mask));
  }

  Lowering &it_;
  KernelBuilder &ir_;
  unsigned lanes_;
  std::string operation_;
  Type result_;
  Type first_;
  Type second_;
  bool saturates_;
  bool wraps_;
  std::string_view secondary_;
  llvm::CmpInst::Predicate relation_{};
};

} // namespace

Handlers videoInstructions() {
  Handlers handlers;
  for (const char *name : {"vadd",  "vsub",      "vabsdiff",  "vmin",  "vmax",  "vset",  "vshl",   "vshr",
                           "vadd2", "vsub2",     "vabsdiff2", "vmin2", "vmax2", "vset2", "vavrg2", "vadd4",
                           "vsub4", "vabsdiff4", "vmin4",     "vmax4", "vset4", "vavrg4"})
    handlers[name] = [](Lowering &it) { Video(it).lower(); };
  return handlers;
}

} // namespace hipshift::emulator::nvidia
