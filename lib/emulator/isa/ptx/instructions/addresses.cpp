#include "lib/emulator/isa/ptx/instructions/addresses.h"

namespace hipshift::emulator::nvidia {

AddressSpace takeSpace(Lowering &it) {
  it.takeAllThatStartWith("param");
  return it
      .takeFrom<AddressSpace>({{"global", Global},
                               {"shared", Shared},
                               {"shared::cta", Shared},
                               {"shared::cluster", Shared},
                               {"const", Constant},
                               {"local", Private}})
      .value_or(Flat);
}

unsigned orderNamed(std::string_view name) {
  return (name == "acquire" || name == "acq_rel" ? Acquires : 0U) |
         (name == "release" || name == "acq_rel" ? Releases : 0U);
}

unsigned takeScopeAndHints(Lowering &it) {
  const bool isGroup = it.takeOneOf({"cta", "cluster", "gpu", "sys"}) == "cta";
  it.takeOneOf({"ca", "cs", "lu", "wb", "wt"});
  it.take("nc");
  it.take("weak");
  it.takeAllThatStartWith("L1");
  it.takeAllThatStartWith("L2");
  return isGroup ? GroupScope : 0U;
}

Value *pointerOf(Lowering &it, std::size_t index, AddressSpace space) {
  KernelBuilder &ir = it.ir;
  const ptx::Operand &address = it.operand(index);
  need(address.kind == ptx::Operand::Kind::Address);
  const ptx::Operand &base = address.parts[0];
  const Type type = space == Shared || space == Private ? u32 : u64;
  const auto offset = [&](Type as) {
    return it.read(
        address.parts.size() > 1 ? address.parts[1] : ptx::Operand{.kind = ptx::Operand::Kind::Integer}, as);
  };

  if (const auto variable = it.scope.find(base.text);
      variable && variable->address != nullptr && variable->pointer != nullptr)
    return ir.CreatePtrAdd(variable->pointer, offset(u64));
  return ir.CreateIntToPtr(ir.CreateAdd(it.read(base, type), offset(type)), ir.getPtrTy(space));
}

} // namespace hipshift::emulator::nvidia
