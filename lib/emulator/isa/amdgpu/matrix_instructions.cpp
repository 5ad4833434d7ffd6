// The register layouts are those that AMD's matrix instruction calculator gives. AMD does not say how a sum
// is rounded; here it is rounded once, to the nearest.

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/cross_lane.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/emulator/stop.h"

#include <llvm/Support/Regex.h>

#include <cmath>
#include <cstring>

namespace hipshift::emulator {
namespace {

/// The immediate of CrossLane::MultiplyMatrices: one MFMA or WMMA instruction.
struct MatrixInstruction {
  enum class Family : std::uint8_t { Mfma, WmmaOfGfx11, WmmaOfGfx12 } family;
  enum class Input : std::uint8_t { Signed, Unsigned, Half, Brain, Extended, Single, Double } left, right;
  /// Each block is a square of this size.
  std::uint8_t size;
  std::uint8_t depth;
  std::uint8_t blocks;
  bool clamps;
  bool flushesInputs;
};

using Family = MatrixInstruction::Family;
using Input = MatrixInstruction::Input;

struct Slot {
  unsigned lane;
  unsigned index;
};

template <class T> T elementAt(const auto &registers, unsigned index) {
  T value{};
  std::memcpy(&value, std::as_bytes(std::span(registers)).data() + index * sizeof(T), sizeof(T));
  return value;
}

double inputAt(const auto &registers, unsigned index, Input type, bool flushes) {
  const auto flushed = [flushes](double value, double smallest) {
    return flushes && std::abs(value) < smallest ? 0 : value;
  };
  switch (type) {
  case Input::Signed:
    return elementAt<std::int8_t>(registers, index);
  case Input::Unsigned:
    return elementAt<std::uint8_t>(registers, index);
  case Input::Half:
    return flushed(static_cast<double>(elementAt<_Float16>(registers, index)), 0x1p-14);
  case Input::Brain:
    return flushed(std::bit_cast<float>(std::uint32_t{elementAt<std::uint16_t>(registers, index)} << 16),
                   0x1p-126);
  case Input::Extended:
    return std::bit_cast<float>(elementAt<std::uint32_t>(registers, index) & 0xFFFFE000);
  case Input::Single:
    return elementAt<float>(registers, index);
  default:
    return elementAt<double>(registers, index);
  }
}

/// Of element `k` of a row of the left operand, or of a column of the right one.
Slot inputSlot(const MatrixInstruction &it, unsigned block, unsigned line, unsigned k) {
  if (it.family == Family::WmmaOfGfx11)
    return {line, k};
  const unsigned lanesOfLines = it.size * it.blocks;
  const unsigned each = it.depth * lanesOfLines / (it.family == Family::Mfma ? 64 : 32);
  return {k / each * lanesOfLines + block * it.size + line, k % each};
}

Slot sumSlot(const MatrixInstruction &it, unsigned block, unsigned row, unsigned column) {
  if (it.family != Family::Mfma)
    return it.family == Family::WmmaOfGfx11 ? Slot{row % 2 * 16 + column, row / 2}
                                            : Slot{row / 8 * 16 + column, row % 8};
  // Runs of rows go round the wavefront, one block after another.
  const unsigned height = it.left == Input::Double ? 1 : 4;
  const unsigned place = (block * it.size + row) / height * it.size + column;
  return {place % 64, place / 64 * height + row % height};
}

std::vector<double> linesOf(const Lanes &lanes, const MatrixInstruction &it, unsigned block, bool isLeft) {
  std::vector<double> lines;
  for (unsigned line = 0; line < it.size; ++line)
    for (unsigned k = 0; k < it.depth; ++k) {
      const auto [lane, index] = inputSlot(it, block, line, k);
      const auto held = [&](unsigned from) {
        const MatrixRegisters &registers = lanes.matrices(from);
        return inputAt(isLeft ? registers.left : registers.right, index, isLeft ? it.left : it.right,
                       it.flushesInputs);
      };
      if (it.family == Family::WmmaOfGfx11 &&
          std::bit_cast<std::uint64_t>(held(lane)) != std::bit_cast<std::uint64_t>(held(lane + 16)))
        stopAtFault("the two halves of a wavefront bring different operands to a WMMA instruction");
      lines.push_back(held(lane));
    }
  return lines;
}

template <class Sum>
void accumulate(const MatrixInstruction &it, std::span<std::uint32_t> sums, unsigned index, const double *row,
                const double *column) {
  const Sum before = elementAt<Sum>(sums, index);
  double sum = before;
  for (unsigned k = 0; k < it.depth; ++k)
    sum = std::is_same_v<Sum, double> ? std::fma(row[k], column[k], sum) : sum + row[k] * column[k];
  Sum after{};
  if constexpr (std::is_integral_v<Sum>)
    after = static_cast<Sum>(
        static_cast<std::int64_t>(it.clamps ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum));
  else
    after = static_cast<Sum>(sum);
  std::memcpy(std::as_writable_bytes(sums).data() + index * sizeof after, &after, sizeof after);
}

std::optional<MatrixInstruction> matrixInstructionOf(const llvm::CallInst &call, llvm::StringRef name) {
  static const llvm::Regex form(
      R"(^(mfma|wmma)\.[fi](32|64)\.([0-9]+)x[0-9]+x([0-9]+)\.?(f16|bf16|xf32|f32|f64|iu?8)(\.1k)?$)");
  llvm::SmallVector<llvm::StringRef> parts;
  if (!form.match(name, &parts))
    return std::nullopt;
  static const std::map<llvm::StringRef, Input> inputs = {
      {"f16", Input::Half},   {"bf16", Input::Brain}, {"xf32", Input::Extended}, {"f32", Input::Single},
      {"f64", Input::Double}, {"i8", Input::Signed},  {"iu8", Input::Signed}};
  const auto *sums = llvm::dyn_cast<llvm::FixedVectorType>(call.getType());
  const auto isSet = [&](unsigned index) {
    return !llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->isZero();
  };
  const Chip &chip = emulatedChip();
  MatrixInstruction it{.family = parts[1] == "mfma" ? Family::Mfma
                                 : chip.major == 11 ? Family::WmmaOfGfx11
                                                    : Family::WmmaOfGfx12,
                       .left = inputs.at(parts[5]),
                       .right = inputs.at(parts[5]),
                       .size = static_cast<std::uint8_t>(std::stoi(parts[3].str())),
                       .depth = static_cast<std::uint8_t>(std::stoi(parts[4].str())),
                       .blocks = 1,
                       .clamps = false,
                       .flushesInputs = chip.architecture == "gfx90a"};
  // Broadcasts between blocks and lanes are not emulated.
  if (sums == nullptr || (it.family == Family::Mfma && (isSet(3) || isSet(5))))
    return std::nullopt;
  it.blocks = sums->getNumElements() * chip.waveWidth / (it.size * it.size);
  if (parts[5] == "iu8") {
    it.left = isSet(0) ? Input::Signed : Input::Unsigned;
    it.right = isSet(2) ? Input::Signed : Input::Unsigned;
    it.clamps = isSet(5);
  }
  return it;
}

} // namespace

void runMatrixInstruction(const Lanes &lanes, std::uint64_t immediate) {
  // The hardware reads and writes every lane's registers, whatever the lane is doing.
  if (std::cmp_not_equal(std::popcount(lanes.active), lanes.width))
    stopAtFault("a matrix instruction runs while lanes of its wavefront are inactive");
  const auto it = std::bit_cast<MatrixInstruction>(immediate);
  const auto add = it.left == Input::Double     ? accumulate<double>
                   : it.left <= Input::Unsigned ? accumulate<std::int32_t>
                                                : accumulate<float>;
  for (unsigned block = 0; block < it.blocks; ++block) {
    const std::vector<double> rows = linesOf(lanes, it, block, true);
    const std::vector<double> columns = linesOf(lanes, it, block, false);
    for (std::size_t row = 0; row < it.size; ++row)
      for (std::size_t column = 0; column < it.size; ++column) {
        const auto [lane, index] = sumSlot(it, block, row, column);
        add(it, lanes.matrices(lane).sums, index, &rows[row * it.depth], &columns[column * it.depth]);
      }
  }
}

bool lowerMatrixIntrinsic(llvm::CallInst *call) {
  const std::string name = amdIntrinsicName(call);
  const std::optional<MatrixInstruction> instruction = matrixInstructionOf(*call, name);
  if (!instruction)
    return false;
  KernelBuilder builder(call);
  llvm::Value *registers = builder.matrixRegisters();
  llvm::Value *sums = builder.offsetBy(registers, offsetof(MatrixRegisters, sums));
  const std::array operands = name.ends_with("iu8") ? std::array{1, 3, 4} : std::array{0, 1, 2};
  const llvm::Align alignment(sizeof(std::uint32_t));
  builder.CreateAlignedStore(call->getArgOperand(operands[0]), registers, alignment);
  builder.CreateAlignedStore(call->getArgOperand(operands[1]),
                             builder.offsetBy(registers, offsetof(MatrixRegisters, right)), alignment);
  builder.CreateAlignedStore(call->getArgOperand(operands[2]), sums, alignment);
  builder.site(SiteKind::CrossLane, static_cast<std::uint32_t>(CrossLane::MultiplyMatrices),
               std::bit_cast<std::uint64_t>(*instruction),
               {builder.CreatePtrToInt(registers, builder.getInt32Ty())});
  replaceInstruction(call, builder.CreateAlignedLoad(call->getType(), sums, alignment));
  return true;
}

} // namespace hipshift::emulator
