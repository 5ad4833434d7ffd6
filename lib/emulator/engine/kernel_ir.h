#pragma once

#include "lib/emulator/engine/abi.h"

#include <llvm/IR/IRBuilder.h>

// The IR that a front end hands to the engine: ordinary code for the host, in which the kernel takes no
// parameters and whatever is particular to a GPU is one of the primitives below.
namespace hipshift::emulator {

/// The GPUs' numbering, which AMD and NVIDIA share. To the host they are all one address space.
enum AddressSpace : unsigned { Flat = 0, Global = 1, Shared = 3, Constant = 4, Private = 5 };

/// Placeholders, which the engine replaces once it knows how the kernel will run.
namespace primitive {
inline constexpr llvm::StringLiteral context = "emu.context";
inline constexpr llvm::StringLiteral item = "emu.item";
inline constexpr llvm::StringLiteral localId = "emu.local_id";
inline constexpr llvm::StringLiteral location = "emu.location";
inline constexpr llvm::StringLiteral launchData = "emu.launch_data";
inline constexpr llvm::StringLiteral sharedVariable = "emu.shared_variable";
inline constexpr llvm::StringLiteral site = "emu.site";
/// Only there for observers, who replace it.
inline constexpr llvm::StringLiteral fence = "emu.fence";
} // namespace primitive

/// What a GPU's access or fence promises. The host's instruction promises more.
enum Synchronisation : unsigned {
  /// It holds only among the threads of one workgroup.
  GroupScope = 1,
  Acquires = 2,
  Releases = 4,
  /// The access passes the caches by, and the program did not make it atomic.
  OnlyVolatile = 8,
};
void setSynchronisation(llvm::Instruction *access, unsigned flags);
/// Without `setSynchronisation`, what the host's instruction says.
unsigned synchronisationOf(const llvm::Instruction *instruction);

/// On a host function whose result changes by itself, such as a clock.
inline constexpr llvm::StringLiteral changesByItself = "emu-changes-by-itself";
/// On a host function whose calls show the order in which they were made, such as printf.
inline constexpr llvm::StringLiteral showsOrder = "emu-shows-order";
/// On a call that atomically updates the dereferenceable bytes of its first argument.
inline constexpr llvm::StringLiteral updatesAtomically = "emu-updates-atomically";
/// On a site whose operation the engine knows, and so can compile in place.
inline constexpr llvm::StringLiteral onlyWaits = "emu-only-waits";
inline constexpr llvm::StringLiteral readsLane = "emu-reads-lane";
inline constexpr llvm::StringLiteral collectsVotes = "emu-collects-votes";
/// A site's arguments are its kind, its operation and its immediate, and then the operands.
inline constexpr unsigned firstSiteOperand = 3;
/// The size of the shared variable that takes the launch's dynamic shared memory.
inline constexpr std::uint32_t dynamicSize = ~0U;

/// The call if `value` is one of the named primitive.
llvm::CallInst *asPrimitive(llvm::Value *value, llvm::StringRef name);

/// A snapshot, so that the function can be changed while it is walked.
std::vector<llvm::Instruction *> instructionsOf(llvm::Function &function);
std::vector<llvm::Function *> definedFunctions(llvm::Module &module);

/// Replaces an instruction by a value of its type, or by nothing if it has no uses.
void replaceInstruction(llvm::Instruction *instruction, llvm::Value *replacement);

/// Says that a call of a host function only computes its result.
void makePure(llvm::CallInst *call);
/// Lets the host's optimiser take the arguments and the like out of the loop over work-items.
void markLaunchDataFixed(llvm::Function &kernel);
/// The value of a pointer to a device function. It is no address, and is the same in every unit.
std::uint64_t functionHandle(llvm::StringRef name);

bool isToolchainHeader(std::string_view path);
/// "file:line" for the place and for each call that it was inlined through, outside the toolchain's headers.
std::vector<std::string> programFrames(const llvm::DILocation *location);
/// "file:line", then the calls that it was inlined through; the frames of the toolchain's headers are left
/// out.
std::string describeLocation(const llvm::DILocation *location);

class KernelBuilder : public llvm::IRBuilder<> {
public:
  using IRBuilder::IRBuilder;

  llvm::Value *context() { return call(primitive::context, getPtrTy(), {}); }
  /// The work-item's index in its workgroup.
  llvm::Value *item() { return call(primitive::item, getInt32Ty(), {}); }
  llvm::Value *localId(unsigned dimension) {
    return call(primitive::localId, getInt32Ty(), {getInt32(dimension)});
  }
  /// The current source line, as a C string.
  llvm::Value *location() { return call(primitive::location, getPtrTy(), {}); }
  llvm::Value *launchData() { return call(primitive::launchData, getPtrTy(), {}); }
  llvm::Value *sharedVariable(std::uint32_t offset, std::uint32_t size) {
    return call(primitive::sharedVariable, getPtrTy(Shared), {getInt32(offset), getInt32(size)});
  }
  llvm::Value *groupId(unsigned dimension);
  /// The address, on the running device, of the variable with this index in the launch's table.
  llvm::Value *global(unsigned index);

  /// Takes up to four 32-bit operands and gives a 64-bit result, both for a cross-lane operation.
  llvm::CallInst *site(SiteKind kind, std::uint32_t operation = 0, std::uint64_t immediate = 0,
                       llvm::ArrayRef<llvm::Value *> operands = {}, llvm::Type *result = nullptr);
  /// A site that gives the 32-bit `value` of lane `source`, or `otherwise` if that lane takes no part. With
  /// `members` it is a Collective. The front end's `operation` must be `readLanes`.
  llvm::Value *readLane(std::uint32_t operation, llvm::Value *value, llvm::Value *otherwise,
                        llvm::Value *source, llvm::Value *members = nullptr);
  /// Likewise, one that gives a bit for each lane in which `holds` is true; `operation` must be
  /// `collectVotes`.
  llvm::Value *ballot(std::uint32_t operation, llvm::Value *holds, llvm::Value *members = nullptr);
  /// A Collective whose `operation` does nothing.
  void awaitMembers(std::uint32_t operation, llvm::Value *members);
  /// The work-item's MatrixRegisters, which all of a function's products share.
  llvm::Value *matrixRegisters();
  /// Tells observers of a fence with these flags of `Synchronisation`.
  void noteFence(unsigned flags);
  /// In ticks of a clock of this rate.
  llvm::Value *clock(int kilohertz);
  /// Counts the program's launches from 1.
  llvm::Value *launchNumber();
  /// The device's malloc and free, with addresses as 64-bit integers.
  llvm::Value *allocate(llvm::Value *bytes) { return call("emu.malloc", getInt64Ty(), {bytes, context()}); }
  llvm::Value *release(llvm::Value *address) { return callHere("emu.free", getVoidTy(), {address}); }
  /// Whether a flat pointer leads into the workgroup's shared memory, or into private memory.
  llvm::Value *isShared(llvm::Value *pointer);
  llvm::Value *isPrivate(llvm::Value *pointer);
  /// Ends the program when it is reached.
  void stop(StopKind kind, const llvm::Twine &message);
  /// Continues in a new block that runs only if `condition` holds, which is rare.
  void enterUnlikely(llvm::Value *condition);

  /// Calls a primitive or one of the HostFunctions.
  llvm::CallInst *call(llvm::StringRef name, llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments);
  /// For a function that may report a fault: adds the context, the work-item and the line to the arguments.
  llvm::CallInst *callHere(llvm::StringRef name, llvm::Type *result,
                           llvm::SmallVector<llvm::Value *> arguments);
  llvm::Value *offsetBy(llvm::Value *pointer, std::size_t bytes) {
    return CreatePtrAdd(pointer, getInt64(bytes));
  }
  /// Loads what does not change while the function runs.
  llvm::Value *loadFixed(llvm::Type *type, llvm::Value *base, std::size_t offset);
  llvm::Value *contextField(llvm::Type *type, std::size_t offset) {
    return loadFixed(type, context(), offset);
  }
  llvm::Value *addressOf(llvm::Value *pointer) { return CreatePtrToInt(pointer, getInt64Ty()); }

private:
  llvm::Value *knownSite(llvm::StringRef meaning, std::uint32_t operation,
                         llvm::SmallVector<llvm::Value *> operands, llvm::Value *members, llvm::Type *result);
  llvm::Value *isBetween(llvm::Value *pointer, std::size_t startField, std::size_t endField);
};

} // namespace hipshift::emulator
