#pragma once

#include <cstdint>
#include <vector>

namespace llvm {
class CallInst;
class Function;
class Instruction;
class Module;
} // namespace llvm

// The engine's stages, in the order in which `compileKernel` runs them.
namespace hipshift::emulator {

struct SimdBuild;

/// Gives defined results to what the host's optimiser would take as undefined and a GPU just computes.
void removeUndefinedBehaviour(llvm::Function &function);

/// Whether another work-item may be meant to see this access at once, or to be seen by it.
bool isCommunicating(const llvm::Instruction &instruction);
bool isAtomicUpdate(const llvm::Instruction &instruction);

/// Inlines into the kernel every function that can reach a site or a communicating access.
/// Recursion is followed to a limit; a site beyond it stops the run as unsupported.
void inlineCommunication(llvm::Function &kernel);

/// Adds the sites at which the lanes of a wavefront reconverge, and returns all the kernel's sites in the
/// order in which a wavefront reaches them. None means that the kernel can run as a plain loop.
std::vector<llvm::CallInst *> placeSites(llvm::Function &kernel, bool lockstep);

/// Makes each block of code note that it ran, in the two variables that have these names.
void addCoverage(llvm::Module &module);
inline constexpr const char *blocksRunSymbol = "emu.blocks_run";
inline constexpr const char *placesOfBlocksSymbol = "emu.places_of_blocks";

/// A call makes lanes take turns. These are the functions that a version for SIMD takes into the kernel, each
/// after its callers.
std::vector<llvm::Function *> calleesForSimd(llvm::Function &kernel, std::uint64_t mostInstructions);
void inlineEverywhere(const std::vector<llvm::Function *> &functions);

/// Makes the entry point and the CompiledKernel, and replaces every primitive in the module. `simd` is null
/// for the version that runs one work-item at a time.
void buildEntry(llvm::Function &kernel, const std::vector<llvm::CallInst *> &sites, const SimdBuild *simd);

/// Optimises the module and returns an object file for this machine.
std::vector<char> emitObject(llvm::Module &module);

} // namespace hipshift::emulator
