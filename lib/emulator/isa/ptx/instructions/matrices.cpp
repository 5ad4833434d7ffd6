// The tensor cores' instructions. PTX leaves the layout of wmma's fragments open; this is Hopper's.

#include "lib/emulator/isa/ptx/host/collectives.h"
#include "lib/emulator/isa/ptx/host/matrix_product.h"
#include "lib/emulator/isa/ptx/instructions/addresses.h"

#include <fmt/format.h>

namespace hipshift::emulator::nvidia {
namespace {

constexpr std::array<std::string_view, 13> elementNames = {
    "b1", "s4", "u4", "s8", "u8", "e4m3", "e5m2", "f16", "bf16", "tf32", "s32", "f32", "f64"};

/// In the order in which the instruction names them.
std::vector<Element> takeElements(Lowering &it) {
  std::vector<Element> elements;
  for (const std::string &modifier : it.instruction.modifiers)
    if (const auto *name = llvm::find(elementNames, modifier);
        name != elementNames.end() && it.take(modifier))
      elements.push_back(static_cast<Element>(name - elementNames.begin()));
  return elements;
}

struct MatrixShape {
  unsigned rows;
  unsigned columns;
  unsigned depth;

  /// A product of 8 by 32 is done as its transpose.
  [[nodiscard]] bool isTransposed() const { return rows < columns; }

  [[nodiscard]] MatrixProduct productOf(Element left, Element right, Element addend, Element result) const {
    return {isTransposed() ? right : left,
            isTransposed() ? left : right,
            addend,
            result,
            static_cast<std::uint8_t>(std::max(rows, columns) / 8),
            static_cast<std::uint8_t>(std::min(rows, columns) / 8),
            static_cast<std::uint8_t>(depth / 4 / perRegister(left)),
            MatrixProduct::Variant::Plain};
  }
};

MatrixShape takeShape(Lowering &it) {
  need(it.take("sync"));
  it.take("aligned");
  for (const unsigned rows : {8, 16, 32})
    for (const unsigned columns : {8, 16, 32})
      for (unsigned depth = 4; depth <= 256; depth *= 2)
        if (it.take(fmt::format("m{}n{}k{}", rows, columns, depth)))
          return {rows, columns, depth};
  throw Lacking("");
}

Type registerTypeOf(Element element) { return element == Element::Double ? u64 : u32; }

/// Each lane's own part of an index: `(lane / 4) * perGroup + (lane % 4) * perMember + offset`.
Value *laneIndex(Lowering &it, unsigned perGroup, unsigned perMember, unsigned offset) {
  KernelBuilder &ir = it.ir;
  Value *lane = readSpecialRegister("%laneid", it.scope);
  return ir.CreateAdd(ir.CreateAdd(ir.CreateMul(ir.CreateLShr(lane, 2), ir.getInt32(perGroup)),
                                   ir.CreateMul(ir.CreateAnd(lane, 3), ir.getInt32(perMember))),
                      ir.getInt32(offset));
}

void awaitWholeWarp(Lowering &it) {
  it.ir.awaitMembers(static_cast<std::uint32_t>(Collective::Synchronise), it.ir.getInt32(~0U));
}

Value *fromLane(Lowering &it, Value *word, Value *lane) {
  KernelBuilder &ir = it.ir;
  return ir.readLane(static_cast<std::uint32_t>(Collective::ShuffleIndex), word, ir.getInt32(0),
                     ir.CreateAnd(lane, 31), ir.getInt32(~0U));
}

void multiplyMatrices(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const MatrixShape shape = takeShape(it);
  std::vector<Element> types = takeElements(it);
  // wmma does not name its operands' type if that is half.
  if (types.size() == 2)
    types = {types.front(), Element::Half, Element::Half, types.back()};
  need(types.size() == 4);
  MatrixProduct product = shape.productOf(types[1], types[2], types[3], types[0]);
  need(product.steps > 0);
  for (const char *ignored : {"row", "row", "col", "col", "and", "popc", "rn"})
    it.take(ignored);
  if (product.result == Element::S32 && it.take("satfinite"))
    product.variant = MatrixProduct::Variant::Saturating;
  if (it.take("xor"))
    product.variant = MatrixProduct::Variant::Xor;

  Value *registers = ir.matrixRegisters();
  const auto slot = [&](std::size_t field, std::size_t index, Type type) {
    need(index * type.bits / 8 < sizeof(MatrixRegisters::left));
    return ir.offsetBy(registers, field + index * type.bits / 8);
  };
  const auto bring = [&](std::size_t operand, std::size_t field, Element element) {
    for (const auto &[index, part] : llvm::enumerate(Lowering::elementsOf(it.operand(operand))))
      ir.CreateStore(it.read(part, registerTypeOf(element)), slot(field, index, registerTypeOf(element)));
  };
  bring(shape.isTransposed() ? 2 : 1, offsetof(MatrixRegisters, left), product.left);
  bring(shape.isTransposed() ? 1 : 2, offsetof(MatrixRegisters, right), product.right);
  bring(3, offsetof(MatrixRegisters, sums), product.addend);
  ir.site(SiteKind::Collective, static_cast<std::uint32_t>(Collective::MultiplyMatrices),
          std::bit_cast<std::uint64_t>(product),
          {ir.CreatePtrToInt(registers, ir.getInt32Ty()), ir.getInt32(0), ir.getInt32(0), ir.getInt32(~0U)});
  const Type type = registerTypeOf(product.result);
  for (const auto &[index, part] : llvm::enumerate(Lowering::elementsOf(it.operand(0))))
    it.write(part, type, ir.CreateLoad(it.irType(type), slot(offsetof(MatrixRegisters, sums), index, type)));
}

/// A fragment's place in memory, for wmma.load and wmma.store.
class Fragment {
public:
  Fragment(Lowering &it, std::size_t address)
      : it_(it), role_(it.takeOneOf({"a", "b", "c", "d"})), shape_(takeShape(it)),
        isByRows_(it.takeOneOf({"row", "col"}) == "row"), start_(pointerOf(it, address, takeSpace(it))) {
    const std::vector<Element> types = takeElements(it);
    need(types.size() == 1 && !role_.empty());
    element = types.front();
    const unsigned height = role_ == "b" ? shape_.depth : shape_.rows;
    const unsigned width = role_ == "a" ? shape_.depth : shape_.columns;
    stride_ = it.operandCount() > 2 ? it.read(2, u32) : it.ir.getInt32(isByRows_ ? width : height);
  }

  /// What is smaller than a byte lies in memory as it does in a register.
  [[nodiscard]] unsigned pieceBits() const { return bitsOf(element) < 8 ? 32 : bitsOf(element); }

  /// Of the piece that starts at a bit of a register.
  [[nodiscard]] Value *pointerTo(unsigned index, unsigned bit) const {
    KernelBuilder &ir = it_.ir;
    const MatrixProduct product = shape_.productOf(element, element, element, element);
    const unsigned each = perRegister(element);
    const unsigned within = bit / bitsOf(element);
    Value *line = nullptr;
    Value *along = nullptr;
    bool linesAreRows = role_ == "a";
    if (role_ == "a" || role_ == "b") {
      const auto [tile, step] =
          linesAreRows != shape_.isTransposed() ? product.ofLeft(index) : product.ofRight(index);
      line = laneIndex(it_, 1, 0, tile * 8);
      along = laneIndex(it_, 0, each, step * 4 * each + within);
    } else {
      const unsigned sum = index * each + within;
      line = laneIndex(it_, 1, 0, sum / 2 % product.rowTiles * 8);
      along = laneIndex(it_, 0, 2, sum / 2 / product.rowTiles * 8 + sum % 2);
      linesAreRows = !shape_.isTransposed();
    }
    if (linesAreRows != isByRows_)
      std::swap(line, along);
    Value *place = ir.CreateZExt(ir.CreateAdd(ir.CreateMul(line, stride_), along), ir.getInt64Ty());
    return ir.CreatePtrAdd(start_, ir.CreateLShr(ir.CreateMul(place, ir.getInt64(bitsOf(element))), 3));
  }

  Element element{};

private:
  Lowering &it_;
  std::string_view role_;
  MatrixShape shape_;
  bool isByRows_;
  Value *start_;
  Value *stride_ = nullptr;
};

void moveFragment(Lowering &it, bool loads) {
  KernelBuilder &ir = it.ir;
  const Fragment fragment(it, loads ? 1 : 0);
  const Type type = registerTypeOf(fragment.element);
  llvm::Type *piece = ir.getIntNTy(fragment.pieceBits());
  awaitWholeWarp(it);
  for (const auto &[index, part] : llvm::enumerate(Lowering::elementsOf(it.operand(loads ? 0 : 1)))) {
    Value *whole = loads ? ir.getIntN(type.bits, 0) : it.read(part, type);
    for (unsigned bit = 0; bit < type.bits; bit += fragment.pieceBits()) {
      Value *pointer = fragment.pointerTo(index, bit);
      if (loads)
        whole = ir.CreateOr(
            ir.CreateShl(
                ir.CreateZExt(ir.CreateAlignedLoad(piece, pointer, llvm::Align(1)), whole->getType()), bit),
            whole);
      else
        ir.CreateAlignedStore(ir.CreateTrunc(ir.CreateLShr(whole, bit), piece), pointer, llvm::Align(1));
    }
    if (loads)
      it.write(part, type, whole);
  }
  awaitWholeWarp(it);
}

void wmma(Lowering &it) {
  const std::string_view operation = it.takeOneOf({"load", "store", "mma"});
  need(!operation.empty());
  if (operation == "mma")
    multiplyMatrices(it);
  else
    moveFragment(it, operation == "load");
}

void takeSquareOfHalves(Lowering &it) {
  need(it.take("sync") && it.take("aligned") && it.take("m8n8") && it.take("b16"));
}

Value *transposed(Lowering &it, Value *pair) {
  KernelBuilder &ir = it.ir;
  Value *row = laneIndex(it, 1, 0, 0);
  Value *shift = ir.CreateShl(ir.CreateAnd(row, 1), 4);
  const auto half = [&](unsigned which) {
    Value *source = ir.CreateAdd(laneIndex(it, 0, 8, 4 * which), ir.CreateLShr(row, 1));
    return ir.CreateAnd(ir.CreateLShr(fromLane(it, pair, source), shift), 0xFFFF);
  };
  Value *low = half(0);
  return ir.CreateOr(ir.CreateShl(half(1), 16), low);
}

void transpose(Lowering &it) {
  takeSquareOfHalves(it);
  need(it.take("trans"));
  it.give(u32, transposed(it, it.read(1, u32)));
}

/// ldmatrix and stmatrix. Lane 8m + r has the address of row r of matrix m.
void moveRows(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const bool loads = it.opcode == "ldmatrix";
  takeSquareOfHalves(it);
  it.takeOneOf({"x1", "x2", "x4"});
  const bool transposes = it.take("trans");
  Value *own = ir.CreatePtrToInt(pointerOf(it, loads ? 1 : 0, takeSpace(it)), ir.getInt32Ty());
  for (const auto &[index, part] : llvm::enumerate(Lowering::elementsOf(it.operand(loads ? 0 : 1)))) {
    Value *row = fromLane(it, own, laneIndex(it, 1, 0, 8 * index));
    Value *pointer = ir.CreateIntToPtr(ir.CreateAdd(row, laneIndex(it, 0, 4, 0)), ir.getPtrTy(Shared));
    Value *pair = loads ? ir.CreateAlignedLoad(ir.getInt32Ty(), pointer, llvm::Align(1)) : it.read(part, u32);
    if (transposes)
      pair = transposed(it, pair);
    if (loads)
      it.write(part, u32, pair);
    else
      ir.CreateAlignedStore(pair, pointer, llvm::Align(1));
  }
  awaitWholeWarp(it);
}

} // namespace

Handlers matrixInstructions() {
  return {{"mma", multiplyMatrices},
          {"wmma", wmma},
          {"ldmatrix", moveRows},
          {"stmatrix", moveRows},
          {"movmatrix", transpose}};
}

} // namespace hipshift::emulator::nvidia
