#include "lib/emulator/isa/ptx/instructions/addresses.h"
#include "lib/emulator/isa/ptx/instructions/numbers.h"

namespace hipshift::emulator::nvidia {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;

/// The shape of a load or a store.
struct Transfer {
  explicit Transfer(Lowering &it) : space(takeSpace(it)), elements(it.takeVectorSize()), type(it.takeType()) {
    // Loads that pass the first cache by are how older code polls.
    const bool passesCache = !it.takeOneOf({"cg", "cv"}).empty() && it.opcode != "st";
    const std::string_view order = it.takeOneOf({"volatile", "relaxed", "acquire", "release"});
    it.take("mmio");
    communicates = (!order.empty() || (passesCache && !it.take("nc"))) && space != Private;
    synchronisation =
        takeScopeAndHints(it) | (order.empty() || order == "volatile" ? OnlyVolatile : orderNamed(order));
    whole = it.irType(type);
    if (elements > 1)
      whole = llvm::FixedVectorType::get(whole, elements);
    // An atomic access must be of an integer.
    inMemory = communicates ? it.ir.getIntNTy(elements * type.width()) : whole;
  }

  template <class Access> Access *ordered(Access *access, AtomicOrdering ordering) const {
    access->setAlignment(llvm::Align(communicates ? elements * type.width() / 8 : 1));
    if (communicates) {
      access->setAtomic(ordering);
      setSynchronisation(access, synchronisation);
    }
    return access;
  }

  AddressSpace space;
  unsigned elements;
  Type type;
  bool communicates;
  unsigned synchronisation;
  llvm::Type *whole;
  llvm::Type *inMemory;
};

void load(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Transfer transfer(it);
  const auto destinations = Lowering::elementsOf(it.operand(0));
  Value *value =
      ir.CreateBitCast(transfer.ordered(ir.CreateLoad(transfer.inMemory, pointerOf(it, 1, transfer.space)),
                                        AtomicOrdering::Acquire),
                       transfer.whole);
  if (transfer.elements == 1)
    return it.give(transfer.type, value);
  need(destinations.size() == transfer.elements);
  for (const auto &[index, destination] : llvm::enumerate(destinations))
    it.write(destination, transfer.type, ir.CreateExtractElement(value, index));
}

void store(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Transfer transfer(it);
  const auto sources = Lowering::elementsOf(it.operand(1));
  Value *value =
      transfer.elements == 1 ? it.read(1, transfer.type) : llvm::Constant::getNullValue(transfer.whole);
  if (transfer.elements > 1) {
    need(sources.size() == transfer.elements);
    for (const auto &[index, source] : llvm::enumerate(sources))
      value = ir.CreateInsertElement(value, it.read(source, transfer.type), index);
  }
  transfer.ordered(
      ir.CreateStore(ir.CreateBitCast(value, transfer.inMemory), pointerOf(it, 0, transfer.space)),
      AtomicOrdering::Release);
}

/// The host's own would neither flush, as NVIDIA's do outside shared memory, nor give their NaN.
Value *addFloatAtomically(Lowering &it, Type type, Value *pointer, Value *addend,
                          unsigned synchronisation = 0) {
  KernelBuilder &ir = it.ir;
  llvm::Type *integer = ir.getIntNTy(type.width());
  pointer = ir.CreateAddrSpaceCast(pointer, ir.getPtrTy());
  Value *bits = ir.CreateZExt(ir.CreateBitCast(addend, integer), ir.getInt64Ty());
  llvm::CallInst *old =
      type == f32
          ? ir.call("emu.ptx.add_single", ir.getInt64Ty(),
                    {pointer, bits, ir.CreateZExt(ir.CreateNot(ir.isShared(pointer)), ir.getInt32Ty())})
          : ir.call(type.lanes == 1 ? "emu.ptx.add_narrow" : "emu.ptx.add_narrow_pair", ir.getInt64Ty(),
                    {pointer, bits, formatOf(ir, type)});
  old->addFnAttr(llvm::Attribute::get(ir.getContext(), updatesAtomically));
  old->addDereferenceableParamAttr(0, type.width() / 8);
  setSynchronisation(old, synchronisation);
  return ir.CreateTrunc(old, integer);
}

/// Each element of a vector is updated atomically, and the whole is not.
void addToElements(Lowering &it, Type type, unsigned elements, Value *pointer, std::size_t source) {
  const auto addends = Lowering::elementsOf(it.operand(source));
  const auto results = Lowering::elementsOf(it.operand(0));
  need(it.take("add") && type.isFloat() && addends.size() == elements &&
       (it.opcode == "red" || results.size() == elements));
  llvm::SmallVector<Value *> old;
  for (const auto &[index, addend] : llvm::enumerate(addends))
    old.push_back(addFloatAtomically(it, type, it.ir.offsetBy(pointer, index * type.width() / 8),
                                     it.read(addend, type)));
  if (it.opcode == "atom")
    for (const auto &[result, value] : llvm::zip(results, old))
      it.write(result, type, value);
}

/// atom, and red, which has no result.
void update(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const std::size_t first = it.opcode == "atom" ? 1 : 0;
  const Type type = it.takeType();
  Value *pointer = pointerOf(it, first, takeSpace(it));
  it.take("noftz");
  const unsigned synchronisation =
      orderNamed(it.takeOneOf({"relaxed", "acquire", "release", "acq_rel"})) | takeScopeAndHints(it);
  const auto stated = [synchronisation](llvm::Instruction *access) {
    setSynchronisation(access, synchronisation);
    return access;
  };
  if (const unsigned elements = it.takeVectorSize(); elements > 1)
    return addToElements(it, type, elements, pointer, first + 1);

  Value *operand = it.read(first + 1, type);
  constexpr AtomicOrdering ordering = AtomicOrdering::SequentiallyConsistent;
  const llvm::Align alignment(type.width() / 8);
  Value *old = nullptr;
  if (it.take("cas")) {
    old = ir.CreateExtractValue(stated(ir.CreateAtomicCmpXchg(pointer, operand, it.read(first + 2, type),
                                                              alignment, ordering, ordering)),
                                0);
  } else if (type.isFloat()) {
    need(it.take("add"));
    old = type == f64 ? stated(ir.CreateAtomicRMW(AtomicRMWInst::FAdd, pointer, operand, alignment, ordering))
                      : addFloatAtomically(it, type, pointer, operand, synchronisation);
  } else {
    const auto operation = needed(it.takeFrom<AtomicRMWInst::BinOp>(
        {{"add", AtomicRMWInst::Add},
         {"and", AtomicRMWInst::And},
         {"or", AtomicRMWInst::Or},
         {"xor", AtomicRMWInst::Xor},
         {"exch", AtomicRMWInst::Xchg},
         {"inc", AtomicRMWInst::UIncWrap},
         {"dec", AtomicRMWInst::UDecWrap},
         {"min", type.isSigned() ? AtomicRMWInst::Min : AtomicRMWInst::UMin},
         {"max", type.isSigned() ? AtomicRMWInst::Max : AtomicRMWInst::UMax}}));
    old = stated(ir.CreateAtomicRMW(operation, pointer, operand, alignment, ordering));
  }
  if (first > 0)
    it.give(type, old);
}

/// A workgroup runs on one host thread, so only wider scopes need the host's fence. Either is a place where a
/// warp that has not diverged is in step.
void fence(Lowering &it) {
  // The proxies of asynchronous copies see the same memory here.
  if (it.take("proxy") || it.take("mbarrier_init"))
    return it.takeAllThatStartWith("");
  it.takeOneOf({"sc", "acq_rel", "acquire", "release"});
  const bool isGroup = it.takeOneOf({"cta", "cluster", "gl", "gpu", "sys"}) == "cta";
  it.ir.noteFence(Acquires | Releases | (isGroup ? GroupScope : 0U));
  if (isGroup)
    it.ir.site(SiteKind::Meeting);
  else
    it.ir.CreateFence(AtomicOrdering::SequentiallyConsistent);
}

void convertAddress(Lowering &it) {
  const Type type = it.takeType();
  const bool toSpace = it.take("to");
  Value *address = it.read(1, type);
  // Marks it as a pointer, which the addresses that follow are computed from.
  if (takeSpace(it) == Global && toSpace && type == u64)
    address = it.ir.addressOf(it.ir.CreateIntToPtr(address, it.ir.getPtrTy(Global)));
  it.give(type, address);
}

void testSpace(Lowering &it) {
  KernelBuilder &ir = it.ir;
  Value *pointer = ir.CreateIntToPtr(it.read(1, u64), ir.getPtrTy());
  const std::string_view space =
      it.takeOneOf({"global", "shared", "shared::cta", "shared::cluster", "local", "const"});
  if (space == "const")
    it.give(predicate, ir.CreateIsNotNull(ir.call("emu.ptx.is_constant", ir.getInt32Ty(), {pointer})));
  else if (space == "global")
    it.give(predicate, ir.CreateNot(ir.CreateOr(ir.isShared(pointer), ir.isPrivate(pointer))));
  else
    it.give(predicate, space == "local" ? ir.isPrivate(pointer) : ir.isShared(pointer));
}

void hint(Lowering &it) {
  it.takeAllThatStartWith("");
  if (it.opcode == "createpolicy")
    it.give(u64, it.ir.getInt64(0));
}

} // namespace

Handlers memoryInstructions() {
  return {{"ld", load},
          {"ldu", load},
          {"st", store},
          {"atom", update},
          {"red", update},
          {"membar", fence},
          {"fence", fence},
          {"cvta", convertAddress},
          {"isspacep", testSpace},
          {"prefetch", hint},
          {"prefetchu", hint},
          {"applypriority", hint},
          {"createpolicy", hint}};
}

} // namespace hipshift::emulator::nvidia
