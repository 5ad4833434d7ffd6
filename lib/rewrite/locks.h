#pragma once

#include "lib/source/tokens.h"

// Recognises spin locks in raw tokens.
namespace hipshift::rewrite {

/// A loop that tries an atomic operation until it has changed a lock from one constant to another.
struct LockLoop {
  source::TokenRange statement;
  /// The first argument of the atomic operation.
  source::TokenRange lock;
  /// The loop also holds the critical section and the release.
  bool releases = false;
};

/// The lock loop that starts with the `while`, `do` or `for` at `first`, if it is one.
std::optional<LockLoop> lockLoopAt(const source::TokenizedText &tokens, source::TokenIndex first);

/// Whether the tokens store to the lock whose address is spelled by `lock`, atomically or not.
bool writesLock(const source::TokenizedText &tokens, source::TokenRange range, source::TokenRange lock);

/// Whether an `if` around the token picks a single thread of the block, as `threadIdx.x == 0` does.
bool isForOneThread(const source::TokenizedText &tokens, source::TokenIndex index);

/// Whether this names one of CUDA's atomic functions that can write to memory.
bool isAtomicWrite(std::string_view function);

/// A number, true, false, or a name in capitals.
bool isConstant(const source::TokenizedText &tokens, source::TokenRange expression);

} // namespace hipshift::rewrite
