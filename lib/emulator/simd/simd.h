#pragma once

#include <cstdint>
#include <functional>
#include <map>

namespace llvm {
class Argument;
class CallInst;
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

// Turns a function for one work-item into one that runs several in the host's vector registers, under a mask.
// It knows nothing of GPUs.
namespace hipshift::emulator::simd {

/// For 1 to 64 lanes.
constexpr std::uint64_t maskOfAll(std::uint64_t lanes) { return ~std::uint64_t{0} >> (64 - lanes); }

/// Two placeholders, each a call that returns the pointer that it is given. The first leads to the first
/// lane's element of an array with one for each lane. The second is for an access that `Memory` is asked
/// about.
inline constexpr const char *columnMark = "emu.column";
inline constexpr const char *accessMark = "emu.access";
/// Placeholders for what lanes do together: `i32 ()` gives a lane's number, `i64 (i1)` the mask of the
/// running lanes whose argument is true, and `i32 (i32 value, i32 lane)` the value of another lane, while all
/// run.
inline constexpr const char *laneMark = "emu.own_lane";
inline constexpr const char *ballotMark = "emu.lanes_where";
inline constexpr const char *permutationMark = "emu.from_lane";

/// One of the marked accesses.
struct Access {
  /// Gives the mark's operands, after the pointer, as the first running lane has them.
  std::function<llvm::Value *(unsigned)> detail;
  std::uint64_t bytes;
  bool writes;
};

class Memory {
public:
  virtual ~Memory() = default;

  /// Whether `count` neighbouring elements from this address on can be accessed with no further check.
  virtual llvm::Value *isClear(llvm::IRBuilderBase &builder, const Access &access, llvm::Value *address,
                               unsigned count) const = 0;
  /// Whether it may miss the processor's caches.
  [[nodiscard]] virtual bool mayBeFar(const Access &access) const = 0;
  /// Makes the access for each lane of the mask in turn. Both arrays have an element for each lane.
  virtual void accessEach(llvm::IRBuilderBase &builder, const Access &access, llvm::Value *addresses,
                          llvm::Value *values, llvm::Value *mask) const = 0;
};

struct Interface {
  /// How many lanes: a power of two up to 64.
  unsigned width;
  /// A 64-bit integer with a bit for each lane that runs. At least one does.
  llvm::Argument *mask;
  /// The arguments that are the first lane's, and grow by so much from lane to lane. The others are shared.
  std::map<const llvm::Value *, std::uint64_t> strides;
  const Memory &memory;
  /// Runs before a lane makes a call by itself.
  std::function<void(llvm::IRBuilderBase &, llvm::Value *lane)> beforeCall;
};

/// The function returns nothing, and has no switch and no variable. Its loops are simplified and closed. If
/// the result is false, the function has been left unusable.
bool vectorise(llvm::Function &function, const Interface &interface);

/// Moves what only some paths need into those paths. Every block must be reachable.
void sinkToUses(llvm::Function &function);

} // namespace hipshift::emulator::simd
