#include "lib/emulator/isa/ptx/instructions/lowering.h"
#include "lib/emulator/isa/ptx/textures/texture.h"

namespace hipshift::emulator::nvidia {
namespace {

/// `[object, {coordinates}]`, with the geometry that the instruction names.
struct TexelAddress {
  TexelAddress(Lowering &it, std::size_t index, Type type) {
    KernelBuilder &ir = it.ir;
    const ptx::Operand &operand = it.operand(index);
    const std::string_view name = it.takeOneOf({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"});
    need(operand.kind == ptx::Operand::Kind::Texel && !name.empty());
    const bool isLayered = name.starts_with('a');
    axes = name.ends_with("cube") ? 3 : name[name.size() - 2] - '0';
    geometry = name.ends_with("cube") ? Geometry::Cube : axes == 3 ? Geometry::Volume : Geometry::Flat;

    const auto given = Lowering::elementsOf(operand.parts[1]);
    need(given.size() >= axes + (isLayered ? 1 : 0));
    object = ir.callHere("emu.ptx.find_texture", ir.getPtrTy(), {it.read(operand.parts[0], u64)});
    layer = isLayered ? it.read(given[0], u32) : ir.getInt32(0);
    at.fill(llvm::Constant::getNullValue(it.irType(type)));
    for (unsigned axis = 0; axis < axes; ++axis)
      at[axis] = it.read(given[axis + (isLayered ? 1 : 0)], type);
    // A plain row is sampled at its edge, and so can blend with the border. A layer's is sampled at its
    // centre.
    if (name == "a1d" && type == f32)
      at[1] = llvm::ConstantFP::get(ir.getFloatTy(), 0.5);
  }

  unsigned axes;
  Geometry geometry;
  Value *object;
  Value *layer;
  std::array<Value *, 3> at{};
};

/// Spreads up to 128 bits over the registers of the first operand.
void giveElements(Lowering &it, Type type, Value *bits) {
  need(it.operand(0).kind != ptx::Operand::Kind::Pair);
  const Type element{Type::Bits, type.bits};
  for (const auto &[index, destination] : llvm::enumerate(Lowering::elementsOf(it.operand(0))))
    it.write(destination, element,
             it.ir.CreateTrunc(it.ir.CreateLShr(bits, index * type.bits), it.irType(element)));
}

Value *levelOfGradients(Lowering &it, const TexelAddress &address) {
  llvm::SmallVector<Value *> arguments = {address.object};
  for (const std::size_t index : {2, 3})
    for (unsigned axis = 0; axis < 3; ++axis)
      arguments.push_back(axis < address.axes ? it.read(Lowering::elementsOf(it.operand(index))[axis], f32)
                                              : llvm::ConstantFP::get(it.ir.getFloatTy(), 0));
  return it.ir.call("emu.ptx.level_of_gradients", it.ir.getFloatTy(), arguments);
}

void sample(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const std::string_view mode = it.takeOneOf({"base", "level", "grad"});
  const Type result = it.takeType();
  const Type coordinate = it.takeType();
  // Further operands are offsets and depth comparisons.
  need(it.takeVectorSize() == 4 && result.bits == 32 &&
       it.operandCount() == (mode == "grad"    ? 4
                             : mode == "level" ? 3
                                               : 2));
  const TexelAddress address(it, 1, coordinate);
  if (coordinate != f32) {
    need(address.axes == 1 && llvm::isa<llvm::Constant>(address.layer) && it.operandCount() == 2);
    return giveElements(it, result,
                        ir.call("emu.ptx.fetch", ir.getInt128Ty(), {address.object, address.at[0]}));
  }

  need(mode != "grad" || address.geometry != Geometry::Cube);
  Value *level = ir.getInt32(0);
  if (it.operandCount() > 2)
    level = ir.call("emu.ptx.biased_level", ir.getInt32Ty(),
                    {address.object, mode == "grad" ? levelOfGradients(it, address) : it.read(2, f32)});
  giveElements(it, result,
               ir.call("emu.ptx.sample", ir.getInt128Ty(),
                       {address.object, ir.getInt32(static_cast<unsigned>(address.geometry)), address.at[0],
                        address.at[1], address.at[2], address.layer, level}));
}

void gather(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const unsigned channel = needed(it.takeFrom<unsigned>({{"r", 0}, {"g", 1}, {"b", 2}, {"a", 3}}));
  const Type result = it.takeType();
  const TexelAddress address(it, 1, it.takeType());
  need(it.takeVectorSize() == 4 && address.axes == 2 && it.operandCount() == 2);
  giveElements(it, result,
               ir.call("emu.ptx.gather", ir.getInt128Ty(),
                       {address.object, address.at[0], address.at[1], address.layer, ir.getInt32(channel)}));
}

/// suld and sust, in the form that copies bytes.
void accessSurface(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const bool loads = it.opcode == "suld";
  need(it.take("b"));
  it.takeOneOf({"ca", "cg", "cs", "cv", "wb", "wt"});
  const auto mode = needed(it.takeFrom<Boundary>(
      {{"trap", Boundary::Trap}, {"clamp", Boundary::Clamp}, {"zero", Boundary::Zero}}));
  const unsigned elements = it.takeVectorSize();
  const Type type = it.takeType();
  const TexelAddress address(it, loads ? 1 : 0, s32);
  Value *bytes = ir.getInt32(elements * type.bits / 8);
  Value *place = ir.callHere("emu.ptx.find_on_surface", ir.getPtrTy(),
                             {address.object, address.at[0], address.at[1], address.at[2], address.layer,
                              bytes, ir.getInt32(static_cast<unsigned>(mode))});
  if (loads)
    return giveElements(it, type, ir.call("emu.ptx.read_surface", ir.getInt128Ty(), {place, bytes}));
  Value *bits = ir.CreateZExt(it.read(1, {Type::Bits, elements * type.bits}), ir.getInt128Ty());
  ir.call("emu.ptx.write_surface", ir.getVoidTy(),
          {place, bytes, ir.CreateTrunc(bits, ir.getInt64Ty()),
           ir.CreateTrunc(ir.CreateLShr(bits, 64), ir.getInt64Ty())});
}

} // namespace

Handlers textureInstructions() {
  return {{"tex", sample}, {"tld4", gather}, {"suld", accessSurface}, {"sust", accessSurface}};
}

} // namespace hipshift::emulator::nvidia
