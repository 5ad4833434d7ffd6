#pragma once

#include <llvm/IR/IRBuilder.h>

// The low byte of a wavefront's MODE register. It has two bits for the direction of rounding and two for
// subnormals, once for single precision and once for half and double precision.
namespace hipshift::emulator {

inline constexpr std::uint32_t roundingBits = 0x0F;
inline constexpr std::uint32_t modeKeepingSubnormals = 0xF0;
inline constexpr std::uint32_t modeFlushingSingles = 0xC0;

/// Where in each nibble the two bits for this type are.
inline unsigned modeOffsetOf(const llvm::Type *type) { return type->getScalarType()->isFloatTy() ? 0 : 2; }

/// Makes the operation take subnormal operands and results for zero, as far as `mode` says. Returns the
/// instruction that stands in its place.
llvm::Instruction *flushAsModeSays(llvm::Instruction *operation, llvm::Value *mode);
/// `value`, or zero of its sign if it is a single-precision subnormal.
llvm::Value *flushed(llvm::IRBuilderBase &builder, llvm::Value *value);

/// Makes the operation round in the direction that `mode` says, or stop the run if it cannot.
void roundAsModeSays(llvm::Instruction *operation, llvm::Value *mode);
/// What such operations call, under this name. It takes and returns the bits of numbers of the given width.
std::uint64_t directedMultiplyAdd(std::uint64_t left, std::uint64_t right, std::uint64_t addend,
                                  std::uint32_t width, std::uint32_t direction);
inline constexpr const char *directedMultiplyAddName = "emu.amd.directed_multiply_add";

} // namespace hipshift::emulator
