#pragma once

#include "lib/source/tokens.h"

// Recognises spin locks in raw tokens.
namespace hipshift {

/// A loop that tries an atomic operation until it has changed a lock from one constant to another.
struct LockLoop {
  TokenRange statement;
  /// The first argument of the atomic operation.
  TokenRange lock;
  /// The loop also holds the critical section and the release.
  bool releases = false;
};

/// The lock loop that starts with the `while`, `do` or `for` at `first`, if it is one.
std::optional<LockLoop> lockLoopAt(const TokenizedText &tokens, TokenIndex first);

/// Whether the tokens store to the lock whose address is spelled by `lock`, atomically or not.
bool writesLock(const TokenizedText &tokens, TokenRange range, TokenRange lock);

/// Whether an `if` around the token picks a single thread of the block, as `threadIdx.x == 0` does.
bool isForOneThread(const TokenizedText &tokens, TokenIndex index);

/// Whether this names one of CUDA's atomic functions that can write to memory.
bool isAtomicWrite(std::string_view function);

/// A number, true, false, or a name in capitals.
bool isConstant(const TokenizedText &tokens, TokenRange expression);

} // namespace hipshift
